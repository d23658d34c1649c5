// The common case of the race check, for several cells at a time: all that came before is behind
// the access by a barrier or by program order. This is the checker's inner loop.
//
// It is inlined into code for AVX2 and for older CPUs, which would pass vectors differently. So
// vectors go between its functions only by reference.
#pragma once

#include "check/kernel/races/PageHistory.h"

#include <cstring>

namespace softwarp::check {

struct StampValues {
  uint32_t first, cells;
  uint32_t who, laneShift, when; ///< A lane has `1 << laneShift` cells.
  uint32_t blockThreads, blockBound, writesBound, readsBound;
};

/// Accesses to neighbouring cells, in the form that the history has, taken `width` at a time.
template <unsigned width> struct Stamps : StampValues {
  /// Adds the accesses to the history. False, with nothing changed, unless it is the common case.
  /// If they are `strong`, they must race with no other strong ones.
  [[gnu::always_inline]] bool record(PageHistory &history, bool writes, bool strong,
                                     HistoryBudget &budget) const {
    using enum PageHistory::Slot;
    if (!followAll(history, Write) ||
        (writes && !(followAll(history, Read) && followAll(history, OtherRead))))
      return false;
    if (!strong && history[StrongWrite] &&
        !(followAll(history, StrongWrite) && followAll(history, OtherStrongWrite)))
      return false;
    if (writes && !strong)
      writeTo(history.need(Write, budget));
    else
      keepInPair(history, writes ? StrongWrite : Read, budget);
    return true;
  }

private:
  using Words = uint32_t __attribute__((ext_vector_type(width)));
  using Bits = bool __attribute__((ext_vector_type(width)));

  /// Whether the slot has nothing for these cells that is not behind their access.
  [[gnu::always_inline]] bool followAll(const PageHistory &history, PageHistory::Slot slot) const {
    const PageHistory::Records earlier = history[slot];
    if (!earlier)
      return true;
    Words open{};
    for (uint32_t i = 0; i < cells; i += width)
      open |= Group(*this, earlier, slot, i).isUnordered;
    return !__builtin_reduce_or(__builtin_convertvector(open != 0, Bits));
  }

  [[gnu::always_inline]] void writeTo(PageHistory::Records records) const {
    for (uint32_t i = 0; records && i < cells; i += width) {
      Group group(*this, records, PageHistory::Write, i);
      group.replace(group.isPresent, when);
    }
  }

  /// Puts each into the better of the two slots that start at `slot`: see PageHistory.h.
  [[gnu::always_inline]] void keepInPair(PageHistory &history, PageHistory::Slot slot,
                                         HistoryBudget &budget) const {
    if (followAll(history, slot))
      return writeTo(history.need(slot, budget));
    const PageHistory::Records other = history.need(PageHistory::Slot(slot + 1), budget);
    for (uint32_t i = 0; other && i < cells; i += width) {
      Group a(*this, history[slot], slot, i), b(*this, other, slot, i);
      const auto isFurther = Words((a.who ^ a.ownWho) > (a.who ^ b.who));
      b.replace(a.isUnordered & (isFurther | ~b.isUnordered), when);
      a.replace(a.isPresent & ~a.isUnordered, when);
    }
  }

  /// What one slot has for some cells, and how that stands to the access.
  struct Group {
    [[gnu::always_inline]] Group(const Stamps &own, PageHistory::Records records,
                                 PageHistory::Slot slot, uint32_t start)
        : at{records.when + own.first + start, records.who + own.first + start} {
      std::memcpy(&who, at.who, sizeof who);
      std::memcpy(&when, at.when, sizeof when);
      Words cell;
      for (unsigned i = 0; i < width; ++i)
        cell[i] = i;
      cell += start;
      isPresent = Words(cell < own.cells);
      ownWho = own.who + (cell >> own.laneShift);
      const Words distance = who ^ ownWho;
      const uint32_t warpBound = PageHistory::holdsWrites(slot) ? own.writesBound : own.readsBound;
      const auto isBehind = (when == 0) | (distance == 0) |
                            (((distance & -own.blockThreads) == 0) & (when < own.blockBound)) |
                            (((distance & -32U) == 0) & (when < warpBound));
      isUnordered = isPresent & ~Words(isBehind);
    }

    [[gnu::always_inline]] void replace(const Words &chosen, uint32_t ownWhen) {
      const Words newWho = (ownWho & chosen) | (who & ~chosen),
                  newWhen = (ownWhen & chosen) | (when & ~chosen);
      std::memcpy(at.who, &newWho, sizeof newWho);
      std::memcpy(at.when, &newWhen, sizeof newWhen);
    }

    PageHistory::Records at;
    Words who, when, ownWho, isPresent, isUnordered;
  };
};

} // namespace softwarp::check
