#include "device/memory/VirtualMemory.h"

#include "device/Context.h"
#include "device/HandleTable.h"
#include "device/ipc/SharedFile.h"

#include "llvm/Support/MathExtras.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;

namespace softwarp::device {
namespace {

bool isOnDevice(cudaMemLocation location) { return location.type == cudaMemLocationTypeDevice; }
int accessorOf(cudaMemLocation location) {
  return isOnDevice(location) ? location.id : cudaCpuDeviceId;
}

Error checkGranular(AddressRange range) {
  return require(range.size > 0 &&
                     (uint64_t(range.start) | range.size) % VirtualMemory::granularity == 0,
                 "the size is 0, or it or the address is not a multiple of the granularity");
}

} // namespace

Error checkPhysicalLocation(cudaMemLocation location) {
  TRY(require(location.type >= cudaMemLocationTypeDevice &&
                  location.type <= cudaMemLocationTypeHostNuma,
              "memory cannot be in this kind of location"));
  return isOnDevice(location) ? Device::get(location.id).takeError() : Error::success();
}

Expected<std::shared_ptr<PhysicalMemory>> PhysicalMemory::create(uint64_t bytes,
                                                                 Properties properties, int file) {
  TRY_LET(device, Device::get(std::max(accessorOf(properties.location), 0)));
  std::shared_ptr<PhysicalMemory> physical(new PhysicalMemory{device, properties, bytes});
  if (file < 0 && isOnDevice(properties.location)) {
    TRY(device.memory.charge(device.primary(), bytes));
    physical->charged = bytes;
  }
  physical->file =
      file < 0 ? memfd_create("softwarp", MFD_CLOEXEC) : fcntl(file, F_DUPFD_CLOEXEC, 0);
  if (physical->file < 0 || (file < 0 && ftruncate(physical->file, off_t(bytes)) != 0))
    return systemFailure(cudaErrorMemoryAllocation, "cannot create a file in memory");
  void *pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, physical->file, 0);
  if (pages == MAP_FAILED)
    return systemFailure(cudaErrorMemoryAllocation, "cannot map a file in memory");
  physical->pages = pages;
  madvise(pages, bytes, MADV_DONTFORK); // a forked child must not write to its parent's memory
  if (!properties.exportable)
    close(std::exchange(physical->file, -1));
  return physical;
}

PhysicalMemory::~PhysicalMemory() {
  if (pages)
    munmap(pages, bytes);
  if (file >= 0)
    close(file);
  device.memory.refund(device, charged);
}

Expected<int> PhysicalMemory::exportFile() const {
  TRY(require(file >= 0, "the memory was not created for exporting"));
  const int copy = dup(file);
  if (copy < 0)
    return systemFailure(cudaErrorOperatingSystem, "cannot export memory");
  return copy;
}

VirtualMemory &VirtualMemory::of(Memory &memory) {
  static VirtualMemory instance(memory);
  return instance;
}

Expected<DeviceAddress> VirtualMemory::reserve(uint64_t bytes, uint64_t alignment,
                                               DeviceAddress wanted) {
  TRY(checkGranular({wanted, bytes}));
  TRY(require(alignment == 0 || isPowerOf2_64(alignment), "the alignment is no power of two"));
  TRY_LET(start, memory.reserveAddresses(bytes, std::max(alignment, granularity), wanted));
  const std::lock_guard lock(mutex);
  reservations[start] = bytes;
  return start;
}

Error VirtualMemory::unreserve(AddressRange range) {
  const std::lock_guard lock(mutex);
  const auto found = reservations.find(range.start);
  TRY(require(found != reservations.end() && found->second == range.size,
              "this is not a range that was reserved"));
  TRY_LET(inside, mappingsIn(range));
  TRY(require(inside.empty(), "part of the range is mapped"));
  reservations.erase(found);
  memory.releaseAddresses(range);
  return Error::success();
}

uint64_t VirtualMemory::addReference(const std::shared_ptr<PhysicalMemory> &physical) {
  if (!physical->handle)
    physical->handle = newHandle();
  ++physical->references;
  referenced[physical->handle] = physical;
  return physical->handle;
}

Expected<uint64_t> VirtualMemory::create(uint64_t bytes, PhysicalMemory::Properties properties) {
  TRY(checkGranular({DeviceAddress(), bytes}));
  TRY_LET(physical, PhysicalMemory::create(bytes, properties));
  const std::lock_guard lock(mutex);
  return addReference(physical);
}

Expected<uint64_t> VirtualMemory::import(int file, cudaMemLocation location) {
  struct stat status;
  TRY(require(fstat(file, &status) == 0 && fcntl(file, F_GET_SEALS) >= 0,
              "the descriptor is not one of exported memory"));
  TRY(checkGranular({DeviceAddress(), uint64_t(status.st_size)}));
  TRY_LET(physical, PhysicalMemory::create(status.st_size, {location, true}, file));
  const std::lock_guard lock(mutex);
  return addReference(physical);
}

Expected<std::shared_ptr<PhysicalMemory>> VirtualMemory::find(uint64_t handle) {
  const std::lock_guard lock(mutex);
  const auto found = referenced.find(handle);
  TRY(require(found != referenced.end(), "the handle is null, released or of another kind"));
  return found->second;
}

