#include "check/kernel/races/GridClock.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace softwarp::check {
namespace {

constexpr unsigned digitBits = 3, fanOut = 1 << digitBits;
/// A lane takes two digits, and so does a warp.
constexpr unsigned digitsPerExtent = 2;

thread_local uint64_t effort;

unsigned digitOf(GridClock::Place place, unsigned level) {
  constexpr unsigned bits = digitBits * digitsPerExtent;
  const uint64_t low = uint64_t(place.warp) << bits | place.lane;
  return (level < 2 * digitsPerExtent ? low >> level * digitBits
                                      : place.block >> (level - 2 * digitsPerExtent) * digitBits) %
         fanOut;
}

} // namespace

struct GridClock::Node {
  uint32_t time = 0;
  uint32_t latest = 0; ///< Of this node and all below it.
  std::array<Tree, fanOut> children;
};

unsigned GridClock::heightFor(uint64_t blocks) {
  return 2 * digitsPerExtent + (std::bit_width(blocks - 1) + digitBits - 1) / digitBits;
}

GridClock::GridClock(unsigned height, Place place, Extent extent, uint32_t time)
    : root(std::make_shared<Node>(Node{time, time})) {
  for (unsigned level = unsigned(extent) * digitsPerExtent; level < height; ++level) {
    Node parent{0, time};
    parent.children[digitOf(place, level)] = std::move(root);
    root = std::make_shared<Node>(std::move(parent));
  }
}

uint32_t GridClock::timeOf(unsigned height, Place place) const {
  uint32_t time = 0;
  for (const Node *node = root.get(); node;
       node = height ? node->children[digitOf(place, --height)].get() : nullptr)
    time = std::max(time, node->time);
  return time;
}

uint64_t GridClock::takeEffort() { return std::exchange(effort, 0); }

/// Gives `a` or `b` itself where it can, which keeps the trees shared.
GridClock::Tree GridClock::joined(const Tree &a, const Tree &b, uint32_t above) {
  if (a == b)
    return a;
  const bool aCounts = a && a->latest > above, bCounts = b && b->latest > above;
  if (!aCounts || !bCounts)
    return aCounts ? a : bCounts ? b : nullptr;
  ++effort;
  Node both{std::max(a->time, b->time), std::max(a->latest, b->latest)};
  for (unsigned i = 0; i < fanOut; ++i)
    both.children[i] = joined(a->children[i], b->children[i], std::max(above, both.time));
  for (const Tree *side : {&b, &a})
    if ((*side)->time == both.time && (*side)->children == both.children)
      return *side;
  return std::make_shared<Node>(std::move(both));
}

} // namespace softwarp::check
