#include "device/ipc/SharedPool.h"

#include "device/Context.h"
#include "device/Observer.h"
#include "device/ipc/SharedMemory.h"
#include "device/memory/Pool.h"

#include <unistd.h>

using namespace llvm;

namespace softwarp::device {
namespace {

constexpr SharedFile::Purpose purpose = {"pool", cudaErrorUnknown};

/// Freeing an imported block only unmaps it.
class Importer final : public Lender {
public:
  Error takeBack(const AllocationRef &block, Stream *stream) override {
    TRY(require(block->context->memory.retire(*block), "another thread has freed the block"));
    if (!stream)
      return Error::success();
    TRY(announce(*stream, activity::Free{*block}));
    return stream->keepAlive(block);
  }
};

std::mutex exporting; ///< Guards the pools' files.

} // namespace

Error checkShareableType(int type) {
  if (type == cudaMemHandleTypeFabric)
    return unsupported("sharing memory through a fabric handle");
  return require(type == cudaMemHandleTypePosixFileDescriptor,
                 "only a file descriptor can share memory");
}

Expected<int> exportPool(Pool &pool, int type, uint64_t flags) {
  TRY(requireFlags(flags, 0));
  TRY(checkShareableType(type));
  TRY(require(pool.properties.handleTypes & type && !pool.isImported,
              "the pool was not created for exporting"));
  if (pool.kind != MemoryKind::Device)
    return unsupported("sharing a pool of host or managed memory");
  const std::lock_guard lock(exporting);
  if (!pool.file) {
    TRY_LET(file, SharedFile::create(purpose, sizeof pool.properties));
    if (pwrite(file->descriptor, &pool.properties, sizeof pool.properties, 0) < 0)
      return systemFailure(cudaErrorOperatingSystem, "cannot export the pool");
    pool.file = file;
  }
  const int copy = dup(pool.file->descriptor);
  if (copy < 0)
    return systemFailure(cudaErrorOperatingSystem, "cannot export the pool");
  return copy;
}

Expected<cudaMemPool_t> importPool(int descriptor, int type, uint64_t flags) {
  TRY(requireFlags(flags, 0));
  TRY(checkShareableType(type));
  TRY_LET(file, SharedFile::adopt(purpose, descriptor));
  cudaMemPoolProps properties{};
  if (pread(file->descriptor, &properties, sizeof properties, 0) < 0)
    return systemFailure(cudaErrorOperatingSystem, "cannot import the pool");
  cudaMemPool_t handle = nullptr;
  TRY(Pool::create(&handle, &properties));
  TRY_LET(pool, handles().pools.find(handle));
  pool->file = file;
  pool->isImported = true;
  return handle;
}

Expected<cudaMemPoolPtrExportData> exportBlock(DeviceAddress address) {
  TRY_LET(memory, Memory::get());
  const AllocationRef block = memory.find(address);
  TRY(require(block && block->origin == Origin::Pool, "no pool gave this memory out"));
  const auto pool = std::static_pointer_cast<Pool>(block->lender.lock());
  const std::lock_guard lock(exporting);
  TRY(require(pool->file != nullptr, "the block's pool has not been exported"));
  TRY_LET(range, exportRange(*pool->chunkOf(*block), *block));
  range.pool = pool->file->inode;
  return std::bit_cast<cudaMemPoolPtrExportData>(range);
}

Expected<DeviceAddress> importBlock(Pool &pool, const cudaMemPoolPtrExportData *data) {
  static const std::shared_ptr<Lender> importer = std::make_shared<Importer>();
  TRY(require(data && pool.isImported, "the data are null, or the pool was not imported"));
  const auto range = std::bit_cast<ExportedRange>(*data);
  TRY(require(range.pool == pool.file->inode, "the block is not of this pool"));
  TRY_LET(block, importRange(pool.device.primary(), range, importer));
  return block->start;
}

} // namespace softwarp::device
