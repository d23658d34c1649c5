// The device memory of one resident block: its parameters, shared memory and locals.
#pragma once

#include "engine/AddressSpace.h"

#include <memory>
#include <vector>

namespace softwarp::engine {

class BlockMemory {
public:
  /// For the blocks of one cluster. Empty when the address space or the host has no room for them.
  static std::vector<std::unique_ptr<BlockMemory>> create(unsigned count);

  DeviceAddress parameters() const;

  /// Shared memory of this size. It ends close to unmapped pages, so an overrun faults.
  DeviceAddress shared(uint64_t bytes) const;

  /// Local memory of at least this size, if there is room.
  std::optional<DeviceAddress> local(uint64_t bytes);

private:
  BlockMemory(AddressSpace &space, unsigned slot) : space(space), slot(slot) {}

  AddressRange parameterWindow() const;
  AddressRange sharedWindow() const;

  AddressSpace &space;
  unsigned slot;
  AddressRange localWindow{};
};

} // namespace softwarp::engine
