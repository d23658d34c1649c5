// Cooperative groups: the ways to split a group.
#ifndef SOFTWARP_GROUPS_PARTITION_H
#define SOFTWARP_GROUPS_PARTITION_H

#include "groups_tiles.h"

namespace cooperative_groups {
namespace details {

__SOFTWARP_INTRINSIC coalesced_group coalesced(unsigned lanes, Place where) {
  return Access::make<coalesced_group>(lanes, where);
}

template <class Layout> __SOFTWARP_INTRINSIC unsigned lanesOf(const LaneGroup<Layout> &group) {
  return Layout::lanes(Access::membership(group));
}

template <class Parent> struct LargestTile {
  static constexpr unsigned size = __is_same(Parent, thread_block) ? 1024 : 0;
};
template <unsigned Size, class Parent> struct LargestTile<thread_block_tile<Size, Parent>> {
  static constexpr unsigned size = Size;
};

// A tile whose size is known only at run time.
__SOFTWARP_INTRINSIC coalesced_group dynamicTile(Membership parent, unsigned size) {
  if (size > 32 || __popc(size) != 1 || parent.kind > Membership::Block)
    __trap();
  const unsigned threads = static_cast<unsigned>(parent.size);
  const Place where{static_cast<unsigned>(parent.rank) / size, (threads + size - 1) / size};
  if (parent.kind == Membership::Lanes)
    return coalesced(__match_any_sync(parent.token, where.rank), where);
  const unsigned present = __softwarp::lesser(size, threads - where.rank * size);
  return coalesced(~0U >> (32 - present) << __softwarp::segmentFirst(size), where);
}

} // namespace details

__SOFTWARP_INTRINSIC coalesced_group coalesced_threads() {
  return details::coalesced(__activemask(), {0, 1});
}

template <unsigned Size, class Parent>
__SOFTWARP_INTRINSIC thread_block_tile<Size, Parent> tiled_partition(const Parent &) {
  static_assert(Size <= details::LargestTile<Parent>::size,
                "a tile is a part of a block, or of a tile that is no smaller");
  return details::Access::make<thread_block_tile<Size, Parent>>();
}

__SOFTWARP_INTRINSIC thread_block_tile<1> this_thread() {
  return tiled_partition<1>(this_thread_block());
}

__SOFTWARP_INTRINSIC thread_group tiled_partition(const thread_group &parent, unsigned size) {
  return details::dynamicTile(details::Access::membership(parent), size);
}
__SOFTWARP_INTRINSIC coalesced_group tiled_partition(const coalesced_group &parent, unsigned size) {
  const coalesced_group tile = details::dynamicTile(details::Access::membership(parent), size);
  // As on the GPU, a group that fits in one tile keeps its own place.
  return parent.size() <= size ? parent : tile;
}

template <class Layout, class Label>
__SOFTWARP_INTRINSIC coalesced_group labeled_partition(const details::LaneGroup<Layout> &parent,
                                                       Label label) {
  const unsigned lanes = details::lanesOf(parent);
  const unsigned peers = __match_any_sync(lanes, (unsigned long long)label);
  const unsigned leader = __ffs(peers) - 1;
  const unsigned leaders = __ballot_sync(lanes, __softwarp::lane() == leader);
  const unsigned rank = __popc(leaders & ((1U << leader) - 1)), count = __popc(leaders);
  return details::coalesced(peers, {rank, count});
}

template <class Layout>
__SOFTWARP_INTRINSIC coalesced_group binary_partition(const details::LaneGroup<Layout> &parent,
                                                      bool predicate) {
  const unsigned lanes = details::lanesOf(parent);
  const unsigned chosen = __ballot_sync(lanes, predicate);
  const unsigned peers = predicate ? chosen : lanes & ~chosen;
  return details::coalesced(peers,
                            peers == lanes ? details::Place{0, 1} : details::Place{predicate, 2});
}

// A call may name the tile's size.
template <unsigned Size, class Parent>
__SOFTWARP_INTRINSIC coalesced_group binary_partition(const thread_block_tile<Size, Parent> &tile,
                                                      bool predicate) {
  return binary_partition<details::Segment<Size>>(tile, predicate);
}

} // namespace cooperative_groups

#endif
