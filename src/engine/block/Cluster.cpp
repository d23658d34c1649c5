#include "engine/block/Cluster.h"

#include "jit/CompiledKernel.h"

#include <algorithm>

namespace softwarp::engine {

using Outcome = Block::Outcome;

Dim3 clustersIn(const Launch &launch) {
  const Dim3 shape = launch.cluster.value_or(Dim3());
  return {launch.grid.x / shape.x, launch.grid.y / shape.y, launch.grid.z / shape.z};
}

std::unique_ptr<Cluster> Cluster::create(unsigned size) {
  auto cluster = std::make_unique<Cluster>();
  for (std::unique_ptr<BlockMemory> &memory : BlockMemory::create(size))
    cluster->members.push_back({std::make_unique<Block>(std::move(memory))});
  return cluster->members.empty() ? nullptr : std::move(cluster);
}

bool Cluster::prepare(const Launch &launch, uint64_t stackLimit) {
  shape = launch.cluster.value_or(Dim3());
  extent = clustersIn(launch);
  sweepsRows = launch.kernel->facts.sweepsRows && members.size() == 1 && !launch.observer;
  threadsPerBlock = launch.kernel->block.volume();
  for (unsigned i = 0; i < members.size(); ++i) {
    members[i].place = shape.position(i);
    if (!members[i].block->prepare(launch, stackLimit))
      return false;
  }
  return true;
}

unsigned Cluster::start(uint64_t index, uint64_t available, unsigned multiprocessor) {
  const Dim3 at = index < extent.x ? Dim3{uint32_t(index), 0, 0} : extent.position(index);
  const unsigned count = sweepsRows ? std::min<uint64_t>(available, extent.x - at.x) : 1;
  for (auto &[block, place, outcome] : members) {
    block->start({at.x * shape.x + place.x, at.y * shape.y + place.y, at.z * shape.z + place.z},
                 count, multiprocessor);
    outcome = Outcome::Spinning;
  }
  return count;
}

Outcome Cluster::run() {
  for (;;) {
    bool finished = true, spinning = false;
    for (unsigned i = 0; i < members.size(); ++i) {
      Outcome &outcome = members[i].outcome;
      if (outcome != Outcome::Finished)
        outcome = members[rank = i].block->run();
      finished &= outcome == Outcome::Finished;
      spinning |= outcome == Outcome::Spinning;
    }
    if (finished) {
      copies.finish();
      return Outcome::Finished;
    }
    const bool passed = passBarrier();
    if (spinning || !passed)
      return spinning ? Outcome::Spinning : Outcome::Deadlocked;
  }
}

// One block that may yet go on can release the others.
Stall Cluster::judgeStall(bool moreBlocks) {
  Stall stall = Stall::Hopeless;
  for (const Member &member : members)
    if (member.outcome == Outcome::Spinning)
      stall = std::min(stall, member.block->judgeStall(moreBlocks));
  return stall;
}

void Cluster::retire() {
  copies.abandon();
  for (const Member &member : members)
    member.block->retire();
}

void Cluster::announceDeadlock() {
  for (unsigned i = members.size(); i--;)
    if (members[i].outcome != Outcome::Finished)
      if (BlockObserver *observer = members[rank = i].block->observer())
        observer->deadlocked();
}

/// Starts the barrier's next phase, if every thread that is left has arrived.
bool Cluster::passBarrier() {
  if (!std::ranges::all_of(members, [](const Member &member) {
        return member.block->barriers().hasArrivedAtCluster();
      }))
    return false;
  for (const Member &member : members)
    member.block->barriers().passClusterBarrier();
  return true;
}

} // namespace softwarp::engine
