#include "device/graph/GraphMemory.h"

#include "device/Device.h"
#include "device/Observer.h"
#include "device/memory/Pool.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace softwarp::device {
namespace {

/// A device's buffers that have been launched since they were last trimmed.
struct Footprint {
  uint64_t reported() const { return alignTo(bytes, Pool::chunkUnit); }

  std::set<GraphBuffer *> buffers;
  uint64_t bytes = 0, usedHigh = 0, reservedHigh = 0;
};

/// Guards the footprints, and the state of every buffer.
std::mutex mutex;

Footprint &footprintOf(const Device &device) {
  static std::map<int, Footprint> all;
  return all[device.ordinal];
}

} // namespace

Expected<std::shared_ptr<GraphBuffer>> GraphBuffer::create(Device &device, uint64_t bytes) {
  auto buffer = std::make_shared<GraphBuffer>(device);
  TRY(device.memory
          .allocate({.kind = MemoryKind::Device,
                     .bytes = bytes,
                     .context = &device.primary(),
                     .origin = Origin::Graph,
                     .lender = buffer})
          .moveInto(buffer->storage));
  return buffer;
}

GraphBuffer::~GraphBuffer() {
  if (!storage)
    return;
  device.memory.retire(*storage);
  const std::lock_guard lock(mutex);
  if (Footprint &footprint = footprintOf(device); footprint.buffers.erase(this))
    footprint.bytes -= storage->bytes;
}

Error GraphBuffer::allocate(Stream &stream) {
  TRY(announce(stream, activity::Allocate{*storage}));
  const std::lock_guard lock(mutex);
  whileAllocated = shared_from_this();
  Footprint &footprint = footprintOf(device);
  if (footprint.buffers.insert(this).second)
    footprint.bytes += storage->bytes;
  footprint.usedHigh = std::max(footprint.usedHigh, footprint.reported());
  footprint.reservedHigh = std::max(footprint.reservedHigh, footprint.reported());
  return Error::success();
}

bool GraphBuffer::isAllocated() const {
  const std::lock_guard lock(mutex);
  return whileAllocated != nullptr;
}

Error GraphBuffer::takeBack(Stream *stream) {
  std::shared_ptr<GraphBuffer> self;
  {
    const std::lock_guard lock(mutex);
    self = std::move(whileAllocated);
    TRY(require(self != nullptr, "the graph's allocation is not live"));
    lastUse = stream ? stream->prerequisites() : Marks();
  }
  if (!stream) {
    if (observer)
      observer->retired(*storage);
    return Error::success();
  }
  TRY(announce(*stream, activity::Free{*storage}));
  return stream->keepAlive(storage);
}

Error GraphBuffer::trim(Device &device) {
  const std::lock_guard lock(mutex);
  Footprint &footprint = footprintOf(device);
  std::erase_if(footprint.buffers, [&](const GraphBuffer *buffer) {
    if (buffer->whileAllocated || !allReached(buffer->lastUse))
      return false;
    device.memory.space.discard(buffer->range());
    footprint.bytes -= buffer->range().size;
    return true;
  });
  return Error::success();
}

Error getGraphMemoryAttribute(Device &device, int attribute, void *value) {
  TRY(require(unsigned(attribute) <= cudaGraphMemAttrReservedMemHigh, "unknown attribute"));
  const std::lock_guard lock(mutex);
  const Footprint &footprint = footprintOf(device);
  return store(static_cast<uint64_t *>(value),
               attribute == cudaGraphMemAttrUsedMemHigh       ? footprint.usedHigh
               : attribute == cudaGraphMemAttrReservedMemHigh ? footprint.reservedHigh
                                                              : footprint.reported());
}

Error setGraphMemoryAttribute(Device &device, int attribute, const void *value) {
  const bool used = attribute == cudaGraphMemAttrUsedMemHigh;
  TRY(require((used || attribute == cudaGraphMemAttrReservedMemHigh) && value &&
                  *static_cast<const uint64_t *>(value) == 0,
              "only a high-water mark can be set, and only to 0"));
  const std::lock_guard lock(mutex);
  Footprint &footprint = footprintOf(device);
  (used ? footprint.usedHigh : footprint.reservedHigh) = footprint.reported();
  return Error::success();
}

} // namespace softwarp::device
