// A GPU reserves addresses in multiples of 32 MiB, and packs its mappings into those. So an overrun
// reaches a neighbour where there is one, and faults in what is left at a reservation's end.
#pragma once

#include "device/memory/FreeList.h"

namespace softwarp::device {

class Reservations {
public:
  explicit Reservations(FreeList &unreserved) : unreserved(unreserved) {}

  std::optional<DeviceAddress> take(uint64_t bytes);
  void give(AddressRange range);

private:
  FreeList &unreserved;
  FreeList unused;
  std::map<DeviceAddress, uint64_t> sizes;
};

} // namespace softwarp::device
