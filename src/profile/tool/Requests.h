// What one warp's access costs, from its lanes' addresses alone. Each address is aligned to the
// access's size, a power of two up to 16 bytes, and those of idle lanes mean nothing.
#pragma once

#include "profile/Counters.h"

#include <bit>
#include <span>

namespace softwarp::profile {

using Addresses = std::span<const uint64_t, lanesPerWarp>;

/// Some of the four sectors of a cache line.
struct LinePart {
  uint64_t line;
  uint8_t sectors;
  uint8_t whole; ///< Those of which every byte is touched.
};

inline LinePart sectorAt(uint64_t address) {
  const auto sector = uint8_t(1 << address % lineBytes / sectorBytes);
  return {address / lineBytes, sector, sector};
}

struct Footprint {
  std::span<const LinePart> lines() const { return {parts.data(), count}; }

  std::array<LinePart, lanesPerWarp> parts;
  unsigned count, sectors;
  unsigned elements; ///< Lanes that share an address count once.
};

void measureFootprint(Addresses addresses, uint32_t lanes, unsigned bytes, Footprint &footprint);

/// Each pass over shared memory reaches one word of each bank.
struct Passes {
  unsigned taken, ideal;
};

Passes countBankPasses(Addresses addresses, uint32_t lanes, unsigned bytes, bool loads);

struct Repeats {
  unsigned distinct; ///< Addresses.
  unsigned most;     ///< Lanes at one of them.
};

Repeats countRepeats(Addresses addresses, uint32_t lanes);

/// Whether `shift` added to each of `before` gives `now`, in idle lanes too.
bool isShifted(Addresses now, Addresses before, uint64_t shift);
/// Of the distances from `origin`, in idle lanes too.
uint64_t differingBits(Addresses values, uint64_t origin);
bool areAllEqual(Addresses values, uint32_t lanes);

} // namespace softwarp::profile
