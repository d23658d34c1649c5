#include "cli/Target.h"

#include "cli/Bundle.h"
#include "cli/Environment.h"
#include "cli/Toolkit.h"
#include "cli/cc/Flags.h"
#include "support/DiskCache.h"
#include "support/Messages.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <cstdlib>
#include <fcntl.h>
#include <sys/mman.h>

using namespace llvm;

namespace softwarp::cli {
namespace {

/// `compile` ends with the source, whose name starts the key, so that `ps` and `top` show it.
std::string bundleKey(const Command &compile) {
  SmallString<128> folder;
  if (sys::fs::current_path(folder))
    folder.clear();
  auto parts = to_vector_of<StringRef>(compile);
  parts.push_back(folder);
  for (const char *variable : {"CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH", "LIBRARY_PATH",
                               "NVCC_APPEND_FLAGS", "NVCC_CCBIN", "NVCC_PREPEND_FLAGS"})
    parts.push_back(std::getenv(variable));
  return (sys::path::stem(compile.back()).take_front(32) + "-" + cacheKey(parts)).str();
}

/// The path of the current program under `key`, if the cache has one that can be run from there.
std::optional<std::string> findCached(StringRef key) {
  const std::unique_ptr<MemoryBuffer> bundle = readCache(key);
  if (bundle && isUpToDate(bundle->getBuffer()) &&
      sys::fs::can_execute(bundle->getBufferIdentifier()))
    return bundle->getBufferIdentifier().str();
  return std::nullopt;
}

Expected<Target> build(const Command &flags, Command command) {
  std::string source = command.front();
  Command compile{compilerPath()};
  append_range(compile, flags);
  compile.push_back(source);
  SmallString<128> name(source);
  sys::path::replace_extension(name, "");
  command.front() = name.str();

  std::string key = bundleKey(compile);
  const CacheTurn turn(key);
  if (std::optional<std::string> cached = findCached(key))
    return Target{*cached, command};

  // A file in memory needs no cleaning up, and serves when the cache does not.
  reportVerbose("building " + source);
  int file = memfd_create("program", 0);
  if (file < 0)
    return createFileError("a file in memory", errnoAsErrorCode());
  std::string path = "/proc/self/fd/" + std::to_string(file);
  compile.insert(compile.end(), {"--bundle", path});
  if (Error error = runAndWait(compile))
    return error;
  fcntl(file, F_SETFD, FD_CLOEXEC);
  if (auto bundle = MemoryBuffer::getFile(path))
    writeCache(key, (*bundle)->getBuffer());
  return Target{findCached(key).value_or(path), command};
}

Target locate(const Command &command) {
  // It may have been built against NVIDIA's libraries, and know where they are.
  prependTo("LD_AUDIT", toolkitPath("lib64/libsoftwarp-redirect.so"));
  // It may be a build, or compile kernels as it goes.
  offerToolkit();
  std::string program = command.front();
  if (!program.empty() && !sys::findProgramByName(program) && sys::fs::exists(program))
    program = "./" + program;
  return {program, command};
}

} // namespace

Expected<Target> prepareTarget(StringRef verb, Arguments arguments, OwnOptions ownOptions,
                               const Command &sourceFlags) {
  cc::Job job;
  Command flags;
  for (;;) {
    if (Error error = consumeOptions(arguments))
      return error;
    Expected<bool> consumed = ownOptions && !arguments.empty() ? ownOptions(arguments) : false;
    if (!consumed)
      return consumed.takeError();
    if (*consumed)
      continue;
    if (arguments.empty() || !arguments.front().starts_with("-"))
      break;
    Arguments before = arguments;
    if (arguments.front() == "--") {
      arguments = arguments.drop_front();
      break;
    }
    if (Error error = cc::consumeFlag(arguments, job))
      return error;
    if (job.goal != cc::Goal::Link || job.output || job.shared || job.partialLink || job.run ||
        job.dryRun || job.clean)
      return createStringError("'" + before.front() + "' is for `softwarp cc`, not `softwarp " +
                               verb + "`");
    append_range(flags, before.drop_back(arguments.size()));
  }
  if (arguments.empty())
    return createStringError("`softwarp " + verb + "` needs a source file or a program");

  offerLibraries();
  if (cc::languageOf(arguments.front(), job)) {
    flags.insert(flags.begin(), sourceFlags.begin(), sourceFlags.end());
    return build(flags, arguments.vec());
  }
  if (!flags.empty())
    return createStringError("'" + flags.front() + "' is a compiler flag, but '" +
                             arguments.front() + "' is not a source file");
  return locate(arguments.vec());
}

} // namespace softwarp::cli
