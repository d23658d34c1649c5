// Finds data races: two accesses to one byte, at least one of them a write, that are not both
// strong at a scope which has both threads, and neither of which happens before the other.
#pragma once

#include "check/kernel/Pages.h"
#include "check/kernel/races/Ordering.h"
#include "check/kernel/races/Stamps.h"

namespace softwarp::check {

/// For one resident block.
class Races {
public:
  Races(const Scene &scene, Ordering &ordering, HistoryBudget &budget);
  ~Races() { unlock(); } // a write to read-only memory faults with the lock held

  /// Lanes of one warp at one site.
  struct Access {
    uint32_t site;
    AccessTraits does;
    ThreadId firstLane;
    Ordering::Horizon horizon;
    const uint64_t *values; ///< By lane, if it `does.hasValue`.
  };

  /// Whether the history has room for the access's thread and time. If not, the summary says so.
  bool canRecord(const Access &access) const {
    const bool fits = !((access.firstLane | uint64_t(access.horizon.now) << siteBits) >> 32);
    if (!fits) [[unlikely]]
      reportNoRoom(access);
    return fits;
  }
  /// Checks the span against the history, and adds it. The page stays locked until `unlock`.
  /// It takes `width` cells at a time.
  template <unsigned width>
  [[gnu::always_inline]] void record(const Access &access, const Span &span);
  void unlock() {
    if (locked)
      std::exchange(locked, nullptr)->isLocked.store(false, std::memory_order_release);
  }

  void forget(Page &page, uint32_t offset, uint32_t bytes);
  /// An asynchronous copy from `site` is to write these bytes.
  void await(Page &page, uint32_t offset, uint32_t bytes, uint32_t site);
  /// It has, and this gives its site.
  std::optional<uint32_t> land(Page &page, uint32_t offset, uint32_t bytes);

private:
  /// One lane's access to one cell.
  struct CellAccess {
    const Access &access;
    const Span &span;
    unsigned lane;
    uint32_t offset, cell;
  };

  void lock(Page &page) {
    if (locked == &page.history || page.space == __softwarp::Space::Shared)
      return;
    unlock();
    waitFor(page.history);
    locked = &page.history;
  }
  static void waitFor(PageHistory &history);
  static void reportNoRoom(const Access &access);
  template <class Word> static void storeValues(const Access &access, const Span &span);
  void recordSlowly(const Access &access, const Span &span);
  void recordLane(const Access &access, const Span &span, unsigned index);
  bool checkCell(const CellAccess &touch);
  void keep(const CellAccess &touch, PageHistory::Slot first);
  bool conflicts(const CellAccess &touch, uint32_t otherSite, ThreadId other) const;
  void reportRace(const CellAccess &touch, uint32_t otherSite, ThreadId other) const;
  void checkAwaited(const Access &access, const Span &span) const;

  const Scene &scene;
  Ordering &ordering;
  HistoryBudget &budget;
  const unsigned siteBits;
  PageHistory *locked = nullptr;
};

/// Stores ahead of the kernel, so that a racing store finds the value that goes with the history.
template <class Word>
[[gnu::always_inline]] inline void Races::storeValues(const Access &access, const Span &span) {
  const uint64_t *__restrict values = access.values + span.firstLane;
  std::byte *__restrict to = span.page.contents + span.offset;
  const unsigned count = span.bytes == sizeof(Word) ? span.lanes : 0;
  for (unsigned i = 0; i < count; ++i) {
    const Word word = values[i];
    std::memcpy(to + i * sizeof word, &word, sizeof word);
  }
}

template <unsigned width> inline void Races::record(const Access &access, const Span &span) {
  lock(span.page);
  PageHistory &history = span.page.history;
  history.refine(std::countr_zero(span.offset | span.bytes), budget);
  if (history.awaitedBytes) [[unlikely]]
    checkAwaited(access, span);

  const AccessTraits does = access.does;
  const bool isShared = span.page.space == __softwarp::Space::Shared;
  if (does.strong &&
      (history.hasDoubtfulStrong |=
       does.isVolatile || (does.scope < Scope::Device && (!isShared || scene.launch.cluster))))
    return recordSlowly(access, span);
  const unsigned shift = history.cellShift();
  const Ordering::Horizon &horizon = access.horizon;
  StampValues stamps{
      .first = span.offset >> shift,
      .cells = span.length() >> shift,
      .who = uint32_t(access.firstLane + span.firstLane),
      .laneShift = span.lanes > 1 && !span.isBroadcast ? std::countr_zero(span.bytes) - shift : 31,
      .when = horizon.now << siteBits | access.site,
      .blockThreads = 1U << scene.threadBits,
      .blockBound = horizon.block << siteBits,
      .writesBound = horizon.warpWrites << siteBits,
      .readsBound = horizon.warpReads << siteBits};
  // The first and the last lane of a broadcast stand for all.
  for (unsigned rounds = 1 + span.isBroadcast; rounds--; stamps.who += span.lanes - 1)
    if (!Stamps<width>{stamps}.record(history, does.writes, does.strong, budget))
      return recordSlowly(access, span);
  // In shared memory only this warp's other spans can come before the kernel's own store.
  if (does.hasValue && !does.strong && (!isShared || span.lanes < warpSize)) {
    storeValues<uint8_t>(access, span);
    storeValues<uint16_t>(access, span);
    storeValues<uint32_t>(access, span);
    storeValues<uint64_t>(access, span);
  }
}

} // namespace softwarp::check
