#include "check/kernel/races/Ordering.h"

#include "check/Collector.h"
#include "support/Bits.h"
#include "support/Settings.h"

namespace softwarp::check {

void Publications::publish(uint64_t address, uint64_t audience, const GridClock &clock) {
  const std::lock_guard lock(mutex);
  poolIfCostly();
  (pooled && !audience ? *pooled : clocks[{address, audience}]).join(clock);
}

void Publications::poolIfCostly() {
  constexpr uint64_t allowance = 1 << 21, allowanceForEach = 200, manyAddresses = 1024;
  effort += GridClock::takeEffort();
  ++count;
  if (pooled || effort <= allowance + count * allowanceForEach || clocks.size() < manyAddresses)
    return;
  pooled.emplace();
  for (const auto &[key, clock] : clocks)
    if (key.second == 0)
      pooled->join(clock);
  reportLimit("a kernel's threads fenced around atomics on very many addresses, which were then "
              "taken for one; races between those threads may have been missed");
}

GridClock Publications::read(uint64_t address, uint64_t audience) {
  const std::lock_guard lock(mutex);
  return pooled && !audience ? *pooled : clocks.lookup({address, audience});
}

void Ordering::Knowledge::join(const Knowledge &other) {
  known.join(other.known);
  ticketed.join(other.ticketed);
  for (unsigned level = 0; level < scopes; ++level) {
    offered[level].join(other.offered[level]);
    released[level].join(other.released[level]);
  }
}

Ordering::Ordering(const Scene &scene, Publications &publications)
    : scene(scene), publications(publications),
      height(GridClock::heightFor(scene.launch.grid.volume())), warps(scene.warps) {}

void Ordering::start(ThreadId first) {
  firstThread = first;
  blockTime = 0;
  ticketCounter = {};
  for (Warp &warp : warps) {
    warp.time = 1;
    warp.writesTime = warp.readsTime = warp.inOddClusterPhase = 0;
    warp.hasStamped = false;
    warp.laneTimes.clear();
    if (usesClocks)
      warp.knows = {};
  }
  if (std::exchange(usesClocks, false)) {
    barriers.clear();
    inBlock.clear();
  }
}

bool Ordering::isBehind(ThreadId other, uint32_t time, bool wrote, ThreadId thread) const {
  const Warp &warp = warps[(thread - firstThread) / warpSize];
  if (other == thread || (scene.blockOf(other) == scene.blockOf(thread) && time < blockTime))
    return true;
  if (other / warpSize == thread / warpSize) {
    if (time < (wrote ? warp.writesTime : warp.readsTime))
      return true;
    if (!warp.laneTimes.empty() &&
        time < warp.laneTimes[!wrote][thread % warpSize][other % warpSize])
      return true;
  }
  const GridClock::Place place{scene.blockOf(other), scene.indexOf(other) / warpSize,
                               unsigned(other % warpSize)};
  return time < warp.knows.known.timeOf(height, place);
}

void Ordering::syncLanes(unsigned index, LaneMask lanes, bool ordersWrites) {
  Warp &warp = warps[index];
  const uint32_t now = tick(warp);
  if (lanes == scene.lanesOf(index)) {
    warp.readsTime = now;
    if (ordersWrites)
      warp.writesTime = now;
    return;
  }
  if (now <= std::max(blockTime, warp.writesTime)) // there is nothing new to learn
    return;
  warp.laneTimes.resize(2);
  for (LaneTimes &times : llvm::drop_begin(warp.laneTimes, !ordersWrites)) {
    std::array<uint32_t, warpSize> pooled{};
    forEachBit(lanes, [&](unsigned lane) {
      for (unsigned other = 0; other < warpSize; ++other)
        pooled[other] = std::max(pooled[other], times[lane][other]);
    });
    forEachBit(lanes, [&](unsigned lane) { pooled[lane] = now; });
    forEachBit(lanes, [&](unsigned lane) { times[lane] = pooled; });
  }
}

void Ordering::syncBlock() {
  for (Warp &warp : warps)
    blockTime = std::max(blockTime, tick(warp));
  for (Warp &warp : warps)
    warp.time = blockTime;
  if (!usesClocks)
    return;
  Knowledge pooled;
  for (const Warp &warp : warps)
    pooled.join(warp.knows);
  pooled.known.join(std::exchange(pooled.ticketed, {}));
  for (Warp &warp : warps)
    warp.knows = pooled;
}

/// All that comes before what the lanes do next.
GridClock Ordering::pastOf(unsigned index, LaneMask lanes) {
  usesClocks = true;
  Warp &warp = warps[index];
  const uint32_t now = tick(warp);
  GridClock past;
  auto add = [&](GridClock::Extent extent, unsigned lane, uint32_t time) {
    past.join({height, {scene.blockOf(firstThread), index, lane}, extent, time});
  };
  add(GridClock::Extent::Block, 0, blockTime);
  const uint32_t warpTime =
      lanes == scene.lanesOf(index) ? now : std::max(warp.readsTime, blockTime);
  if (warpTime > blockTime)
    add(GridClock::Extent::Warp, 0, warpTime);
  for (unsigned other = 0; other < warpSize && warpTime < now; ++other) {
    uint32_t time = lanes >> other & 1 ? now : 0;
    if (!time && !warp.laneTimes.empty())
      forEachBit(lanes,
                 [&](unsigned lane) { time = std::max(time, warp.laneTimes[1][lane][other]); });
    if (time > warpTime)
      add(GridClock::Extent::Lane, other, time);
  }
  past.join(warp.knows.known);
  return past;
}

void Ordering::arrive(unsigned barrier, unsigned warp, LaneMask lanes) {
  Knowledge &pooled = barriers[barrier];
  pooled.join(warps[warp].knows);
  pooled.known.join(pastOf(warp, lanes));
}

void Ordering::depart(unsigned barrier, const LanesByWarp &lanes) {
  const Knowledge &pooled = barriers[barrier];
  for (unsigned warp = 0; warp < warps.size(); ++warp)
    if (lanes[warp])
      warps[warp].knows.join(pooled);
}

// Odd and even phases are published at the addresses 1 and 0. A thread that is slow to depart so
// learns nothing of the next phase, and nobody reaches the one after that without it.
void Ordering::arriveInCluster(unsigned warp, LaneMask lanes) {
  const LaneMask odd = warps[warp].inOddClusterPhase ^= lanes;
  publications.publish((odd & lanes) != 0, audienceOf(1), pastOf(warp, lanes));
}

void Ordering::departInCluster(unsigned index, LaneMask lanes) {
  Warp &warp = warps[index];
  warp.knows.known.join(publications.read((warp.inOddClusterPhase & lanes) != 0, audienceOf(1)));
}

void Ordering::fence(unsigned index, LaneMask lanes, Scope scope) {
  Knowledge &knows = warps[index].knows;
  const unsigned levels = std::min(unsigned(scope) + 1, scopes);
  for (unsigned level = 0; level < levels; ++level)
    knows.known.join(std::exchange(knows.offered[level], {}));
  const GridClock past = pastOf(index, lanes);
  for (unsigned level = 0; level < levels; ++level)
    knows.released[level].join(past);
}

uint64_t Ordering::audienceOf(unsigned level) const {
  return Scope(level) == Scope::Cluster ? scene.clusterOf(firstThread) + 1 : 0;
}

/// Shared memory reaches no further than the cluster, and the next block has the same addresses.
unsigned Ordering::widestLevel(DeviceAddress address, Scope scope) const {
  const bool isShared = spaceOf(scene.space, address) == __softwarp::Space::Shared;
  return unsigned(std::min(scope, !isShared              ? Scope::Device
                                  : scene.launch.cluster ? Scope::Cluster
                                                         : Scope::Block));
}

void Ordering::strongWrite(unsigned warp, DeviceAddress address, Scope scope) {
  const auto &released = warps[warp].knows.released;
  inBlock[uint64_t(address)].join(released[0]);
  for (unsigned level = scene.launch.cluster ? 1 : 2; level <= widestLevel(address, scope); ++level)
    if (released[level])
      publications.publish(uint64_t(address), audienceOf(level), released[level]);
}

void Ordering::strongRead(unsigned warp, DeviceAddress address, Scope scope, bool isTicket) {
  usesClocks = true;
  Knowledge &knows = warps[warp].knows;
  isTicket &= !settings().strict;
  if (isTicket && hasReleased(warp))
    ticketCounter = address;
  const auto offer = [&](unsigned level, const GridClock &published) {
    knows.offered[level].join(published);
    if (isTicket)
      knows.ticketed.join(published);
  };
  offer(0, inBlock.lookup(uint64_t(address)));
  for (unsigned level = scene.launch.cluster ? 1 : 2; level <= widestLevel(address, scope); ++level)
    offer(level, publications.read(uint64_t(address), audienceOf(level)));
}

} // namespace softwarp::check
