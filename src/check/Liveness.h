// Whether anything could still end a kernel's wait.
#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <vector>

namespace softwarp::check {

/// True if the program waits for the device, and no work runs or is ready to but that many stalled
/// launches. Other threads of the program might still queue some, so if there are any, they must
/// also have made no CUDA call for a few seconds.
bool nothingElseCanRun(size_t stalledLaunches = 1);

/// A piece of work, from when it is queued.
class Pending {
public:
  using Ref = std::shared_ptr<const Pending>;

  void queue(std::vector<Ref> earlier);
  /// Work that only waits for other work cannot end a kernel's wait.
  void start(bool onlyWaits);
  void finish();

  bool isReady() const;

private:
  std::vector<Ref> after; ///< Until it starts.
  bool isRunning = false, finished = false;
};

void noteWaiting(bool begins);
void noteCall();

/// False if work was left when the patience ran out. A signal handler may call it.
bool awaitAllWork(std::chrono::milliseconds patience);

} // namespace softwarp::check
