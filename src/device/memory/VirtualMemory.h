// Addresses and memory as separate things, which the program maps onto each other itself.
#pragma once

#include "device/memory/Memory.h"

namespace softwarp::device {

class Device;

/// Memory without a device address. It is a file in memory, so any number of mappings, and other
/// processes, can share its pages.
class PhysicalMemory {
public:
  struct Properties {
    cudaMemLocation location;
    bool exportable;
    bool compressible = false; ///< Only remembered, as no program can see compression.
  };

  /// With a `file`, which stays the caller's, the memory is that of another handle.
  static Expected<std::shared_ptr<PhysicalMemory>> create(uint64_t bytes, Properties properties,
                                                          int file = -1);
  ~PhysicalMemory();

  /// A new descriptor for the file.
  Expected<int> exportFile() const;

  Device &device;
  const Properties properties;
  uint64_t bytes = 0, charged = 0;
  void *pages = nullptr;
  int file = -1; ///< Only kept if it is exportable: processes may have few.
  uint64_t handle = 0, references = 0;
};

class VirtualMemory {
public:
  static constexpr uint64_t granularity = Arena::granule;

  explicit VirtualMemory(Memory &memory) : memory(memory) {}
  static VirtualMemory &of(Memory &memory);

  /// A `wanted` address that is not free is only a hint.
  Expected<DeviceAddress> reserve(uint64_t bytes, uint64_t alignment, DeviceAddress wanted);
  Error unreserve(AddressRange range);

  // A handle lasts while the program has references to it; its memory, while it is mapped too.
  Expected<uint64_t> create(uint64_t bytes, PhysicalMemory::Properties properties);
  Expected<uint64_t> import(int file, cudaMemLocation location);
  Expected<std::shared_ptr<PhysicalMemory>> find(uint64_t handle);
  Expected<uint64_t> retain(DeviceAddress mapped);
  Error release(uint64_t handle);

  /// Nothing has access to a new mapping.
  Error map(AddressRange range, uint64_t offset, uint64_t handle);
  Error unmap(AddressRange range);
  Error setAccess(AddressRange range, llvm::ArrayRef<cudaMemAccessDesc> list);
  Expected<cudaMemAccessFlags> access(DeviceAddress address, cudaMemLocation location);

private:
  struct Mapping {
    std::shared_ptr<PhysicalMemory> physical;
    AllocationRef allocation;
    std::map<int, cudaMemAccessFlags> access; ///< By device, or cudaCpuDeviceId.
  };
  using Mappings = std::map<DeviceAddress, Mapping>;

  uint64_t addReference(const std::shared_ptr<PhysicalMemory> &physical);
  bool isReserved(AddressRange range) const;
  Expected<Mapping &> mappingAt(DeviceAddress address);
  /// Fails if the range cuts through a mapping.
  Expected<llvm::iterator_range<Mappings::iterator>> mappingsIn(AddressRange range);
  Error publish(Mapping &mapping, DeviceAddress start);

  Memory &memory;
  std::mutex mutex;
  std::map<DeviceAddress, uint64_t> reservations;
  std::map<uint64_t, std::shared_ptr<PhysicalMemory>> referenced;
  Mappings mappings;
};

Error checkPhysicalLocation(cudaMemLocation location);

} // namespace softwarp::device
