// Who waits where. From that follow the order that barriers and collectives give, wrong masks,
// divergent barriers, and the account of a deadlock.
//
// A lane reports before it waits and after. When the first departs, all of its group have arrived
// and none has gone on, so that is the moment at which they synchronise.
#pragma once

#include "check/kernel/races/Ordering.h"
#include "engine/Observer.h"

namespace softwarp::check {

/// For one resident block.
class Waits {
public:
  Waits(const Scene &scene, Ordering &ordering);

  void start(ThreadId first);
  void arriveAtBarrier(const engine::Event &event);
  void departFromBarrier(const engine::Event &event);
  void arriveAtCollective(const engine::Event &event);
  void departFromCollective(const engine::Event &event);
  void arriveInCluster(const engine::Event &event);
  void departInCluster(const engine::Event &event);
  void passBarriers(const engine::Event &event);

  /// The lanes that wait at one site.
  struct Group {
    uint32_t site;
    ThreadId first;
    unsigned threads;
  };
  void reportDeadlock(llvm::ArrayRef<Group> polling) const;

private:
  struct Place {
    uint32_t site;
    ThreadId thread;
  };

  struct Barrier {
    Ordering::LanesByWarp waiting{};
    unsigned arrivals = 0;
    bool isWholeBlock = false;
    Place first{};
  };

  struct Warp {
    LaneMask inCollective = 0, inCluster = 0;
    LaneMask missed = 0; ///< A collective named them, and went on without them.
    Place missedAt{};
    std::array<uint32_t, warpSize> members, sites;
  };

  ThreadId firstOf(unsigned warp, LaneMask lanes) const {
    return firstThread + warp * warpSize + std::countr_zero(lanes);
  }
  Barrier &barrierOf(const engine::Event &event, unsigned &id);
  void complete(unsigned id);
  void noteSite(const engine::Event &event);
  void reportAbsent(Place collective, LaneMask absent, Place elsewhere) const;
  void explainStuckCollectives() const;

  const Scene &scene;
  Ordering &ordering;
  const bool hasArrivals; ///< Whether some barrier is only arrived at.
  ThreadId firstThread = 0;
  std::vector<Warp> warps;
  std::vector<Barrier> barriers;
  std::optional<Place> pastBarriers;
};

} // namespace softwarp::check
