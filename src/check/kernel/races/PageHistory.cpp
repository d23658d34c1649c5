#include "check/kernel/races/PageHistory.h"

#include "check/Collector.h"

#include <mutex>
#include <vector>

namespace softwarp::check {
namespace {

size_t wordsOf(unsigned shift) { return 2 * ((pageBytes >> shift) + PageHistory::padding); }

/// Arrays go from launch to launch, since fresh pages would cost more than all the checking.
class Spares {
public:
  static uint32_t *take(unsigned shift) {
    const std::lock_guard lock(mutex);
    return byShift[shift].empty() ? new uint32_t[wordsOf(shift)] : byShift[shift].pop_back_val();
  }

  static void give(unsigned shift, uint32_t *array) {
    if (!array)
      return;
    const std::lock_guard lock(mutex);
    byShift[shift].push_back(array);
  }

private:
  static inline std::mutex mutex;
  static inline std::array<llvm::SmallVector<uint32_t *, 0>, 4> byShift;
};

} // namespace

bool HistoryBudget::take(int64_t bytes) {
  if (left.load(std::memory_order_relaxed) < bytes) {
    reportLimit(
        "a launch's history of accesses outgrew 7 times the memory that it touched, so some "
        "of that memory was not checked for races");
    return false;
  }
  left -= bytes;
  return true;
}

PageHistory::~PageHistory() {
  for (uint32_t *array : slots)
    Spares::give(shift, array);
}

uint32_t *PageHistory::allocate(unsigned shift, HistoryBudget &budget) {
  if (!budget.take(wordsOf(shift) * sizeof(uint32_t)))
    return nullptr;
  uint32_t *array = Spares::take(shift);
  std::fill_n(array, pageBytes >> shift, 0);
  return array;
}

void PageHistory::splitCells(unsigned wanted, HistoryBudget &budget) {
  for (uint32_t *&array : slots) {
    if (!array)
      continue;
    uint32_t *finer = allocate(wanted, budget);
    for (size_t half = 0; finer && half < 2; ++half)
      for (size_t i = 0; i < pageBytes >> wanted; ++i)
        finer[half * wordsOf(wanted) / 2 + i] =
            array[half * wordsOf(shift) / 2 + (i >> (shift - wanted))];
    Spares::give(shift, std::exchange(array, finer));
  }
  shift = wanted;
}

void PageHistory::forget(uint32_t offset, uint32_t bytes) {
  for (uint32_t *array : slots)
    if (array)
      std::fill(array + (offset >> shift), array + ((offset + bytes - 1) >> shift) + 1, 0);
  if (awaitedBytes) {
    awaitedCopies.reset();
    awaitedBytes = 0;
  }
}

} // namespace softwarp::check
