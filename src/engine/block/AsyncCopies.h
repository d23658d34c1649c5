// The copies that a cluster's threads have issued and nobody has waited for: see ir/AsyncCopy.h.
//
// A GPU may land a copy at any time before the wait ends. Here it is always the last moment, so a
// program that forgets to wait reads what was there before.
#pragma once

#include "engine/Observer.h"
#include "ir/AsyncCopy.h"

#include <unordered_map>
#include <vector>

namespace softwarp::engine {

class AsyncCopies {
public:
  /// Its addresses are the host's, and have been checked.
  struct Copy {
    std::byte *to;
    const std::byte *from;
    uint32_t bytes, sourceBytes;
    BlockObserver *observer; ///< Of the block that issued it, if any.
    unsigned thread;         ///< Within that block.
  };

  /// `thread` counts through the whole cluster. The caller fills the copy in.
  Copy &issue(unsigned thread, ir::Tracking tracking, DeviceAddress mbarrier);
  void commit(unsigned thread, ir::Tracking tracking);
  void wait(unsigned thread, ir::Tracking tracking, unsigned groups);
  void attach(unsigned thread, DeviceAddress mbarrier);
  uint64_t land(DeviceAddress mbarrier);

  /// Lands whatever is left once the cluster's threads have all exited.
  void finish();
  /// Forgets it instead, after a fault.
  void abandon();

private:
  /// One thread's copies of one kind.
  struct Queue {
    struct Entry {
      Copy copy;
      uint64_t serial, group;
    };
    std::vector<Entry> entries;
    uint64_t issued = 0, committed = 0;
  };

  struct Tracked {
    struct Arrival {
      unsigned thread;
      uint64_t issued; ///< It follows this many of the thread's copies.
    };
    std::vector<Copy> copies;
    std::vector<Arrival> arrivals;
  };

  Queue &queueOf(unsigned thread, ir::Tracking tracking);
  template <class Test> void landWhile(Queue &queue, bool byWaiter, Test isDue);

  std::vector<Queue> queues;
  size_t queuesInUse = 0;
  std::unordered_map<DeviceAddress, Tracked> mbarriers;
};

} // namespace softwarp::engine
