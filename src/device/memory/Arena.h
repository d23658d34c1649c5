// Lays memory out as a GPU does, so that the same mistakes go unnoticed and the same ones fault.
// Small allocations share a granule of 2 MiB, and large ones get whole granules. A granule with
// nothing left in it is unmapped.
#pragma once

#include "device/Status.h"
#include "device/memory/Reservations.h"

namespace softwarp::device {

class Arena {
public:
  static constexpr uint64_t unit = 512, granule = 2 << 20;

  Arena(engine::AddressSpace &space, Reservations &addresses, engine::Visibility visibility)
      : space(space), addresses(addresses), visibility(visibility) {}

  /// The length of the range that such an allocation gets.
  static uint64_t sizeFor(uint64_t bytes, uint64_t alignment);
  /// `alignment` is at most a granule.
  Expected<AddressRange> allocate(uint64_t bytes, uint64_t alignment);
  void release(AddressRange range);

private:
  Expected<AddressRange> map(uint64_t bytes);

  engine::AddressSpace &space;
  Reservations &addresses;
  engine::Visibility visibility;
  FreeList withinGranules{/*boundary=*/granule};
};

} // namespace softwarp::device
