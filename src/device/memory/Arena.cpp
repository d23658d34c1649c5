#include "device/memory/Arena.h"

#include "llvm/Support/MathExtras.h"

namespace softwarp::device {
namespace {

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
  addresses.give(range);
}

Expected<AddressRange> Arena::map(uint64_t bytes) {
  const std::optional<DeviceAddress> start = addresses.take(bytes);
  if (!start)
    return fail(cudaErrorMemoryAllocation, "no device addresses are left");
  if (Error error = space.map({*start, bytes}, visibility)) {
    addresses.give({*start, bytes});
    return failLoudly(cudaErrorMemoryAllocation, toString(std::move(error)));
  }
  return AddressRange{*start, bytes};
}

} // namespace softwarp::device
