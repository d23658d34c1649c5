// A set-associative cache of 128-byte lines, whose sectors are valid one by one. It evicts the line
// that was used longest ago. Most of a profile's time can go here, so a look-up has no loop.
#pragma once

#include "profile/Counters.h"

#include <algorithm>
#include <bit>
#include <vector>

namespace softwarp::profile {

class Cache {
public:
  /// A bit for each of a line's sectors.
  struct Sectors {
    uint8_t valid, dirty;
  };

  /// Empties the cache, without touching its sets: most launches use few of them.
  void reset(uint64_t bytes) {
    setCount = std::max<uint64_t>(bytes / lineBytes / ways, run);
    sets.resize(std::max<size_t>(setCount, sets.size()));
    ++epoch;
  }

  /// The table is larger than the host's own caches. This asks for the line's set and the next.
  void prefetch(uint64_t line) const {
    const Set *set = &sets[setOf(line)];
    __builtin_prefetch(set);
    __builtin_prefetch(set + 1);
  }

  /// Makes room for the line if it is absent.
  [[gnu::always_inline]] Sectors &use(uint64_t line) {
    Set &set = sets[setOf(line)];
    if (set.epoch != epoch)
      set = {.epoch = epoch};
    const unsigned matches = set.find(uint32_t(line));
    const unsigned way = matches ? std::countr_zero(matches) : set.order >> 28;
    set.promote(way);
    if (!matches) {
      set.lines[way] = uint32_t(line);
      set.sectors[way] = {};
    }
    return set.sectors[way];
  }

private:
  static constexpr unsigned ways = 8, run = 32;

  struct alignas(64) Set {
    /// A bit for each way that holds the line.
    unsigned find(uint32_t line) const {
      using Lines = uint32_t __attribute__((ext_vector_type(ways)));
      using Bits = bool __attribute__((ext_vector_type(ways)));
      const auto held = __builtin_bit_cast(Lines, lines);
      return __builtin_bit_cast(uint8_t, __builtin_convertvector(held == line, Bits));
    }

    void promote(unsigned way) {
      constexpr uint32_t ones = 0x11111111;
      const uint32_t others = order ^ way * ones; // zero in the digit that is `way`
      const unsigned place = std::countr_zero((others - ones) & ~others & 8 * ones) & ~3;
      const uint32_t newer = (1U << place) - 1;
      order = (order & ~newer << 4) | (order & newer) << 4 | way;
    }

    /// Their numbers' low bits, which with the set tell any two lines apart in practice.
    std::array<uint32_t, ways> lines = {};
    std::array<Sectors, ways> sectors = {};
    uint32_t order = 0x76543210; ///< A hexadecimal digit for each way, the latest used lowest.
    uint64_t epoch = 0;          ///< A set of an earlier one is empty.
  };

  /// Hashed as on a GPU, so that no stride fills one set. A run of lines gets neighbouring sets,
  /// which keeps this table friendly to the host's own cache.
  unsigned setOf(uint64_t line) const {
    const uint64_t hash = line / run * 0x9e3779b97f4a7c15 >> 32;
    const unsigned set = (hash * setCount >> 32) + line % run;
    return set < setCount ? set : set - setCount;
  }

  std::vector<Set> sets;
  unsigned setCount = 0;
  uint64_t epoch = 0;
};

} // namespace softwarp::profile
