// Lays memory out as a GPU does, so that the same mistakes go unnoticed and the same ones fault.
// Small allocations share a granule of 2 MiB, and large ones get whole granules. Granules lie side
// by side in reservations of a multiple of 32 MiB, and those with nothing in them are unmapped.
#pragma once

#include "device/Status.h"
#include "device/memory/FreeList.h"

namespace softwarp::device {

class Arena {
public:
  static constexpr uint64_t unit = 512, granule = 2 << 20;

  /// Arenas in one region share its `unreserved` addresses.
  Arena(engine::AddressSpace &space, FreeList &unreserved, engine::Visibility visibility)
      : space(space), unreserved(unreserved), visibility(visibility) {}

  /// The length of the range that such an allocation gets.
  static uint64_t sizeFor(uint64_t bytes, uint64_t alignment);
  /// `alignment` is at most a granule.
  Expected<AddressRange> allocate(uint64_t bytes, uint64_t alignment);
  void release(AddressRange range);

private:
  Expected<AddressRange> map(uint64_t bytes);
  std::optional<DeviceAddress> takeAddresses(uint64_t bytes);
  void giveAddresses(AddressRange range);

  engine::AddressSpace &space;
  FreeList &unreserved;
  engine::Visibility visibility;
  std::map<DeviceAddress, uint64_t> reservations;
  FreeList withinReservations, withinGranules{/*boundary=*/granule};
};

} // namespace softwarp::device
