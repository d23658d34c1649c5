// Stream-ordered allocation. A pool carves blocks out of large chunks. A block that is freed in a
// stream can be given out again at once to the same stream, whose order keeps the two uses apart,
// and to any other when the stream has got that far. So a host that runs far ahead of the device
// needs no more memory than one that waits.
#pragma once

#include "device/memory/Memory.h"
#include "device/stream/Stream.h"

namespace softwarp::device {

class Device;

class Pool final : public Lender, public std::enable_shared_from_this<Pool> {
public:
  static constexpr uint64_t chunkUnit = 32 << 20;

  static Error create(cudaMemPool_t *result, const cudaMemPoolProps *properties);
  /// Its blocks stay valid until they are freed.
  static Error destroy(cudaMemPool_t handle);
  Pool(Device &device, const cudaMemPoolProps &properties);

  // Each place and type of memory has a default pool, and a current one that is at first the same.
  static Expected<cudaMemPool_t> defaultFor(const cudaMemLocation *location, int type);
  static Expected<cudaMemPool_t> currentFor(const cudaMemLocation *location, int type);
  static Error makeCurrent(const cudaMemLocation *location, int type, cudaMemPool_t handle);

  /// Null unless a pool gave the allocation out.
  static cudaMemPool_t handleOf(const Allocation &allocation);

  /// What a synchronisation does: every pool shrinks to its release threshold.
  static void releaseSurplus();
  /// For when memory has run out.
  static void releaseAllUnused();

  Expected<DeviceAddress> allocate(Stream &stream, uint64_t bytes);
  Error takeBack(const AllocationRef &block, Stream *stream) override;
  Error trimTo(uint64_t bytes);

  /// `attribute` is a cudaMemPoolAttr.
  Error getAttribute(int attribute, void *value);
  Error setAttribute(int attribute, const void *value);
  Error setAccess(const cudaMemAccessDesc *list, size_t count);
  Expected<cudaMemAccessFlags> access(const cudaMemLocation *location);

  AllocationRef chunkOf(const Allocation &block);

  Device &device;
  const cudaMemPoolProps properties;
  const MemoryKind kind;
  cudaMemPool_t handle = nullptr;
  std::shared_ptr<const SharedFile> file; ///< Once it is shared: see ipc/SharedPool.h.
  bool isImported = false;

private:
  /// The blocks that one stream has freed, and where it was at the last of them.
  struct Freed {
    FreeList blocks;
    Marks after;
  };
  struct Counter {
    void add(uint64_t bytes) { high = std::max(high, current += bytes); }

    uint64_t current = 0, high = 0;
  };

  static std::shared_ptr<Pool> add(Device &device, const cudaMemPoolProps &properties);
  bool isHome(cudaMemLocation location) const;
  std::optional<DeviceAddress> reuse(Stream &stream, uint64_t bytes);
  Expected<DeviceAddress> reuseInOrder(Stream &stream, uint64_t bytes, Marks &after);
  Error grow(uint64_t bytes);
  void reclaim();
  void shrink(uint64_t keep);

  Memory &memory;
  std::mutex mutex;
  std::map<DeviceAddress, AllocationRef> chunks;
  FreeList idle;
  std::map<uint64_t, Freed> freedByStream;
  Counter reserved, used;
  uint64_t releaseThreshold = 0;
  std::array<int, 3> reusePolicies = {1, 1, 1};
  std::map<std::pair<int, int>, cudaMemAccessFlags> peers;
};

/// From the current pool of the stream's device.
Expected<DeviceAddress> allocateInOrder(Stream &stream, uint64_t bytes);
Expected<DeviceAddress> allocateInOrder(Stream &stream, uint64_t bytes, cudaMemPool_t pool);

inline cudaMemLocation deviceLocation(int ordinal) { return {cudaMemLocationTypeDevice, ordinal}; }

} // namespace softwarp::device
