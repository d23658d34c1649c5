#include "cli/Tool.h"

#include "support/Rank.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"

#include <csignal>
#include <cstdlib>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace softwarp::cli {
namespace {

/// Waits for `child`, with `signals` blocked, and passes on those that were meant for it.
int relayUntilExit(pid_t child, const sigset_t &signals) {
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    siginfo_t info;
    // The terminal has sent its own signals to the child too.
    if (sigwaitinfo(&signals, &info) > 0 && info.si_signo != SIGCHLD && info.si_code != SI_KERNEL)
      kill(child, info.si_signo);
  }
  // One that ended the child may be pending here too.
  for (const timespec now = {}; sigtimedwait(&signals, nullptr, &now) > 0;) {
  }
  return status;
}

/// Returns the status that `wait` gives.
Expected<int> runToEnd(const Target &target) {
  sigset_t signals, before;
  sigemptyset(&signals);
  for (const int number : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2})
    sigaddset(&signals, number);
  signal(SIGCHLD, SIG_DFL); // if it is ignored, there is no status to wait for
  sigprocmask(SIG_BLOCK, &signals, &before);
  const auto unblock = [&] { sigprocmask(SIG_SETMASK, &before, nullptr); };
  const auto atReturn = make_scope_exit(unblock);

  int startFailed[2]; // a successful exec closes it with nothing written
  const pid_t child = pipe2(startFailed, O_CLOEXEC) == 0 ? fork() : -1;
  if (child < 0)
    return createStringError("cannot start a process: " + errnoAsErrorCode().message());
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL); // the one signal that cannot be passed on
    unblock();
    const int status = exitStatusFor(become(target.program, target.command));
    (void)!write(startFailed[1], "", 1);
    _exit(status);
  }
  close(startFailed[1]);
  char byte = 0;
  const bool started = read(startFailed[0], &byte, 1) == 0;
  close(startFailed[0]);
  const int status = relayUntilExit(child, signals);
  // mpirun asks every rank to end as soon as one has failed, but this one's report is still to
  // come.
  if (mpiRank())
    signal(SIGTERM, SIG_IGN);
  if (!started)
    return make_error<Failure>(WEXITSTATUS(status));
  return status;
}

Error readResults(StringRef folder, ToolRun &run) {
  std::vector<std::string> paths;
  std::error_code error;
  for (sys::fs::directory_iterator file(folder, error), end; !error && file != end;
       file.increment(error))
    paths.push_back(file->path());
  if (error)
    return createFileError(folder, error);
  sort(paths);
  for (const std::string &path : paths) {
    // A process that the program left running may still write.
    auto file = MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/true,
                                      /*IsVolatile=*/true);
    if (!file)
      return createFileError(path, file.getError());
    run.results.push_back(std::move(*file));
  }
  return Error::success();
}

} // namespace

Error ToolRun::outcome() const { return status ? make_error<Failure>(status) : Error::success(); }

Expected<ToolRun> runUnderTool(StringRef tool, const Target &target) {
  SmallString<128> folder;
  if (const std::error_code error = sys::fs::createUniqueDirectory("softwarp-" + tool, folder))
    return createStringError("cannot make a temporary folder: " + error.message());
  sys::fs::make_absolute(folder);
  const auto cleanUp = make_scope_exit([&] { sys::fs::remove_directories(folder); });

  setenv("SOFTWARP_TOOL", tool.str().c_str(), /*overwrite=*/true);
  setenv("SOFTWARP_RESULTS", folder.c_str(), /*overwrite=*/true);
  for (const char *report : {"SOFTWARP_JSON", "SOFTWARP_SARIF", "SOFTWARP_HTML", "SOFTWARP_CSV",
                             "SOFTWARP_PERFETTO", "SOFTWARP_BASELINE"})
    unsetenv(report); // the program may itself run softwarp
  ToolRun run{.pendingReport = PendingReport::announce()};
  Expected<int> end = runToEnd(target);
  if (!end)
    return end.takeError();

  run.signal = WIFSIGNALED(*end) ? WTERMSIG(*end) : 0;
  run.status = run.signal ? 128 + run.signal : WEXITSTATUS(*end);
  if (run.pendingReport)
    run.pendingReport->awaitsOthers = run.status == 0;
  if (Error error = readResults(folder, run))
    return error;
  return run;
}

} // namespace softwarp::cli
