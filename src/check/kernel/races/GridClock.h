// A vector clock over all threads of a grid.
//
// There may be a billion threads, so it is a tree: groups of blocks, blocks, warps, lanes. A node's
// time holds for all threads below it, which makes "all of that block, up to its last barrier" one
// entry. Trees never change and share their branches, and a join skips those that both sides share.
// So when each of n blocks passes on what it has learnt, that costs n log n and not n squared.
#pragma once

#include <cstdint>
#include <memory>

namespace softwarp::check {

class GridClock {
public:
  struct Place {
    uint64_t block;
    unsigned warp, lane;
  };
  enum class Extent { Lane, Warp, Block };

  /// The height of the trees for a grid. Clocks that meet must have the same.
  static unsigned heightFor(uint64_t blocks);

  GridClock() = default;
  /// Knows what the threads around `place` did before `time`.
  GridClock(unsigned height, Place place, Extent extent, uint32_t time);

  explicit operator bool() const { return root != nullptr; }
  /// It knows what the thread did before this.
  uint32_t timeOf(unsigned height, Place place) const;
  void join(const GridClock &other) {
    if (other.root && other.root != root)
      root = joined(root, other.root, 0);
  }

  /// How many nodes the calling thread's joins have compared since it last asked.
  static uint64_t takeEffort();

private:
  struct Node;
  using Tree = std::shared_ptr<const Node>;

  static Tree joined(const Tree &a, const Tree &b, uint32_t above);

  Tree root;
};

} // namespace softwarp::check
