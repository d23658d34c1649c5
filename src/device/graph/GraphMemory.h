// The memory behind allocation nodes. Its address is fixed when the node is made, so that other
// nodes can name it; launches then only change whether it counts as allocated.
#pragma once

#include "device/memory/Memory.h"
#include "device/stream/Stream.h"

namespace softwarp::device {

class Device;

class GraphBuffer final : public Lender, public std::enable_shared_from_this<GraphBuffer> {
public:
  static Expected<std::shared_ptr<GraphBuffer>> create(Device &device, uint64_t bytes);
  explicit GraphBuffer(Device &device) : device(device) {}
  ~GraphBuffer() override;

  AddressRange range() const { return storage->range(); }

  /// An allocated buffer outlives its graphs.
  Error allocate(Stream &stream);
  bool isAllocated() const;
  Error takeBack(Stream *stream);
  Error takeBack(const AllocationRef &, Stream *stream) override { return takeBack(stream); }

  /// Returns the pages of all the device's buffers that nothing uses.
  static Error trim(Device &device);

  Device &device;
  /// Whether some graph has a node that frees it for good. Guarded by the lock on graphs.
  bool hasFreeNode = false;

private:
  AllocationRef storage;
  std::shared_ptr<GraphBuffer> whileAllocated;
  Marks lastUse;
};

/// `attribute` is a cudaGraphMemAttributeType.
Error getGraphMemoryAttribute(Device &device, int attribute, void *value);
Error setGraphMemoryAttribute(Device &device, int attribute, const void *value);

} // namespace softwarp::device
