// The accesses to a page that a later one could race with.
//
// A page is cut into cells as large as its smallest access so far. Each cell remembers its last
// plain write, two reads and two strong writes. Of accesses that are in no order, it keeps the two
// whose threads are furthest apart: in different blocks if it can, or else in different warps.
// Whoever races with a third then races with one of those too, as long as order comes from
// barriers.
#pragma once

#include "check/kernel/Definedness.h"

#include <array>
#include <memory>

namespace softwarp::check {

/// Keeps a launch's history within seven times the memory that it touches, and a fixed allowance.
class HistoryBudget {
public:
  void addPage() { left += 7 * pageBytes; }
  bool take(int64_t bytes);

private:
  std::atomic<int64_t> left = 64 << 20;
};

class PageHistory {
public:
  enum Slot { Write, Read, OtherRead, StrongWrite, OtherStrongWrite, slotCount };
  static constexpr bool holdsWrites(Slot slot) { return slot != Read && slot != OtherRead; }

  /// Vector code may read and rewrite this many words past the last cell.
  static constexpr unsigned padding = 8;

  /// By cell. `when` is zero for none, and otherwise a time above a site.
  struct Records {
    explicit operator bool() const { return when != nullptr; }

    uint32_t *when, *who;
  };

  ~PageHistory();

  unsigned cellShift() const { return shift; }
  Records operator[](Slot slot) const {
    return {slots[slot], slots[slot] + (slots[slot] ? (pageBytes >> shift) + padding : 0)};
  }

  /// Makes the cells small enough for an access at a multiple of `1 << wanted`.
  void refine(unsigned wanted, HistoryBudget &budget) {
    if (wanted < shift) [[unlikely]]
      splitCells(wanted, budget);
  }
  /// The slot's accesses, which are none only if the budget has no room for them.
  Records need(Slot slot, HistoryBudget &budget) {
    if (!slots[slot]) [[unlikely]]
      slots[slot] = allocate(shift, budget);
    return (*this)[slot];
  }
  void forget(uint32_t offset, uint32_t bytes);

  /// Held around any use, unless the page is shared memory, which has one worker.
  std::atomic<bool> isLocked = false;

  /// Whether some strong access here could race with another: it is volatile, or of a narrow scope.
  bool hasDoubtfulStrong = false;

  /// For each byte that an asynchronous copy is still to write, the copy's site plus one.
  std::unique_ptr<std::array<uint32_t, pageBytes>> awaitedCopies;
  uint32_t awaitedBytes = 0;

private:
  static uint32_t *allocate(unsigned shift, HistoryBudget &budget);
  void splitCells(unsigned wanted, HistoryBudget &budget);

  unsigned shift = 3;
  std::array<uint32_t *, slotCount> slots{};
};

} // namespace softwarp::check
