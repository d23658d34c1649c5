// What the workers of a launch share: the clusters that are left, and the first fault.
//
// Where blocks never wait for each other, each worker starts on its own stretch of the grid, and
// then helps with the others from their far ends. So launch after launch a core meets the data that
// it has in its cache, and two cores seldom write one line. A worker alone still goes in order.
#pragma once

#include "engine/Launch.h"

#include <atomic>
#include <vector>

namespace softwarp::engine {

class Grid {
public:
  Grid(const Launch &launch, unsigned workers);
  /// Just the cluster that has this block.
  Grid(const Launch &launch, Dim3 block);

  struct Claim {
    unsigned worker;
    uint64_t next = 0, end = 0;
  };
  /// Gives it more clusters. False once all are taken.
  bool renew(Claim &claim);
  bool exhausted() const;

  void fail(KernelFault fault);
  bool hasFailed() const { return failed.load(std::memory_order_relaxed); }
  std::optional<KernelFault> takeFault() { return std::move(firstFault); }

  using Clock = std::chrono::steady_clock;
  const Launch &launch;
  const Clock::time_point start; ///< If the launch has a time limit.

private:
  struct Stretch {
    std::atomic<int64_t> left = 0;
    std::atomic<uint64_t> front = 0, back = 0;
    std::atomic<bool> hasOwner = false;
    char apart[96]; ///< From the next one's pair of cache lines.
  };

  void setStretch(size_t index, uint64_t first, uint64_t end);
  bool isUnordered() const;

  unsigned seed;
  int64_t sharers; ///< The workers that start on each stretch.
  std::vector<Stretch> stretches;
  std::atomic<bool> failed = false;
  std::optional<KernelFault> firstFault;
};

} // namespace softwarp::engine
