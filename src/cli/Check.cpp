// `softwarp check`.
#include "cli/Check.h"

#include "check/report/Journal.h"
#include "check/report/Render.h"
#include "cli/Environment.h"
#include "cli/ReportFile.h"
#include "cli/Toolkit.h"
#include "support/LaunchFilter.h"
#include "support/Settings.h"

#include "llvm/Support/Path.h"

#include <cstring>

using namespace llvm;

namespace softwarp::cli {
namespace {

Settings currentSettings() {
  Settings current;
  cantFail(readEnvironment(current)); // each was checked on its way there
  return current;
}

/// See check/host/Preload.cpp.
void preloadSystemCalls() {
  const std::string path = toolkitPath("lib64/libsoftwarp-preload.so");
  // The loader splits the variable at spaces, but can find a bare name on LD_LIBRARY_PATH.
  prependTo("LD_PRELOAD", StringRef(path).contains(' ') ? sys::path::filename(path).str() : path);
  prependTo("ASAN_OPTIONS", "verify_asan_link_order=0");
}

void writeText(const CheckedRun &run, raw_ostream &out) {
  if (run.program.signal)
    out << "softwarp: the program ended by a signal: " << strsignal(run.program.signal) << "\n";
  check::TextWriter(out).write(run.report);
}

} // namespace

Expected<CheckedRun> runChecked(const Target &target, raw_ostream &text) {
  Settings options = currentSettings();
  Expected<check::KindSet> kinds = check::KindSet::parse(options.checks);
  if (!kinds)
    return kinds.takeError();
  if (Error error = LaunchFilter::checkPattern(options.kernel))
    return error;
  Expected<check::Suppressions> suppressions = check::Suppressions::load(options.suppressions);
  if (!suppressions)
    return suppressions.takeError();
  for (std::string *path : {&options.json, &options.sarif})
    if (!path->empty())
      if (Error error = prepareReportFile(*path).moveInto(*path))
        return error;

  if (kinds->has(check::Kind::StreamRace) || kinds->has(check::Kind::InvalidFree))
    preloadSystemCalls();
  CheckedRun run;
  if (Error error = runUnderTool("check", target).moveInto(run.program))
    return error;
  for (const auto &journal : run.program.results)
    check::Journal::read(journal->getBuffer(), *suppressions, run.report);

  printReport(text, [&](raw_ostream &out) { writeText(run, out); });
  const auto writeFile = [](StringRef path, function_ref<void(raw_ostream &)> write) {
    return path.empty() ? Error::success() : writeReportFile(path, write);
  };
  if (Error error =
          joinErrors(writeFile(options.json, [&](raw_ostream &out) { writeJson(run.report, out); }),
                     writeFile(options.sarif, [&](raw_ostream &out) {
                       writeSarif(run.report, SOFTWARP_VERSION, out);
                     })))
    return error;
  return run;
}

Error checkProgram(Arguments arguments) {
  Expected<Target> target = prepareTarget("check", arguments);
  if (!target)
    return target.takeError();
  Expected<CheckedRun> run = runChecked(*target, errs());
  if (!run)
    return run.takeError();
  const check::Report &report = run->report;
  const bool warned = !report.findings.empty() || report.launches == 0;
  const bool fails = report.count(check::Severity::Error) || (warned && currentSettings().strict);
  return fails && run->program.status == 0 ? make_error<Failure>(1) : run->program.outcome();
}

} // namespace softwarp::cli
