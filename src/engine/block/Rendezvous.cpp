#include "engine/block/Rendezvous.h"

#include "softwarp/op_kinds.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace softwarp::engine {
namespace {

using __softwarp::Update;
using abi::Wait;

uint32_t lowBits(unsigned count) { return count >= 32 ? ~0U : (1U << count) - 1; }

uint32_t combine(Update how, uint32_t a, uint32_t b) {
  switch (how) {
  case Update::And:
    return a & b;
  case Update::Or:
    return a | b;
  case Update::Xor:
    return a ^ b;
  case Update::MinSigned:
    return std::min<int32_t>(a, b);
  case Update::MaxSigned:
    return std::max<int32_t>(a, b);
  case Update::MinUnsigned:
    return std::min(a, b);
  case Update::MaxUnsigned:
    return std::max(a, b);
  default:
    return a + b;
  }
}

uint32_t resultFor(const Rendezvous::Request *requests, LaneMask group, unsigned lane) {
  const Rendezvous::Request &own = requests[lane];
  auto lanesWhere = [&](auto holds) {
    LaneMask found = 0;
    forEachBit(group, [&](unsigned i) { found |= LaneMask(holds(requests[i].value)) << i; });
    return found;
  };
  switch (own.kind) {
  case Wait::Shuffle: {
    const unsigned source = own.extra % abi::warpSize;
    return group >> source & 1 ? requests[source].value : 0;
  }
  case Wait::Ballot:
    return lanesWhere([](uint64_t vote) { return vote != 0; });
  case Wait::Match:
    return lanesWhere([&](uint64_t value) { return value == own.value; });
  case Wait::Reduce: {
    uint32_t total = own.value;
    forEachBit(group & ~(1U << lane),
               [&](unsigned i) { total = combine(Update(own.extra), total, requests[i].value); });
    return total;
  }
  default:
    return 0;
  }
}

} // namespace

void Rendezvous::reset(unsigned threads) {
  const unsigned count = (threads + abi::warpSize - 1) / abi::warpSize;
  liveWarps = lowBits(count);
  for (unsigned i = 0; i < count; ++i) {
    warps[i].live = lowBits(threads - i * abi::warpSize);
    warps[i].inCollective = warps[i].inBarrier = warps[i].onlyArriving = 0;
  }
  passClusterBarrier();
  forEachBit(usedBarriers, [&](unsigned id) { barriers[id] = {}; });
  usedBarriers = 0;
}

void Rendezvous::arriveAtCollective(unsigned warp, unsigned lane, const Request &request) {
  warps[warp].requests[lane] = request;
  warps[warp].inCollective |= 1U << lane;
  completeCollective(warps[warp], lane);
}

void Rendezvous::completeCollective(Warp &warp, unsigned lane) {
  const Request &request = warp.requests[lane];
  const LaneMask group = (request.members | 1U << lane) & warp.live;
  if (group & ~warp.inCollective)
    return;
  bool agree = true;
  forEachBit(group, [&](unsigned other) {
    agree &= warp.requests[other].kind == request.kind &&
             warp.requests[other].members == request.members;
  });
  if (!agree)
    return;
  const bool sameForAll = request.kind != Wait::Shuffle && request.kind != Wait::Match;
  const uint32_t own = resultFor(warp.requests.data(), group, lane);
  forEachBit(group, [&](unsigned other) {
    warp.results[other] = sameForAll ? own : resultFor(warp.requests.data(), group, other);
  });
  warp.inCollective &= ~group;
}

void Rendezvous::arriveAtBarrier(unsigned warp, LaneMask lanes, Wait kind, unsigned id,
                                 unsigned threads, LaneMask votes) {
  id %= barrierCount;
  usedBarriers |= uint64_t(1) << id;
  Barrier &barrier = barriers[id];
  barrier.threads = threads;
  barrier.votes += std::popcount(votes);
  barrier.gathering[warp] |= lanes;
  warps[warp].inBarrier |= lanes;
  if (kind == Wait::BarrierArrive)
    warps[warp].onlyArriving |= lanes;
  countWarp(barrier, warp);
  releaseIfComplete(barrier);
}

void Rendezvous::countWarp(Barrier &barrier, unsigned index) {
  Warp &warp = warps[index];
  if (!warp.live || barrier.gathering[index] != warp.live)
    return;
  barrier.gathering[index] = 0;
  barrier.waiting[index] |= warp.live & ~warp.onlyArriving;
  barrier.arrivedWarps |= 1U << index;
  ++barrier.arrivals;
  warp.inBarrier &= ~warp.onlyArriving;
  warp.onlyArriving = 0;
}

void Rendezvous::releaseIfComplete(Barrier &barrier) {
  const bool counted = barrier.threads && barrier.arrivals * abi::warpSize >= barrier.threads;
  if (!counted && (liveWarps & ~barrier.arrivedWarps))
    return;
  forEachBit(barrier.arrivedWarps, [&](unsigned index) {
    const LaneMask lanes = std::exchange(barrier.waiting[index], 0);
    warps[index].inBarrier &= ~lanes;
    if (lanes) // then it is the whole warp
      warps[index].results.fill(barrier.votes);
  });
  barrier.arrivals = barrier.votes = barrier.arrivedWarps = 0;
}

bool Rendezvous::hasArrivedAtCluster() const {
  LaneMask missing = 0;
  forEachBit(liveWarps, [&](unsigned i) { missing |= warps[i].live & ~warps[i].atCluster; });
  return !missing;
}

void Rendezvous::passClusterBarrier() {
  forEachBit(liveWarps, [&](unsigned i) { warps[i].atCluster = warps[i].awaitingCluster = 0; });
}

void Rendezvous::exit(unsigned index, LaneMask lanes) {
  Warp &warp = warps[index];
  warp.live &= ~lanes;
  if (!warp.live)
    liveWarps &= ~(1U << index);
  forEachBit(warp.inCollective, [&](unsigned lane) {
    if (warp.inCollective >> lane & 1)
      completeCollective(warp, lane);
  });
  forEachBit(usedBarriers, [&](unsigned id) {
    countWarp(barriers[id], index);
    releaseIfComplete(barriers[id]);
  });
}

} // namespace softwarp::engine
