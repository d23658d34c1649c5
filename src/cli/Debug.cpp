// `softwarp debug` and `cuda-gdb`. Both end by becoming gdb, with the extension loaded.
#include "cli/Commands.h"
#include "cli/Environment.h"
#include "cli/Target.h"
#include "cli/Toolkit.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"

#include <cstdlib>
#include <fcntl.h>
#include <unistd.h>

using namespace llvm;

namespace softwarp::cli {
namespace {

// Those of gdb's options that `softwarp debug` passes on. gdb takes each with one dash or two.
constexpr StringLiteral gdbSwitches[] = {
    "batch", "batch-silent", "fullname", "nh", "nx", "q", "quiet", "tui", "return-child-result"};
constexpr StringLiteral gdbOptions[] = {"command",      "eval-command", "ex", "i",   "iex",
                                        "init-command", "interpreter",  "ix", "tty", "x"};

Expected<bool> consumeGdbOption(Arguments &arguments, Command &options) {
  const StringRef word = arguments.front();
  const StringRef name = word.ltrim('-').split('=').first;
  const bool takesValue = is_contained(gdbOptions, name);
  if (!word.starts_with("-") || (!takesValue && !is_contained(gdbSwitches, name)))
    return false;
  const size_t count = takesValue && !word.contains('=') ? 2 : 1;
  if (arguments.size() < count)
    return createStringError(word + " needs a value");
  if (name == "x" && is_contained({"c", "c++", "cu"}, arguments[count - 1]))
    return false; // the compiler's
  append_range(options, arguments.take_front(count));
  arguments = arguments.drop_front(count);
  return true;
}

/// A program that the cache did not take is only a file in this process's memory.
std::string pathForChildren(StringRef program) {
  int file = 0;
  if (!program.consume_front("/proc/self/fd/") || !to_integer(program, file))
    return program.str();
  fcntl(file, F_SETFD, 0);
  return ("/proc/" + Twine(getpid()) + "/fd/" + program).str();
}

} // namespace

Error runGdb(Arguments arguments) {
  if (!sys::findProgramByName("gdb"))
    return createStringError("debugging needs gdb, with Python, and there is none on the PATH");
  offerLibraries();
  Command command{"gdb", "-ix", toolkitPath("share/softwarp/gdb/softwarp-gdb.py")};
  append_range(command, arguments);
  return become(command.front(), command);
}

Error debug(Arguments arguments) {
  Command options{"-q"};
  const auto ownOptions = [&](Arguments &rest) -> Expected<bool> {
    if (rest.front() != "--check")
      return consumeGdbOption(rest, options);
    setenv("SOFTWARP_TOOL", "check", /*overwrite=*/true);
    rest = rest.drop_front();
    return true;
  };
  Expected<Target> target = prepareTarget("debug", arguments, ownOptions, {"-g", "-G"});
  if (!target)
    return target.takeError();
  options.insert(options.end(), {"--args", pathForChildren(target->program)});
  append_range(options, drop_begin(target->command));
  return runGdb(options);
}

} // namespace softwarp::cli
