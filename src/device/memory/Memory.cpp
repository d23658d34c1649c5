#include "device/memory/Memory.h"

#include "device/Context.h"
#include "device/Observer.h"
#include "device/memory/Advice.h"
#include "engine/Launch.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace softwarp::device {

using engine::Region;
using engine::Visibility;

Expected<Memory &> Memory::get() {
  TRY_LET(profile, Profile::chosen());
  Expected<engine::AddressSpace &> space = engine::AddressSpace::get();
  if (!space)
    return failLoudly(cudaErrorMemoryAllocation, toString(space.takeError()));
  static Memory memory = [&] {
    engine::installFaultHandlers();
    return Memory(*space, profile.emulatedMemory());
  }();
  return memory;
}

Memory::Memory(engine::AddressSpace &space, uint64_t capacity)
    : space(space), total(std::min(capacity, space.region(Region::Global).size / 2)),
      deviceOnly(space, ofProgram, Visibility::DeviceOnly),
      pinned(space, ofProgram, Visibility::HostAndDevice),
      managed(space, ofManaged, Visibility::HostAndDevice),
      constant(space, ofConstants, Visibility::DeviceOnly),
      implicit(space, ofImplicit, Visibility::DeviceOnly) {
  globalAddresses.give(space.region(Region::Global));
  constantAddresses.give(space.region(Region::Constant));
}

Arena &Memory::arenaFor(const Request &request) {
  if (request.kind != MemoryKind::Device)
    return request.kind == MemoryKind::Constant  ? constant
           : request.kind == MemoryKind::Managed ? managed
                                                 : pinned;
  // What is made on first use must not fill the gap in which an overrun faults on a GPU.
  return request.origin == Origin::Program ? deviceOnly : implicit;
}

Error Memory::checkRoomFor(const Request &request) const {
  // Memory that the host can reach is not the device's to run out of.
  const uint64_t room = request.kind == MemoryKind::Device ? available(request.context->device)
                                                           : space.region(Region::Global).size / 2;
  if (request.bytes <= room && request.alignment <= Arena::granule)
    return Error::success();
  if (request.kind != MemoryKind::Device)
    return fail(cudaErrorMemoryAllocation, "cannot allocate " + Twine(request.bytes) + " bytes");
  return failLoudly(cudaErrorMemoryAllocation, "the device's " + Twine(total >> 20) +
                                                   " MiB of memory are not enough; --memory or "
                                                   "SOFTWARP_MEMORY sets the size");
}

AllocationRef Memory::record(Allocation allocation, std::function<void()> atRelease) {
  allocation.id = nextId++;
  const AllocationRef made(new Allocation(std::move(allocation)),
                           [this, atRelease = std::move(atRelease)](const Allocation *old) mutable {
                             if (observer) {
                               const std::lock_guard lock(mutex);
                               observer->released(*old);
                             }
                             delete old;
                             std::exchange(atRelease, nullptr)();
                           });
  if (observer)
    observer->allocated(*made);
  return live[made->start] = made;
}

Expected<AllocationRef> Memory::allocate(const Request &request) {
  const std::lock_guard lock(mutex);
  TRY(checkRoomFor(request));
  const uint64_t bytes = std::max<uint64_t>(request.bytes, 1);
  const uint64_t redZone = observer ? observer->redZone(request) : 0;
  // A pool would take chunks that touch for one.
  const uint64_t gap =
      request.origin == Origin::Chunk && bytes >= Arena::granule ? Arena::granule : 0;
  Arena &arena = arenaFor(request);
  TRY_LET(range, arena.allocate(bytes + redZone + gap, request.alignment));
  if (gap)
    space.unmap({range.start + (range.size - gap), gap});
  uint64_t &usage = used[request.context ? request.context->device.index : 0];
  const uint64_t charged =
      request.kind == MemoryKind::Device ? Arena::sizeFor(bytes, request.alignment) : 0;
  usage += charged;
  return record({request, range.start, space.bytesAt(range.start), 0,
                 request.kind == MemoryKind::Managed ? std::make_shared<Advice>() : nullptr},
                [this, &usage, &arena, charged, range] {
                  const std::lock_guard lock(mutex);
                  usage -= charged;
                  release(arena, range);
                });
}

