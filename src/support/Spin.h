// Waits that are too short to be worth a system call.
#pragma once

#include "support/Cores.h"
#include "support/X86.h"

#include <chrono>
#include <mutex>

namespace softwarp {

/// Polls for about as long as sleeping and being woken would take. False if that was not enough.
bool spinUntil(auto done) {
  using Clock = std::chrono::steady_clock;
  if (done())
    return true;
  if (usableCores() == 1)
    return false;
  for (const auto end = Clock::now() + std::chrono::microseconds(20); Clock::now() < end;) {
    cpu::pause();
    if (done())
      return true;
  }
  return false;
}

/// For a mutex that is only ever held for a moment, where std::mutex would sleep at once.
inline std::unique_lock<std::mutex> lockBriefly(std::mutex &mutex) {
  std::unique_lock lock(mutex, std::defer_lock);
  if (!spinUntil([&] { return lock.try_lock(); }))
    lock.lock();
  return lock;
}

} // namespace softwarp
