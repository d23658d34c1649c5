// `softwarp profile`.
#include "cli/ReportFile.h"
#include "cli/Tool.h"
#include "profile/report/Baseline.h"
#include "profile/report/Formats.h"
#include "support/LaunchFilter.h"
#include "support/Settings.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace softwarp::cli {
namespace {

struct Output {
  std::string path;
  void (*write)(const profile::Profile &, raw_ostream &);
};

/// All that can be refused is, before the program runs.
struct Plan {
  Error read(const Settings &settings) {
    if (Error error = LaunchFilter::checkPattern(settings.kernel))
      return error;
    for (Output output : {Output{settings.json, profile::writeJson},
                          {settings.csv, profile::writeCsv},
                          {settings.html, profile::writeHtml},
                          {settings.perfetto, profile::writeTrace}}) {
      if (output.path.empty())
        continue;
      if (Error error = prepareReportFile(output.path).moveInto(output.path))
        return error;
      if (sys::fs::equivalent(output.path, settings.baseline))
        return createStringError("'" + output.path +
                                 "' is the baseline; write the report elsewhere");
      outputs.push_back(output);
    }
    if (settings.baseline.empty())
      return Error::success();
    const auto file = MemoryBuffer::getFile(settings.baseline);
    if (!file)
      return createFileError(settings.baseline, file.getError());
    if (Error error = profile::Baseline::parse((*file)->getBuffer()).moveInto(baseline))
      return createFileError(settings.baseline, std::move(error));
    return Error::success();
  }

  std::vector<Output> outputs;
  std::optional<profile::Baseline> baseline;
};

} // namespace

Error profileProgram(Arguments arguments) {
  Expected<Target> target = prepareTarget("profile", arguments);
  if (!target)
    return target.takeError();
  Settings settings;
  cantFail(readEnvironment(settings));
  if (const std::string own = ownFileOfRank(settings.baseline);
      !settings.baseline.empty() && sys::fs::exists(own))
    settings.baseline = own;
  Plan plan;
  if (Error error = plan.read(settings))
    return error;
  Expected<ToolRun> run = runUnderTool("profile", *target);
  if (!run)
    return run.takeError();

  profile::Profile profile;
  profile.command = quoteWords(target->command);
  profile.status = run->status;
  Error errors = Error::success();
  for (const std::unique_ptr<MemoryBuffer> &log : std::exchange(run->results, {}))
    errors = joinErrors(std::move(errors), profile.read(log->getBuffer()));
  profile.finish();

  bool passes = true;
  printReport(errs(), [&](raw_ostream &out) {
    profile::writeText(profile, out);
    if (plan.baseline)
      passes = plan.baseline->compare(profile, settings.tolerance, out << "\n");
  });
  for (const Output &output : plan.outputs)
    errors = joinErrors(std::move(errors), writeReportFile(output.path, [&](raw_ostream &out) {
                          output.write(profile, out);
                        }));
  if (errors)
    return errors;
  return run->status || passes ? run->outcome() : make_error<Failure>(1);
}

} // namespace softwarp::cli
