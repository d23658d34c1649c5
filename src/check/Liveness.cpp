#include "check/Liveness.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <mutex>
#include <set>
#include <thread>

using namespace llvm;

namespace softwarp::check {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::seconds quietOfOtherThreads(5);

std::mutex mutex; ///< Guards the next two, and every Pending.
std::set<const Pending *> unstarted;
size_t running;
std::atomic<size_t> unfinished, waitingThreads;
std::atomic<Clock::time_point> lastCall;

size_t countProgramThreads() {
  size_t count = 0;
  std::error_code error;
  for (sys::fs::directory_iterator task("/proc/self/task", error), end; !error && task != end;
       task.increment(error))
    if (const auto name = MemoryBuffer::getFileAsStream(task->path() + "/comm"))
      count += !(*name)->getBuffer().starts_with("softwarp ");
  return count;
}

} // namespace

bool nothingElseCanRun(size_t stalledLaunches) {
  if (const std::lock_guard lock(mutex); waitingThreads == 0 || running > stalledLaunches ||
                                         any_of(unstarted, std::mem_fn(&Pending::isReady)))
    return false;
  return Clock::now() - lastCall.load() > quietOfOtherThreads ||
         countProgramThreads() <= waitingThreads;
}

void Pending::queue(std::vector<Ref> earlier) {
  const std::lock_guard lock(mutex);
  after = std::move(earlier);
  unstarted.insert(this);
  ++unfinished;
}

void Pending::start(bool onlyWaits) {
  std::vector<Ref> earlier; // dropped without the lock
  const std::lock_guard lock(mutex);
  earlier.swap(after);
  unstarted.erase(this);
  isRunning = !onlyWaits;
  running += isRunning;
}

void Pending::finish() {
  const std::lock_guard lock(mutex);
  finished = true;
  running -= isRunning;
  --unfinished;
}

bool Pending::isReady() const {
  return all_of(after, [](const Ref &earlier) { return earlier->finished; });
}

void noteWaiting(bool begins) { begins ? ++waitingThreads : --waitingThreads; }
void noteCall() { lastCall = Clock::now(); }

bool awaitAllWork(std::chrono::milliseconds patience) {
  noteWaiting(true);
  for (const auto end = Clock::now() + patience; unfinished > 0 && Clock::now() < end;)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  noteWaiting(false);
  return unfinished == 0;
}

} // namespace softwarp::check
