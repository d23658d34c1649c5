#include "device/memory/Pool.h"

#include "device/Context.h"
#include "device/Observer.h"
#include "device/graph/Capture.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace softwarp::device {
namespace {

/// A location's type and number, and a type of allocation.
using Home = std::tuple<int, int, int>;

struct Directory {
  std::mutex mutex; ///< Taken before any pool's.
  std::vector<std::weak_ptr<Pool>> all;
  std::map<Home, cudaMemPool_t> defaults, chosen;
};

Directory &directory() {
  static Directory instance;
  return instance;
}

/// Spares programs without pools a lock at each synchronisation.
std::atomic<bool> anyPool;

void forEachPool(function_ref<void(Pool &)> visit) {
  if (!anyPool)
    return;
  const std::lock_guard lock(directory().mutex);
  for (const auto &each : directory().all)
    if (const std::shared_ptr<Pool> pool = each.lock())
      visit(*pool);
}

bool isDevice(cudaMemLocation location) { return location.type == cudaMemLocationTypeDevice; }

std::pair<int, int> keyOf(cudaMemLocation location) {
  return {isDevice(location) ? location.type : cudaMemLocationTypeHost,
          isDevice(location) ? location.id : 0};
}

Expected<Device &> deviceFor(const cudaMemLocation *location, int type) {
  TRY(require(location, "the location is null"));
  TRY(require(type == cudaMemAllocationTypePinned || type == cudaMemAllocationTypeManaged,
              "unknown type of allocation"));
  TRY(require(unsigned(location->type) <= cudaMemLocationTypeHostNuma &&
                  (location->type || type == cudaMemAllocationTypeManaged),
              "a pool cannot be in this kind of location"));
  return Device::get(keyOf(*location).second);
}

Home homeOf(cudaMemLocation location, int type) {
  return {location.type, keyOf(location).second, type};
}

uint64_t blockSize(uint64_t bytes) { return alignTo(bytes, Arena::unit); }

} // namespace

Pool::Pool(Device &device, const cudaMemPoolProps &properties)
    : device(device), properties(properties),
      kind(properties.allocType == cudaMemAllocationTypeManaged ? MemoryKind::Managed
           : isDevice(properties.location)                      ? MemoryKind::Device
                                                                : MemoryKind::Pinned),
      memory(device.memory) {}

std::shared_ptr<Pool> Pool::add(Device &device, const cudaMemPoolProps &properties) {
  auto pool = std::make_shared<Pool>(device, properties);
  pool->handle = handles().pools.add(pool);
  std::erase_if(directory().all, std::mem_fn(&std::weak_ptr<Pool>::expired));
  directory().all.push_back(pool);
  anyPool = true;
  return pool;
}

Error Pool::create(cudaMemPool_t *result, const cudaMemPoolProps *properties) {
  TRY(require(result && properties, "the properties or the pointer for the result are null"));
  TRY(require(!isDevice(properties->location) ||
                  unsigned(properties->location.id) < unsigned(Device::count()),
              "there is no such device"));
  TRY_LET(device, deviceFor(&properties->location, properties->allocType));
  const std::lock_guard lock(directory().mutex);
  return store(result, add(device, *properties)->handle);
}

Error Pool::destroy(cudaMemPool_t handle) {
  const auto isIt = [&](const auto &entry) { return entry.second == handle; };
  const std::lock_guard lock(directory().mutex);
  TRY(require(none_of(directory().defaults, isIt), "a default pool cannot be destroyed"));
  std::erase_if(directory().chosen, isIt);
  return handles().pools.remove(handle);
}

Expected<cudaMemPool_t> Pool::defaultFor(const cudaMemLocation *location, int type) {
  TRY_LET(device, deviceFor(location, type));
  const std::lock_guard lock(directory().mutex);
  cudaMemPool_t &handle = directory().defaults[homeOf(*location, type)];
  if (!handle)
    handle = add(device, {cudaMemAllocationType(type), {}, *location})->handle;
  return handle;
}

Expected<cudaMemPool_t> Pool::currentFor(const cudaMemLocation *location, int type) {
  TRY_LET(fallback, defaultFor(location, type));
  const std::lock_guard lock(directory().mutex);
  const auto found = directory().chosen.find(homeOf(*location, type));
  return found == directory().chosen.end() ? fallback : found->second;
}

Error Pool::makeCurrent(const cudaMemLocation *location, int type, cudaMemPool_t handle) {
  TRY(deviceFor(location, type).takeError());
  const std::lock_guard lock(directory().mutex);
  TRY_LET(pool, handles().pools.find(handle));
  const Home home = homeOf(*location, type);
  TRY(require(home == homeOf(pool->properties.location, pool->properties.allocType),
              "the pool is of another place or type"));
  TRY(require(!pool->isImported, "an imported pool cannot allocate"));
  directory().chosen[home] = handle;
  return Error::success();
}

