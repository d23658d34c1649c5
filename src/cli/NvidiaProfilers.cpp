// `ncu`, `nsys` and `nvprof`. Scripts parse what those print, and we cannot give a GPU's times, so
// these only say which `softwarp profile` command comes closest, and fail.
#include "cli/Process.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace softwarp::cli;

namespace {

bool isAmong(StringRef word, StringRef list) { return is_contained(split(list, ' '), word); }

/// Most options of nvprof are switches, and few of the others' are.
bool takesValue(StringRef tool, StringRef option) {
  if (tool == "nvprof")
    return isAmong(option, "-e -m -o -t -u --aggregate-mode --concurrent-kernels --demangling "
                           "--devices --events --export-profile --kernels --log-file --metrics "
                           "--normalized-time-unit --output-profile --profile-api-trace "
                           "--profile-from-start --timeout --unified-memory-profiling");
  return !isAmong(option, "-h -v --help --version") &&
         (tool == "nsys" ||
          !isAmong(option, "-f --call-stack --csv --disable-profiler-start-stop --force-overwrite "
                           "--nvtx --open-in-ui --print-fp --quiet --verbose"));
}

Command translate(StringRef tool, ArrayRef<std::string> arguments) {
  Command command{"softwarp", "profile"};
  std::string report;
  if (tool == "nsys" && !arguments.empty() && !arguments.front().starts_with("-"))
    arguments = arguments.drop_front(); // its own command
  while (!arguments.empty() && arguments.front().starts_with("-")) {
    const StringRef word = arguments.front();
    arguments = arguments.drop_front();
    if (word == "--")
      break;
    auto [option, value] = word.split('=');
    if (option == word && takesValue(tool, option) && !arguments.empty()) {
      value = arguments.front();
      arguments = arguments.drop_front();
    }
    if (isAmong(option, "-o --export --export-profile --output --output-profile")) {
      report = value;
    } else if (isAmong(option, "-k --kernel-name --kernels")) {
      value.consume_front("regex:");
      command.insert(command.end(), {"--kernel", value.str()});
    } else if (option == "--csv") {
      command.insert(command.end(), {"--csv", "report.csv"});
    }
  }
  if (tool == "nsys")
    command.insert(command.end(), {"--perfetto", (report.empty() ? "report" : report) + ".json"});
  else if (!report.empty())
    command.insert(command.end(), {"--html", report + ".html"});
  append_range(command, arguments.empty() ? Command{"PROGRAM"} : arguments.vec());
  return command;
}

} // namespace

int main(int argc, char **argv) {
  const StringRef tool = sys::path::filename(argv[0]);
  const Command command = translate(tool, Command(argv + 1, argv + argc));
  errs() << "softwarp: error: " << tool << " needs a GPU. To count on the CPU, run:\n  "
         << join(map_range(command, quoteForShell), " ") << "\n";
  return 1;
}
