// Device memory that other processes map.
//
// It starts out private, which is faster, and moves into a file when it is first exported. As on a
// GPU, whole granules are shared, and so small allocations take their neighbours along.
#pragma once

#include "device/ipc/SharedFile.h"
#include "device/memory/Memory.h"

namespace softwarp::device {

/// What a program's handle for memory holds.
struct ExportedRange {
  SharedFile::Name file;
  uint64_t offset, bytes;
  uint64_t pool; ///< The inode of its pool's file, or 0.
  uint64_t unused[3];
};

/// `storage` is the allocation that owns the pages of `part`, and may be `part` itself.
Expected<ExportedRange> exportRange(const Allocation &storage, const Allocation &part);
Expected<AllocationRef> importRange(Context &context, const ExportedRange &range,
                                    std::weak_ptr<Lender> lender = {});

// The calls for allocations that are not of a pool.
bool isExportable(const Allocation &allocation);
Expected<cudaIpcMemHandle_t> exportMemory(Context &context, DeviceAddress address);
/// A context that opens a handle again gets the same address, and must close it as often.
Expected<DeviceAddress> openMemory(Context &context, const cudaIpcMemHandle_t &handle,
                                   unsigned flags);
Error closeMemory(Context &context, DeviceAddress start);

} // namespace softwarp::device