cudaMemPool_t Pool::handleOf(const Allocation &allocation) {
  return allocation.origin == Origin::Pool ? static_cast<Pool &>(*allocation.lender.lock()).handle
                                           : nullptr;
}

AllocationRef Pool::chunkOf(const Allocation &block) {
  const std::lock_guard lock(mutex);
  return std::prev(chunks.upper_bound(block.start))->second;
}

void Pool::releaseSurplus() {
  forEachPool([](Pool &pool) {
    const std::lock_guard lock(pool.mutex);
    pool.shrink(pool.releaseThreshold);
  });
}

void Pool::releaseAllUnused() {
  forEachPool([](Pool &pool) { cantFail(pool.trimTo(0)); });
}

Error Pool::trimTo(uint64_t bytes) {
  const std::lock_guard lock(mutex);
  shrink(bytes);
  return Error::success();
}

void Pool::reclaim() {
  std::erase_if(freedByStream, [&](const auto &entry) {
    if (!allReached(entry.second.after))
      return false;
    idle.giveAll(entry.second.blocks);
    return true;
  });
}

void Pool::shrink(uint64_t keep) {
  if (reserved.current <= keep)
    return;
  reclaim();
  std::erase_if(chunks, [&](const auto &entry) {
    const AddressRange range = entry.second->range();
    if (reserved.current - range.size < keep || !idle.takeAt(range))
      return false;
    reserved.current -= range.size;
    return true;
  });
}

std::optional<DeviceAddress> Pool::reuse(Stream &stream, uint64_t bytes) {
  reclaim();
  if (const auto own = freedByStream.find(stream.id); own != freedByStream.end())
    if (const std::optional<DeviceAddress> start = own->second.blocks.take(bytes))
      return start;
  return idle.take(bytes);
}

Error Pool::grow(uint64_t bytes) {
  const uint64_t limit =
      properties.maxSize ? std::min(properties.maxSize, memory.capacity()) : memory.capacity();
  const auto room = [&] {
    const uint64_t allowed = alignTo(limit, Arena::granule);
    return std::min(allowed - std::min(allowed, reserved.current),
                    kind == MemoryKind::Device ? memory.available(device) : allowed);
  };
  if (alignTo(bytes, chunkUnit) > room())
    shrink(0);
  const uint64_t size =
      alignTo(bytes, alignTo(bytes, chunkUnit) <= room() ? chunkUnit : Arena::granule);
  TRY(require(!properties.maxSize || size <= room(), "the pool has reached its limit",
              cudaErrorMemoryAllocation));
  TRY_LET(chunk, memory.allocate({kind, size, &device.primary(), 0, Origin::Chunk}));
  memory.retire(*chunk); // programs see only the blocks
  idle.give(chunk->range());
  reserved.add(size);
  chunks[chunk->start] = chunk;
  return Error::success();
}

/// Grows if it can. Otherwise it takes what other streams have freed, which `after` then waits for.
Expected<DeviceAddress> Pool::reuseInOrder(Stream &stream, uint64_t bytes, Marks &after) {
  if (const std::optional<DeviceAddress> start = reuse(stream, bytes))
    return *start;
  Error error = grow(bytes);
  if (!error)
    return *idle.take(bytes);
  Freed merged{std::exchange(idle, {})};
  for (const auto &[id, freed] : std::exchange(freedByStream, {})) {
    merged.blocks.giveAll(freed.blocks);
    merged.after.append(freed.after);
  }
  const std::optional<DeviceAddress> start = merged.blocks.take(bytes);
  after = merged.after;
  freedByStream[0] = std::move(merged); // no stream has this id
  if (!start)
    return error;
  consumeError(std::move(error));
  return *start;
}

Expected<DeviceAddress> Pool::allocate(Stream &stream, uint64_t bytes) {
  TRY(require(!isImported, "an imported pool cannot allocate"));
  if (bytes == 0)
    return DeviceAddress();
  if (stream.capturing) {
    TRY_LET(address, captureAllocation(stream, properties.location, bytes));
    return DeviceAddress(address);
  }
  TRY(checkNotCaptured(stream));
  TRY(checkUnsafeCallAllowed());
  TRY(require(bytes <= PTRDIFF_MAX, "the size overflows", cudaErrorMemoryAllocation));

  Marks after;
  std::unique_lock lock(mutex);
  TRY_LET(start, reuseInOrder(stream, blockSize(bytes), after));
  used.add(bytes);
  using Backing = std::pair<std::shared_ptr<Pool>, AllocationRef>;
  const AllocationRef block = memory.lend(
      {.kind = kind,
       .bytes = bytes,
       .context = &device.primary(),
       .origin = Origin::Pool,
       .lender = weak_from_this()},
      start,
      std::make_shared<Backing>(shared_from_this(), std::prev(chunks.upper_bound(start))->second));
  lock.unlock();
  TRY(stream.waitFor(std::move(after)));
  TRY(announce(stream, activity::Allocate{*block}));
  return start;
}

