// Runs the blocks of one cluster, in turns on one worker. In a launch without clusters, each block
// is one.
//
// So a cluster's blocks are always alive together, and each other's shared memory needs no more
// locking than their own. Those memories lie __softwarp::sharedStride apart, which lets kernels
// find them by arithmetic.
#pragma once

#include "engine/block/AsyncCopies.h"
#include "engine/block/Block.h"

namespace softwarp::engine {

/// How many clusters the grid has along each axis.
Dim3 clustersIn(const Launch &launch);

class Cluster {
public:
  static constexpr unsigned maxSize = 16;

  /// Null if there is no memory for it.
  static std::unique_ptr<Cluster> create(unsigned size);

  /// As for a block.
  bool prepare(const Launch &launch, uint64_t stackLimit);
  /// Takes the first of the clusters from `index` on, or several if the kernel can. Says how many.
  unsigned start(uint64_t index, uint64_t available, unsigned multiprocessor);
  Block::Outcome run();
  Stall judgeStall(bool moreBlocks);
  void retire();

  /// Tells the observers of the blocks that are stuck, and makes the first of those current.
  void announceDeadlock();

  /// The block that is running, or last ran.
  Block &current() const { return *members[rank].block; }
  /// The index in the cluster of one of that block's threads.
  unsigned threadIndex(unsigned thread) const { return rank * threadsPerBlock + thread; }

  AsyncCopies copies;

private:
  struct Member {
    std::unique_ptr<Block> block;
    Dim3 place;             ///< Within the cluster.
    Block::Outcome outcome; ///< Of its last turn.
  };

  bool passBarrier();

  std::vector<Member> members;
  Dim3 shape, extent;
  unsigned rank = 0, threadsPerBlock = 0;
  bool sweepsRows = false;
};

} // namespace softwarp::engine
