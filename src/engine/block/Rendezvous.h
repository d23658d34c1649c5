// The barriers and warp collectives of one block, as bookkeeping on lane masks. Lanes arrive, and
// are blocked until what they wait for is complete. Both engines use it, and it runs no code.
#pragma once

#include "passes/Abi.h"
#include "support/Bits.h"

#include <array>
#include <cstdint>

namespace softwarp::engine {

using LaneMask = uint32_t;

class Rendezvous {
public:
  static constexpr unsigned maxWarps = 32, barrierCount = 64; // PTX has 16, our headers use more

  void reset(unsigned threads);

  const LaneMask &live(unsigned warp) const { return warps[warp].live; }
  LaneMask blocked(unsigned warp) const {
    return warps[warp].inCollective | warps[warp].inBarrier | warps[warp].awaitingCluster;
  }
  const uint32_t *results(unsigned warp) const { return warps[warp].results.data(); }
  void setResult(unsigned warp, unsigned lane, uint32_t value) {
    warps[warp].results[lane] = value;
  }
  bool finished() const { return liveWarps == 0; }

  struct Request {
    abi::Wait kind;
    LaneMask members;
    uint64_t value;
    uint32_t extra;
  };
  void arriveAtCollective(unsigned warp, unsigned lane, const Request &request);

  /// `kind` is Barrier or BarrierArrive, and `votes` is within `lanes`.
  void arriveAtBarrier(unsigned warp, LaneMask lanes, abi::Wait kind, unsigned id, unsigned threads,
                       LaneMask votes);

  /// This block's part of its cluster's barrier.
  void arriveAtCluster(unsigned warp, LaneMask lanes) { warps[warp].atCluster |= lanes; }
  void waitForCluster(unsigned warp, LaneMask lanes) {
    warps[warp].awaitingCluster |= lanes & warps[warp].atCluster;
  }
  bool hasArrivedAtCluster() const;
  void passClusterBarrier();

  void exit(unsigned warp, LaneMask lanes);

private:
  struct Warp {
    LaneMask live, inCollective, inBarrier;
    LaneMask onlyArriving; ///< Within `inBarrier`: they wait for their own warp alone.
    LaneMask atCluster, awaitingCluster; ///< In the current phase of the cluster's barrier.
    std::array<Request, abi::warpSize> requests;
    std::array<uint32_t, abi::warpSize> results;
  };

  /// The hardware counts whole warps: a warp has arrived once all of its live lanes have.
  struct Barrier {
    std::array<LaneMask, maxWarps> gathering, waiting;
    unsigned arrivals, threads, votes;
    uint32_t arrivedWarps;
  };

  static void completeCollective(Warp &warp, unsigned lane);
  void countWarp(Barrier &barrier, unsigned warp);
  void releaseIfComplete(Barrier &barrier);

  std::array<Warp, maxWarps> warps;
  std::array<Barrier, barrierCount> barriers{};
  uint32_t liveWarps = 0;
  uint64_t usedBarriers = 0;
};

} // namespace softwarp::engine