Expected<uint64_t> VirtualMemory::retain(DeviceAddress mapped) {
  const std::lock_guard lock(mutex);
  TRY_LET(mapping, mappingAt(mapped));
  return addReference(mapping.physical);
}

Error VirtualMemory::release(uint64_t handle) {
  TRY_LET(physical, find(handle));
  const std::lock_guard lock(mutex);
  TRY(require(physical->references > 0, "another thread has released the handle"));
  if (--physical->references == 0)
    referenced.erase(handle);
  return Error::success();
}

/// The range may span reservations that touch.
bool VirtualMemory::isReserved(AddressRange range) const {
  auto next = reservations.upper_bound(range.start);
  if (next == reservations.begin())
    return false;
  DeviceAddress end = std::prev(next)->first + std::prev(next)->second;
  for (; next != reservations.end() && next->first == end; ++next)
    end = end + next->second;
  return end > range.start && end - range.start >= range.size;
}

Expected<VirtualMemory::Mapping &> VirtualMemory::mappingAt(DeviceAddress address) {
  const auto after = mappings.upper_bound(address);
  TRY(require(after != mappings.begin() &&
                  std::prev(after)->second.allocation->range().contains(address),
              "nothing is mapped at this address"));
  return std::prev(after)->second;
}

Expected<iterator_range<VirtualMemory::Mappings::iterator>>
VirtualMemory::mappingsIn(AddressRange range) {
  TRY(checkGranular(range));
  TRY(require(isReserved(range), "the range is not reserved"));
  const DeviceAddress end = range.start + range.size;
  const auto first = mappings.lower_bound(range.start), last = mappings.lower_bound(end);
  for (const auto &[next, edge] : {std::pair(first, range.start), std::pair(last, end)})
    TRY(require(next == mappings.begin() ||
                    !std::prev(next)->second.allocation->range().contains(edge),
                "the range holds only part of a mapping"));
  return make_range(first, last);
}

/// Makes the pages and the other calls agree with the mapping's access. Devices share the pages, so
/// they get the most that any of them has.
Error VirtualMemory::publish(Mapping &mapping, DeviceAddress start) {
  unsigned host = 0, device = 0;
  for (const auto [accessor, flags] : mapping.access)
    (accessor == cudaCpuDeviceId ? host : device) |= flags;
  const PhysicalMemory &physical = *mapping.physical;
  static_assert(cudaMemAccessFlagsProtRead == PROT_READ &&
                cudaMemAccessFlagsProtReadWrite == (PROT_READ | PROT_WRITE));
  if (Error error =
          memory.space.alias({start, physical.bytes}, physical.pages, int(device), int(host)))
    return failLoudly(cudaErrorMemoryAllocation, toString(std::move(error)));
  mapping.allocation = memory.lend({.kind = host ? MemoryKind::Pinned : MemoryKind::Device,
                                    .bytes = physical.bytes,
                                    .context = &physical.device.primary(),
                                    .flags = device,
                                    .origin = Origin::Mapping},
                                   start);
  return Error::success();
}

Error VirtualMemory::map(AddressRange range, uint64_t offset, uint64_t handle) {
  TRY_LET(physical, find(handle));
  const std::lock_guard lock(mutex);
  TRY_LET(inside, mappingsIn(range));
  TRY(require(offset == 0 && range.size == physical->bytes, "a handle is mapped whole",
              cudaErrorNotSupported));
  TRY(require(inside.empty(), "part of the range is mapped already"));
  Mapping mapping{physical};
  TRY(publish(mapping, range.start));
  mappings[range.start] = std::move(mapping);
  return Error::success();
}

Error VirtualMemory::unmap(AddressRange range) {
  const std::lock_guard lock(mutex);
  TRY_LET(inside, mappingsIn(range));
  for (const auto &[start, mapping] : inside)
    memory.retire(*mapping.allocation);
  memory.space.unmap(range);
  mappings.erase(inside.begin(), inside.end());
  return Error::success();
}

Error VirtualMemory::setAccess(AddressRange range, ArrayRef<cudaMemAccessDesc> list) {
  const std::lock_guard lock(mutex);
  TRY_LET(inside, mappingsIn(range));
  uint64_t mapped = 0;
  for (const auto &[start, mapping] : inside) {
    mapped += mapping.physical->bytes;
    for (const auto &[location, flags] : list) {
      TRY(checkPhysicalLocation(location));
      TRY(require(flags <= cudaMemAccessFlagsProtRead || flags == cudaMemAccessFlagsProtReadWrite,
                  "unknown kind of access"));
      TRY(require(isOnDevice(location) || !isOnDevice(mapping.physical->properties.location),
                  "the host cannot reach device memory", cudaErrorNotSupported));
    }
  }
  TRY(require(mapped == range.size, "part of the range is not mapped"));
  for (auto &[start, mapping] : inside) {
    for (const auto &[location, flags] : list)
      mapping.access[accessorOf(location)] = flags;
    TRY(publish(mapping, start));
  }
  return Error::success();
}

Expected<cudaMemAccessFlags> VirtualMemory::access(DeviceAddress address,
                                                   cudaMemLocation location) {
  TRY(checkPhysicalLocation(location));
  const std::lock_guard lock(mutex);
  TRY_LET(mapping, mappingAt(address));
  return mapping.access[accessorOf(location)];
}

} // namespace softwarp::device
