// Which bytes of the device's memory hold a defined value. This outlasts launches.
//
// A page that is wholly defined, or was never written, costs nothing. Any other has a byte for each
// of its own, so workers that write neighbouring bytes need no lock.
#pragma once

#include "engine/AddressSpace.h"

#include <array>
#include <atomic>
#include <cstring>

namespace softwarp::check {

inline constexpr uint32_t pageBytes = engine::pageBytes;

/// The number by which a value's cause is known: see Origins.h. Zero is none.
using OriginId = uint16_t;

class DefinedPage {
public:
  /// It lasts as long as the process.
  static DefinedPage &of(engine::DeviceAddress address);

  bool isDefined(uint32_t offset, uint32_t bytes) const {
    if (const std::optional<bool> answer = wholly())
      return *answer;
    if (bytes == 4)
      return std::memcmp(each + offset, allDefined.data(), 4) == 0;
    return bytes == 1 ? each[offset] == Byte::Defined
                      : std::memcmp(each + offset, allDefined.data(), bytes) == 0;
  }
  void define(uint32_t offset, uint32_t bytes) {
    if (!isDefined(offset, bytes))
      fill(offset, bytes, Byte::Defined);
  }
  /// As if they had never been written.
  void forget(uint32_t offset, uint32_t bytes);

  /// A value's shadow, as in passes/observe/CheckSites.h but with an OriginId, within the page.
  uint32_t load(uint32_t offset, uint32_t bytes) const;
  void store(uint32_t offset, uint32_t bytes, uint32_t shadow);

  /// If all of the page is alike, whether it is defined.
  std::optional<bool> wholly() const {
    const Byte state = all.load(std::memory_order_acquire);
    return state == Byte::Computed ? std::nullopt : std::optional(state == Byte::Defined);
  }
  bool mayHoldComputed() const { return origins && !wholly(); }

private:
  enum class Byte : uint8_t { NeverWritten, Defined, Computed };
  static constexpr std::array<Byte, pageBytes> allDefined = [] {
    std::array<Byte, pageBytes> page;
    page.fill(Byte::Defined);
    return page;
  }();

  void fill(uint32_t offset, uint32_t bytes, Byte value);
  Byte *mixed();

  std::atomic<Byte> all = Byte::NeverWritten; ///< `Computed` stands for "see `each`".
  // Once made these stay, as another worker may be looking at them.
  Byte *each = nullptr;
  std::atomic<OriginId *> origins = nullptr; ///< For every four bytes.
};

void setInitialised(engine::AddressRange range, bool initialised);
void copyInitialised(engine::DeviceAddress to, engine::DeviceAddress from, uint64_t bytes);

struct UndefinedByte {
  engine::DeviceAddress at;
  OriginId origin;
};

std::optional<UndefinedByte> findUndefined(engine::AddressRange range, bool onlyComputed);

} // namespace softwarp::check
