#pragma once

#include "engine/AddressSpace.h"

#include <map>
#include <set>

namespace softwarp::device {

using engine::AddressRange;
using engine::DeviceAddress;

/// Unused address ranges, handed out by best fit. It keeps nothing in the memory itself, which
/// kernels can overwrite. Ranges stay aligned to whatever divides all the sizes.
class FreeList {
public:
  FreeList() = default;
  /// Ranges that meet at a multiple of `boundary` stay apart.
  explicit FreeList(uint64_t boundary) : boundary(boundary) {}

  std::optional<DeviceAddress> take(uint64_t bytes);

  /// False unless all of `range` was free.
  bool takeAt(AddressRange range);

  void giveAll(const FreeList &other);
  /// Returns the free range that `range` has become part of.
  AddressRange give(AddressRange range);

  /// Removes a range that `give` has just returned.
  void withdraw(AddressRange range);

private:
  void insert(AddressRange range);
  bool joinsAt(DeviceAddress seam) const { return !boundary || uint64_t(seam) % boundary != 0; }

  uint64_t boundary = 0;
  std::map<DeviceAddress, uint64_t> byStart;
  std::set<std::pair<uint64_t, DeviceAddress>> bySize;
};

} // namespace softwarp::device