void Memory::release(Arena &arena, AddressRange range) {
  if (const size_t limit = observer ? observer->quarantine() : 0) {
    space.discard(range);
    quarantined.emplace_back(&arena, range);
    quarantinedBytes += range.size;
    while (quarantined.size() > limit || quarantinedBytes > space.region(Region::Global).size / 4) {
      const auto [oldArena, oldRange] = quarantined.front();
      quarantined.pop_front();
      quarantinedBytes -= oldRange.size;
      oldArena->release(oldRange);
    }
  } else {
    arena.release(range);
  }
}

Error Memory::adopt(DeviceAddress start, const Request &request) {
  anyRegistered = true;
  const DeviceAddress end = start + request.bytes;
  TRY(require(start != DeviceAddress() && end > start, "the range is null, empty or too long"));
  TRY(require(!space.front().contains(start), "CUDA allocated this memory"));
  const std::lock_guard lock(mutex);
  const auto next = live.lower_bound(start);
  TRY(require(!find(start) && (next == live.end() || next->first >= end),
              "part of the range is registered already", cudaErrorHostMemoryAlreadyRegistered));
  record({request, start, static_cast<std::byte *>(toPointer(start))}, [] {});
  return Error::success();
}

AllocationRef Memory::lend(const Request &request, DeviceAddress start,
                           std::shared_ptr<const void> backing) {
  const std::lock_guard lock(mutex);
  return record({request, start, space.bytesAt(start)}, [backing = std::move(backing)] {});
}

Expected<DeviceAddress> Memory::reserveAddresses(uint64_t bytes, uint64_t alignment,
                                                 DeviceAddress wanted) {
  const std::lock_guard lock(mutex);
  if (uint64_t(wanted) % alignment == 0 && globalAddresses.takeAt({wanted, bytes}))
    return wanted;
  const uint64_t padded = SaturatingAdd(bytes, alignment - Arena::granule);
  const std::optional<DeviceAddress> found = globalAddresses.take(padded);
  TRY(require(found.has_value(), "no device addresses are left", cudaErrorMemoryAllocation));
  globalAddresses.give({*found, padded});
  const auto start = DeviceAddress(alignTo(uint64_t(*found), alignment));
  globalAddresses.takeAt({start, bytes});
  return start;
}

void Memory::releaseAddresses(AddressRange range) {
  const std::lock_guard lock(mutex);
  globalAddresses.give(range);
}

Error Memory::charge(Context &context, uint64_t bytes) {
  const std::lock_guard lock(mutex);
  TRY(checkRoomFor({MemoryKind::Device, bytes, &context}));
  used[context.device.index] += bytes;
  return Error::success();
}

void Memory::refund(const Card &card, uint64_t bytes) {
  const std::lock_guard lock(mutex);
  used[card.index] -= bytes;
}

Error Memory::checkRange(const Allocation &first, AddressRange range, Use use) const {
  const bool mapped = first.origin == Origin::Mapping;
  TRY(require(!mapped || first.flags & unsigned(use), "the device lacks access to the mapping"));
  AllocationRef next;
  for (const Allocation *part = &first; range.size > part->start + part->bytes - range.start;
       part = next.get()) {
    next = mapped ? find(part->start + part->bytes) : nullptr;
    TRY(require(next && next->origin == Origin::Mapping && next->flags & unsigned(use),
                "the range goes past the end of its allocation"));
  }
  return Error::success();
}

bool Memory::retire(const Allocation &allocation) {
  const std::lock_guard lock(mutex);
  const auto found = live.find(allocation.start);
  if (found == live.end() || found->second.get() != &allocation)
    return false;
  if (observer)
    observer->retired(allocation);
  live.erase(found);
  return true;
}

void Memory::retireAllOf(const Context &context) {
  const std::lock_guard lock(mutex);
  std::erase_if(live, [&](const auto &entry) {
    const bool owned = entry.second->context == &context && !entry.second->belongsToDevice();
    if (owned && observer)
      observer->retired(*entry.second);
    return owned;
  });
}

AllocationRef Memory::find(DeviceAddress address) const {
  const std::lock_guard lock(mutex);
  const auto after = live.upper_bound(address);
  if (after == live.begin())
    return nullptr;
  const AllocationRef &candidate = std::prev(after)->second;
  return candidate->range().contains(address) ? candidate : nullptr;
}

uint64_t Memory::available(const Card &card) const {
  const std::lock_guard lock(mutex);
  return total - std::min(used[card.index], total);
}

} // namespace softwarp::device
