// The orders that --seed gives to blocks, warps and lanes. Without a seed they all count up.
#pragma once

#include <bit>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>

namespace softwarp::engine {

class Shuffle {
public:
  /// Blocks are shuffled among this many neighbours, about as many as an H100 starts at once. A
  /// kernel may wait for earlier blocks than that, as CUB's scans do.
  static constexpr unsigned blockWindow = 256;

  Shuffle() = default;
  /// Each `subject` has its own sequence.
  Shuffle(unsigned seed, uint64_t subject) : state(uint64_t(seed) << 32 ^ subject), active(seed) {}

  /// Fills `order` with the numbers below its size.
  std::span<uint8_t> arrange(std::span<uint8_t> order) {
    std::iota(order.begin(), order.end(), 0);
    for (size_t left = order.size(); active && left > 1; --left)
      std::swap(order[left - 1], order[below(left)]);
    return order;
  }

  /// One of the bits that are set.
  unsigned pick(uint32_t bits) {
    for (unsigned skipped = active ? below(std::popcount(bits)) : 0; skipped; --skipped)
      bits &= bits - 1;
    return std::countr_zero(bits);
  }

  /// The block that runs in the given place, among `count`.
  static uint64_t block(unsigned seed, uint64_t place, uint64_t count) {
    if (!seed)
      return place;
    const uint64_t first = place - place % blockWindow;
    uint8_t order[blockWindow];
    Shuffle(seed, ~first).arrange({order, std::min<uint64_t>(blockWindow, count - first)});
    return first + order[place - first];
  }

private:
  /// SplitMix64, so that a seed means the same with every standard library.
  unsigned below(unsigned bound) {
    uint64_t bits = state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return (bits ^ bits >> 31) % bound;
  }

  uint64_t state = 0;
  bool active = false;
};

} // namespace softwarp::engine
