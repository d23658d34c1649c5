// The `softwarp` command. It stays small, so that it adds next to nothing to a program's start: the
// compiler is a program of its own, and the runtime is loaded only on demand.
#include "cli/Commands.h"
#include "cli/Process.h"
#include "cli/Toolkit.h"
#include "support/Settings.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

#include <cstdlib>

using namespace llvm;

namespace softwarp::cli {
namespace {

Error compile(Arguments arguments) {
  Command command{compilerPath()};
  append_range(command, arguments);
  return become(command.front(), command);
}

struct Subcommand {
  StringLiteral name, usage, help;
  Error (*perform)(Arguments);
};

constexpr Subcommand subcommands[] = {
    {"run", "[OPTION | CC-FLAG]... FILE.cu|PROGRAM [ARGUMENT]...",
     "run a program, or build a source file, keep it in the cache and run it", run},
    {"check", "[OPTION | CC-FLAG]... FILE.cu|PROGRAM [ARGUMENT]...",
     "run it and its child processes, and report their CUDA mistakes", checkProgram},
    {"profile", "[OPTION | CC-FLAG]... FILE.cu|PROGRAM [ARGUMENT]...",
     "run a program, count what a GPU's counters would, and say which lines cost most",
     profileProgram},
    {"debug", "[--check | GDB-OPTION | OPTION | CC-FLAG]... FILE.cu|PROGRAM [ARGUMENT]...",
     "run it in gdb, which knows CUDA threads; with --check, it stops at each finding", debug},
    {"cc", "[CC-FLAG | FILE]...",
     "compile and link as nvcc does; `softwarp cc --help` has the flags", compile},
    {"devices", "[OPTION]...", "describe the emulated devices", listDevices},
    {"env", "[OPTION]...",
     "print the variables that point a build at softwarp: eval \"$(softwarp env)\"",
     printEnvironment},
};

void printHelp(raw_ostream &out) {
  out << "softwarp runs CUDA programs on the CPU.\n\nCommands:\n";
  for (const Subcommand &command : subcommands)
    out << "  softwarp " << command.name << " " << command.usage << "\n      " << command.help
        << "\n";
  out << "\nOptions, and the environment variables that do the same:\n";
  for (const SettingInfo &setting : allSettings())
    out << left_justify(("  --" + setting.flag + " " + setting.placeholder).str(), 30)
        << setting.variable() << "\n      " << setting.help << "\n";
  out << "  --help\n  --version\n";
}

Error exportSetting(const SettingInfo &setting, StringRef value) {
  Settings checked;
  if (Error error = setting.parse(value, checked))
    return createStringError("--" + setting.flag + ": " + toString(std::move(error)));
  setenv(setting.variable().c_str(), value.str().c_str(), /*overwrite=*/true);
  return Error::success();
}

Error dispatch(StringRef ownName, Arguments arguments) {
  Settings inherited;
  if (Error error = readEnvironment(inherited))
    return error;
  if (ownName == "compute-sanitizer" || ownName == "cuda-memcheck")
    return sanitize(arguments);
  if (ownName == "cuda-gdb")
    return runGdb(arguments);
  if (Error error = consumeOptions(arguments))
    return error;
  if (arguments.empty()) {
    printHelp(errs());
    return make_error<Failure>(1);
  }
  StringRef name = arguments.front();
  for (const Subcommand &command : subcommands)
    if (name == command.name)
      return command.perform(arguments.drop_front());
  return createStringError(Twine("unknown ") + (name.starts_with("-") ? "option" : "command") +
                           " '" + name + "'; see `softwarp --help`");
}

} // namespace

Expected<bool> consumeOption(Arguments &arguments) {
  StringRef word = arguments.empty() ? StringRef() : arguments.front();
  if (word == "--help" || word == "-h") {
    printHelp(outs());
    return make_error<Failure>(0);
  }
  if (word == "--version") {
    outs() << "softwarp " SOFTWARP_VERSION "\n";
    return make_error<Failure>(0);
  }
  if (!word.consume_front("--"))
    return false;
  auto [flag, value] = word.split('=');
  const SettingInfo *setting =
      find_if(allSettings(), [&](const SettingInfo &row) { return row.flag == flag; });
  if (setting == allSettings().end())
    return false;

  arguments = arguments.drop_front();
  if (flag == word && setting->placeholder.empty()) {
    value = "1";
  } else if (flag == word) {
    if (arguments.empty())
      return createStringError("--" + flag + " needs a value");
    value = arguments.front();
    arguments = arguments.drop_front();
  }
  if (Error error = exportSetting(*setting, value))
    return error;
  return true;
}

Error consumeOptions(Arguments &arguments) {
  for (;;) {
    Expected<bool> consumed = consumeOption(arguments);
    if (!consumed || !*consumed)
      return consumed.takeError();
  }
}

} // namespace softwarp::cli

int main(int argc, char **argv) {
  using namespace softwarp::cli;
  return exitStatusFor(
      dispatch(llvm::sys::path::filename(argv[0]), Command(argv + 1, argv + argc)));
}
