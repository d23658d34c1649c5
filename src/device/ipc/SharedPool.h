// Pools whose blocks other processes map. The descriptor that stands for a pool is a file with its
// properties, and each block is exported by itself, through the chunk that holds it.
#pragma once

#include "device/memory/Memory.h"

namespace softwarp::device {

class Pool;

// `type` is a cudaMemAllocationHandleType. The descriptors are the caller's to close.
Expected<int> exportPool(Pool &pool, int type, uint64_t flags);
Expected<cudaMemPool_t> importPool(int descriptor, int type, uint64_t flags);

Expected<cudaMemPoolPtrExportData> exportBlock(DeviceAddress address);
/// It is freed like any other block.
Expected<DeviceAddress> importBlock(Pool &pool, const cudaMemPoolPtrExportData *data);

/// Fails for any type of handle but a file descriptor.
Error checkShareableType(int type);

} // namespace softwarp::device