Error Pool::takeBack(const AllocationRef &block, Stream *stream) {
  TRY(require(memory.retire(*block), "another thread has freed the block"));
  if (stream)
    TRY(announce(*stream, activity::Free{*block}));
  Marks after = stream ? stream->prerequisites() : Marks();
  const AddressRange range{block->start, blockSize(block->bytes)};
  std::unique_lock lock(mutex);
  used.current -= block->bytes;
  if (after.empty()) {
    idle.give(range);
    return Error::success();
  }
  Freed &freed = freedByStream[stream->id];
  freed.blocks.give(range);
  // Threads that share a stream may get here out of order.
  for (const Mark &earlier : freed.after)
    if (!earlier.reached() && none_of(after, [&](const Mark &mark) {
          return mark.stream == earlier.stream && mark.count >= earlier.count;
        }))
      after.push_back(earlier);
  freed.after = std::move(after);
  lock.unlock();
  return stream->keepAlive(block); // the pool may be destroyed before the stream gets there
}

Error Pool::getAttribute(int attribute, void *value) {
  TRY(require(attribute >= cudaMemPoolReuseFollowEventDependencies &&
                  attribute <= cudaMemPoolAttrUsedMemHigh,
              "unknown attribute"));
  const std::lock_guard lock(mutex);
  if (attribute < cudaMemPoolAttrReleaseThreshold)
    return store(static_cast<int *>(value), reusePolicies[attribute - 1]);
  const uint64_t sizes[] = {releaseThreshold, reserved.current, reserved.high, used.current,
                            used.high};
  return store(static_cast<uint64_t *>(value), sizes[attribute - cudaMemPoolAttrReleaseThreshold]);
}

Error Pool::setAttribute(int attribute, const void *value) {
  TRY(require(value, "the value is null"));
  const std::lock_guard lock(mutex);
  switch (attribute) {
  case cudaMemPoolReuseFollowEventDependencies:
  case cudaMemPoolReuseAllowOpportunistic:
  case cudaMemPoolReuseAllowInternalDependencies:
    return store(&reusePolicies[attribute - 1], *static_cast<const int *>(value) != 0);
  case cudaMemPoolAttrReleaseThreshold:
    return store(&releaseThreshold, *static_cast<const uint64_t *>(value));
  case cudaMemPoolAttrReservedMemHigh:
  case cudaMemPoolAttrUsedMemHigh: {
    TRY(require(*static_cast<const uint64_t *>(value) == 0, "a high-water mark is reset with 0"));
    Counter &counter = attribute == cudaMemPoolAttrUsedMemHigh ? used : reserved;
    return store(&counter.high, counter.current);
  }
  default:
    return fail(cudaErrorInvalidValue, "the attribute is unknown or cannot be set");
  }
}

bool Pool::isHome(cudaMemLocation location) const {
  return kind == MemoryKind::Managed || keyOf(location) == keyOf(properties.location);
}

Error Pool::setAccess(const cudaMemAccessDesc *list, size_t count) {
  TRY(require((list || count == 0) && count <= size_t(Device::count()) + 1,
              "the list is null or too long"));
  const std::lock_guard lock(mutex);
  for (const auto &[location, flags] : ArrayRef(list, count)) {
    TRY(deviceFor(&location, cudaMemAllocationTypePinned).takeError());
    const bool full = flags == cudaMemAccessFlagsProtReadWrite;
    TRY(require(full || flags <= cudaMemAccessFlagsProtRead, "unknown kind of access"));
    TRY(require(full || !isHome(location), "a pool's own location always has access",
                cudaErrorInvalidDevice));
    TRY(require(isDevice(location) || isHome(location), "the host cannot reach device memory"));
    peers[keyOf(location)] = flags;
  }
  return Error::success();
}

Expected<cudaMemAccessFlags> Pool::access(const cudaMemLocation *location) {
  TRY(require(!errorToBool(deviceFor(location, cudaMemAllocationTypePinned).takeError()),
              "there is no such location"));
  const std::lock_guard lock(mutex);
  return isHome(*location) ? cudaMemAccessFlagsProtReadWrite : peers[keyOf(*location)];
}

Expected<DeviceAddress> allocateInOrder(Stream &stream, uint64_t bytes) {
  const cudaMemLocation location = deviceLocation(stream.context.device.ordinal);
  TRY_LET(handle, Pool::currentFor(&location, cudaMemAllocationTypePinned));
  return allocateInOrder(stream, bytes, handle);
}

Expected<DeviceAddress> allocateInOrder(Stream &stream, uint64_t bytes, cudaMemPool_t handle) {
  TRY_LET(pool, handles().pools.find(handle));
  return pool->allocate(stream, bytes);
}

} // namespace softwarp::device
