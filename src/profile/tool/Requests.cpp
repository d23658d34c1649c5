#include "profile/tool/Requests.h"

#include "support/Bits.h"
#include "support/X86.h"

#include <algorithm>

namespace softwarp::profile {
namespace {

/// Numbers up to 32 keys in the order in which they first appear.
class Numbering {
public:
  unsigned of(uint64_t key) {
    unsigned slot = key * 0x9e3779b97f4a7c15 >> 56;
    for (; slots[slot]; slot = (slot + 1) % slots.size())
      if (keys[slots[slot] - 1] == key)
        return slots[slot] - 1;
    keys[count] = key;
    slots[slot] = ++count;
    return count - 1;
  }

  unsigned count = 0;
  std::array<uint64_t, lanesPerWarp> keys;

private:
  std::array<uint8_t, 256> slots = {};
};

/// The most words that these lanes want of one bank.
unsigned deepestBank(Addresses addresses, uint32_t lanes) {
  // A wide element fills neighbouring banks, and is aligned, so its first word stands for it.
  Numbering words;
  forEachBit(lanes, [&](unsigned lane) { words.of(addresses[lane] / bankBytes); });
  std::array<uint8_t, bankCount> depths = {};
  unsigned deepest = 0;
  for (const uint64_t word : std::span(words.keys.data(), words.count))
    deepest = std::max<unsigned>(deepest, ++depths[word % bankCount]);
  return deepest;
}

bool pairsShareAddresses(Addresses addresses, uint32_t lanes, unsigned distance) {
  bool shared = true;
  forEachBit(lanes, [&](unsigned lane) {
    const unsigned other = lane ^ distance;
    shared &= !(lanes >> other & 1) || addresses[other] == addresses[lane];
  });
  return shared;
}

} // namespace

void measureFootprint(Addresses addresses, uint32_t lanes, unsigned bytes, Footprint &footprint) {
  Numbering lines;
  std::array<std::array<uint32_t, lineBytes / sectorBytes>, lanesPerWarp>
      touched; // a bit for a byte
  unsigned elements = 0, sectors = 0, index = 0;
  uint64_t current = UINT64_MAX;
  forEachBit(lanes, [&](unsigned lane) {
    const uint64_t address = addresses[lane];
    if (const unsigned known = lines.count; address / lineBytes != current) {
      index = lines.of(current = address / lineBytes);
      if (index == known) {
        touched[index] = {};
        footprint.parts[index] = {current, 0, 0};
      }
    }
    const unsigned sector = address % lineBytes / sectorBytes;
    const uint32_t before = touched[index][sector];
    const uint32_t after = before | ((1U << bytes) - 1) << address % sectorBytes;
    touched[index][sector] = after;
    elements += after != before;
    sectors += !before;
    footprint.parts[index].sectors |= 1 << sector;
    footprint.parts[index].whole |= (after == ~0U) << sector;
  });
  footprint.count = lines.count;
  footprint.sectors = sectors;
  footprint.elements = elements;
}

// A pass moves at most 128 bytes, so a warp of 8-byte elements goes by halves and one of 16-byte
// elements by quarters. Twice as many lanes load at once if each shares its address with a
// neighbour.
Passes countBankPasses(Addresses addresses, uint32_t lanes, unsigned bytes, bool loads) {
  unsigned together = bankCount * bankBytes / std::max(bytes, bankBytes);
  if (loads && together < lanesPerWarp &&
      (pairsShareAddresses(addresses, lanes, 1) || pairsShareAddresses(addresses, lanes, 2)))
    together *= 2;
  Passes passes = {0, 0};
  for (unsigned first = 0; first < lanesPerWarp; first += together)
    if (const uint32_t group = lanes & ~0U >> (lanesPerWarp - together) << first) {
      passes.taken += deepestBank(addresses, group);
      ++passes.ideal;
    }
  return passes;
}

Repeats countRepeats(Addresses addresses, uint32_t lanes) {
  Numbering places;
  std::array<uint8_t, lanesPerWarp> visits = {};
  unsigned most = 0;
  forEachBit(lanes, [&](unsigned lane) {
    most = std::max<unsigned>(most, ++visits[places.of(addresses[lane])]);
  });
  return {places.count, most};
}

[[SOFTWARP_ANY_VECTORS]] bool isShifted(Addresses now, Addresses before, uint64_t shift) {
  uint64_t differences = 0;
  for (unsigned lane = 0; lane < lanesPerWarp; ++lane)
    differences |= now[lane] - before[lane] - shift;
  return differences == 0;
}

[[SOFTWARP_ANY_VECTORS]] uint64_t differingBits(Addresses values, uint64_t origin) {
  uint64_t bits = 0;
  for (const uint64_t value : values)
    bits |= (value - origin) ^ (values[0] - origin);
  return bits;
}

bool areAllEqual(Addresses values, uint32_t lanes) {
  if (differingBits(values, 0) == 0)
    return true;
  const uint64_t first = values[std::countr_zero(lanes)];
  while (lanes && values[std::countr_zero(lanes)] == first)
    lanes &= lanes - 1;
  return lanes == 0;
}

} // namespace softwarp::profile
