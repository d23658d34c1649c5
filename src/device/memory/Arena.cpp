#include "device/memory/Arena.h"

#include "llvm/Support/MathExtras.h"

namespace softwarp::device {
namespace {

constexpr uint64_t reservationUnit = 32 << 20;
constexpr uint64_t largestShared = Arena::granule / 2;

} // namespace

uint64_t Arena::sizeFor(uint64_t bytes, uint64_t alignment) {
  return llvm::alignTo(bytes, bytes > largestShared || alignment > unit ? granule : unit);
}

Expected<AddressRange> Arena::allocate(uint64_t bytes, uint64_t alignment) {
  bytes = sizeFor(bytes, alignment);
  if (bytes >= granule)
    return map(bytes);
  std::optional<DeviceAddress> start = withinGranules.take(bytes);
  if (!start) {
    TRY_LET(fresh, map(granule));
    withinGranules.give(fresh);
    start = withinGranules.take(bytes);
  }
  return AddressRange{*start, bytes};
}

void Arena::release(AddressRange range) {
  if (range.size < granule) {
    range = withinGranules.give(range);
    if (range.size < granule)
      return;
    withinGranules.withdraw(range);
  }
  space.unmap(range);
  giveAddresses(range);
}

Expected<AddressRange> Arena::map(uint64_t bytes) {
  const std::optional<DeviceAddress> start = takeAddresses(bytes);
  if (!start)
    return fail(cudaErrorMemoryAllocation, "no device addresses are left");
  if (Error error = space.map({*start, bytes}, visibility)) {
    giveAddresses({*start, bytes});
    return failLoudly(cudaErrorMemoryAllocation, toString(std::move(error)));
  }
  return AddressRange{*start, bytes};
}

std::optional<DeviceAddress> Arena::takeAddresses(uint64_t bytes) {
  if (const std::optional<DeviceAddress> start = withinReservations.take(bytes))
    return start;
  const uint64_t size = llvm::alignTo(bytes, reservationUnit);
  const std::optional<DeviceAddress> start = unreserved.take(size);
  if (!start)
    return std::nullopt;
  reservations.emplace(*start, size);
  if (size > bytes)
    withinReservations.give({*start + bytes, size - bytes});
  return start;
}

void Arena::giveAddresses(AddressRange range) {
  withinReservations.give(range);
  // A range can span reservations that touch.
  auto next = std::prev(reservations.upper_bound(range.start));
  while (next != reservations.end() && next->first < range.end()) {
    const auto current = next++;
    if (const AddressRange whole{current->first, current->second};
        withinReservations.takeAt(whole)) {
      unreserved.give(whole);
      reservations.erase(current);
    }
  }
}

} // namespace softwarp::device
