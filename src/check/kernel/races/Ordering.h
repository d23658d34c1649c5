// Happens-before between the threads of a launch, by the PTX memory model.
//
// Each warp has a time, which stamps its accesses and moves on when it synchronises. Nearly all
// order comes from barriers and __syncwarp, and those are a single number: whatever the block, or
// the warp, did before that time is behind us. Only fences, and barriers that some of the block
// take part in, need vector clocks:
//
//   data = 1;                                while (atomicAdd(&flag, 0) == 0) {}   // offered
//   __threadfence();         // released     __threadfence();                      // now known
//   atomicExch(&flag, 1);    // published    use(data);
//
// It is more lenient than the model in four ways, each for code that works on every GPU. Lanes of
// a warp share what they learn through fences. The halves of a release or an acquire may be in
// different threads with a barrier between them. A shuffle or a vote, which orders no writes,
// does put earlier reads before later writes. And, unless the check is strict, a barrier after a
// ticket stands for the fence, as in the Programming Guide's reduction by the last block.
#pragma once

#include "check/kernel/Scene.h"
#include "check/kernel/races/GridClock.h"

#include "llvm/ADT/DenseMap.h"

#include <mutex>

namespace softwarp::check {

using __softwarp::Scope;

/// What has been published through each address, to a cluster or to the device.
///
/// When a large grid passes knowledge through scattered addresses, their clocks share few branches,
/// and the joins take quadratic time. From then on all addresses count as one, which only adds
/// order.
class Publications {
public:
  /// `audience` is the cluster's number plus one, or zero for all.
  void publish(uint64_t address, uint64_t audience, const GridClock &clock);
  GridClock read(uint64_t address, uint64_t audience);

private:
  void poolIfCostly();

  std::mutex mutex;
  uint64_t count = 0, effort = 0;
  std::optional<GridClock> pooled; ///< Once set, it stands for all that goes to the device.
  llvm::DenseMap<std::pair<uint64_t, uint64_t>, GridClock> clocks;
};

/// For one resident block.
class Ordering {
public:
  using LanesByWarp = std::array<LaneMask, warpSize>;

  Ordering(const Scene &scene, Publications &publications);

  void start(ThreadId first);

  /// What a warp knows without a look at any clock: the times before which all is behind it.
  struct Horizon {
    uint32_t now, block;
    uint32_t warpWrites, warpReads;
  };
  /// For an access that is about to be stamped.
  Horizon stamp(unsigned index) {
    Warp &warp = warps[index];
    warp.hasStamped = true;
    return {warp.time, blockTime, warp.writesTime, warp.readsTime};
  }

  /// Whether an access that `other` made at `time` comes before what `thread` does now.
  bool isBehind(ThreadId other, uint32_t time, bool wrote, ThreadId thread) const;

  void syncLanes(unsigned warp, LaneMask lanes, bool ordersWrites);
  void syncBlock();
  /// For a barrier that only some threads take part in.
  void arrive(unsigned barrier, unsigned warp, LaneMask lanes);
  void depart(unsigned barrier, const LanesByWarp &lanes);
  void arriveInCluster(unsigned warp, LaneMask lanes);
  void departInCluster(unsigned warp, LaneMask lanes);

  void fence(unsigned warp, LaneMask lanes, Scope scope);
  bool hasReleased(unsigned warp) const { return bool(warps[warp].knows.released[0]); }
  void strongWrite(unsigned warp, DeviceAddress address, Scope scope);
  /// A ticket is what an atomic that counts returns, outside any polling loop.
  void strongRead(unsigned warp, DeviceAddress address, Scope scope, bool isTicket);
  /// Whether the block took its last ticket there, after a fence, and so may reset the counter.
  bool tookTicketAt(DeviceAddress address) const { return ticketCounter == address; }

private:
  static constexpr unsigned scopes = 3; // within a launch, the system is the device

  struct Knowledge {
    void join(const Knowledge &other);

    GridClock known;
    GridClock ticketed;                     ///< Known after the next barrier of the block.
    std::array<GridClock, scopes> offered;  ///< Known after the next fence of that scope.
    std::array<GridClock, scopes> released; ///< Published by the next strong write of that scope.
  };

  /// For each lane, the time of each other lane at their last collective of less than all.
  using LaneTimes = std::array<std::array<uint32_t, warpSize>, warpSize>;

  struct Warp {
    uint32_t time = 1, writesTime = 0, readsTime = 0;
    bool hasStamped = false;
    LaneMask inOddClusterPhase = 0;
    Knowledge knows;
    std::vector<LaneTimes> laneTimes; ///< Empty, or for writes and for reads.
  };

  static uint32_t tick(Warp &warp) { return warp.time += std::exchange(warp.hasStamped, false); }
  GridClock pastOf(unsigned warp, LaneMask lanes);
  unsigned widestLevel(DeviceAddress address, Scope scope) const;
  uint64_t audienceOf(unsigned level) const;

  const Scene &scene;
  Publications &publications;
  const unsigned height;
  ThreadId firstThread = 0;
  uint32_t blockTime = 0;
  DeviceAddress ticketCounter{};
  bool usesClocks = false;
  std::vector<Warp> warps;
  llvm::SmallDenseMap<unsigned, Knowledge, 1> barriers;
  llvm::DenseMap<uint64_t, GridClock> inBlock; ///< What has been published to the block alone.
};

} // namespace softwarp::check
