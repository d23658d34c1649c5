#include "device/memory/Reservations.h"

#include "llvm/Support/MathExtras.h"

namespace softwarp::device {

std::optional<DeviceAddress> Reservations::take(uint64_t bytes) {
  if (const std::optional<DeviceAddress> start = unused.take(bytes))
    return start;
  constexpr uint64_t unit = 32 << 20;
  const uint64_t size = llvm::alignTo(bytes, unit);
  const std::optional<DeviceAddress> start = unreserved.take(size);
  if (!start)
    return std::nullopt;
  sizes.emplace(*start, size);
  if (size > bytes)
    unused.give({*start + bytes, size - bytes});
  return start;
}

void Reservations::give(AddressRange range) {
  unused.give(range);
  // A range can span reservations that touch.
  auto next = std::prev(sizes.upper_bound(range.start));
  while (next != sizes.end() && next->first < range.end()) {
    const auto current = next++;
    if (const AddressRange whole{current->first, current->second}; unused.takeAt(whole)) {
      unreserved.give(whole);
      sizes.erase(current);
    }
  }
}

} // namespace softwarp::device
