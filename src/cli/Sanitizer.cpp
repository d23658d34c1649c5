// `compute-sanitizer` and `cuda-memcheck`: the checker, under the names and with the options that
// projects' scripts already use.
#include "cli/Check.h"
#include "cli/ReportFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace softwarp::cli {
namespace {

/// Options that choose how NVIDIA's tool works or prints, or turn on what is always on here.
/// All but the switches take a value.
constexpr StringLiteral idleOptions[] = {"check-api-memory-access",
                                         "check-device-heap",
                                         "check-exit-code",
                                         "demangle",
                                         "destroy-on-device-error",
                                         "force-synchronization-limit",
                                         "language",
                                         "launch-timeout",
                                         "max-connections",
                                         "num-callers-device",
                                         "num-callers-host",
                                         "num-cuda-barriers",
                                         "padding",
                                         "prefix",
                                         "print-level",
                                         "print-limit",
                                         "racecheck-detect-level",
                                         "racecheck-memcpy-async",
                                         "racecheck-num-workers",
                                         "racecheck-report",
                                         "require-cuda-init",
                                         "show-backtrace",
                                         "strip-paths",
                                         "target-processes",
                                         "track-stream-ordered-races"};
constexpr StringLiteral idleSwitches[] = {"force-blocking-launches", "quiet"};

struct Options {
  Error take(Arguments &arguments);
  Error set(StringRef name, StringRef value);

  std::string checks = "memory", logFile;
  bool leaks = false, apiErrors = true;
  int errorStatus = 0;
};

Error Options::set(StringRef name, StringRef value) {
  if (name == "tool") {
    checks = StringSwitch<const char *>(value)
                 .Case("memcheck", "memory")
                 .Case("racecheck", "races")
                 .Case("initcheck", "uninitialized")
                 .Case("synccheck", "sync")
                 .Default("");
    if (checks.empty())
      return createStringError("--tool is memcheck, racecheck, initcheck or synccheck");
  } else if (name == "error-exitcode") {
    if (!to_integer(value, errorStatus, 10))
      return createStringError("--error-exitcode needs a number, not '" + value + "'");
  } else if (name == "leak-check") {
    leaks = value != "no";
  } else if (name == "report-api-errors") {
    apiErrors = value != "no";
  } else if (name == "log-file") {
    return prepareReportFile(value).moveInto(logFile);
  } else if (!is_contained(idleOptions, name)) {
    return createStringError("compute-sanitizer's --" + name +
                             " is not supported; see `softwarp check`");
  }
  return Error::success();
}

Error Options::take(Arguments &arguments) {
  const StringRef word = StringRef(arguments.front()).ltrim('-');
  auto [name, value] = word.split('=');
  arguments = arguments.drop_front();
  if (is_contained(idleSwitches, name)) {
    if (!arguments.empty() && is_contained({"yes", "no"}, arguments.front()))
      arguments = arguments.drop_front();
    return Error::success();
  }
  if (name == word && !arguments.empty()) {
    value = arguments.front();
    arguments = arguments.drop_front();
  }
  return set(name, value);
}

} // namespace

Error sanitize(Arguments arguments) {
  Options options;
  while (!arguments.empty() && arguments.front().starts_with("-") && arguments.front() != "--") {
    if (is_contained({"--help", "-h", "--version"}, arguments.front()))
      return consumeOptions(arguments);
    if (Error error = options.take(arguments))
      return error;
  }
  const std::string checks =
      options.checks + (options.leaks ? "" : ",-leak") + (options.apiErrors ? "" : ",-api-error");
  setenv("SOFTWARP_CHECKS", checks.c_str(), /*overwrite=*/true);

  Expected<Target> target = prepareTarget("check", arguments);
  if (!target)
    return target.takeError();
  std::string log;
  raw_string_ostream logStream(log);
  const bool logs = !options.logFile.empty();
  Expected<CheckedRun> run =
      runChecked(*target, logs ? logStream : static_cast<raw_ostream &>(errs()));
  if (!run)
    return run.takeError();

  // Scripts look for this line. NVIDIA's tool has no warnings, except about races.
  const size_t errors = count_if(run->report.findings, [](const check::Finding &finding) {
    return finding.kind != check::Kind::SameValueRace;
  });
  (logs ? logStream : static_cast<raw_ostream &>(outs()))
      << "========= ERROR SUMMARY: " << counted(errors, "error") << "\n";
  if (logs)
    if (Error error = writeReportFile(options.logFile, [&](raw_ostream &out) { out << log; }))
      return error;
  return errors && options.errorStatus ? make_error<Failure>(options.errorStatus)
                                       : run->program.outcome();
}

} // namespace softwarp::cli
