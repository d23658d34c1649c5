#include "device/ipc/SharedMemory.h"

#include "device/Context.h"
#include "device/Observer.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/MathExtras.h"

#include <unistd.h>

using namespace llvm;

namespace softwarp::device {
namespace {

constexpr SharedFile::Purpose purpose = {"memory", cudaErrorInvalidValue};

struct Opened {
  std::weak_ptr<const Allocation> allocation; ///< A reset closes it.
  uint64_t count = 0;
};

struct Directory {
  std::mutex mutex;
  /// By their first granule. The exported allocations in a file keep it open.
  std::map<DeviceAddress, std::weak_ptr<const SharedFile>> files;
  /// By context, inode and offset.
  std::map<std::tuple<const Context *, uint64_t, uint64_t>, Opened> opened;
};

Directory &directory() {
  static Directory instance;
  return instance;
}

AddressRange granulesOf(AddressRange range) {
  const uint64_t lead = uint64_t(range.start) % Arena::granule;
  return {DeviceAddress(uint64_t(range.start) - lead), alignTo(lead + range.size, Arena::granule)};
}

Error mappingFailure(Error error) {
  return error ? failLoudly(cudaErrorMapBufferObjectFailed, toString(std::move(error)))
               : Error::success();
}

} // namespace

Expected<ExportedRange> exportRange(const Allocation &storage, const Allocation &part) {
  const AddressRange granules = granulesOf(storage.range());
  const std::lock_guard lock(directory().mutex);
  std::erase_if(directory().files, [](const auto &entry) { return entry.second.expired(); });
  std::weak_ptr<const SharedFile> &known = directory().files[granules.start];
  storage.sharedThrough = known.lock();
  if (!storage.sharedThrough) {
    TRY_LET(file, SharedFile::create(purpose, granules.size));
    TRY(mappingFailure(storage.context->memory.space.moveToFile(granules, file->descriptor)));
    known = storage.sharedThrough = file;
  }
  if (observer)
    observer->exported(part);
  return ExportedRange{storage.sharedThrough->name(), part.start - granules.start, part.bytes};
}

Expected<AllocationRef> importRange(Context &context, const ExportedRange &range,
                                    std::weak_ptr<Lender> lender) {
  TRY_LET(file, SharedFile::open(purpose, range.file));
  TRY(require(range.offset < file->bytes && range.bytes <= file->bytes - range.offset,
              "the handle is not valid"));
  Memory &memory = context.memory;
  const uint64_t withHole = file->bytes + Arena::granule;
  TRY_LET(start, memory.reserveAddresses(withHole, Arena::granule, DeviceAddress()));
  auto unmap = make_scope_exit([&memory, reserved = AddressRange{start, withHole}] {
    memory.space.unmap(reserved);
    memory.releaseAddresses(reserved);
  });
  TRY(mappingFailure(memory.space.mapFile({start, file->bytes}, file->descriptor)));
  return memory.lend({.kind = MemoryKind::Device,
                      .bytes = range.bytes,
                      .context = &context,
                      .origin = Origin::Imported,
                      .lender = std::move(lender)},
                     start + range.offset, std::make_shared<decltype(unmap)>(std::move(unmap)));
}

bool isExportable(const Allocation &allocation) {
  return allocation.kind == MemoryKind::Device && allocation.origin == Origin::Program;
}

Expected<cudaIpcMemHandle_t> exportMemory(Context &context, DeviceAddress address) {
  const AllocationRef allocation = context.memory.find(address);
  TRY(require(allocation && isExportable(*allocation), "this is not memory from cudaMalloc"));
  TRY_LET(range, exportRange(*allocation, *allocation));
  return std::bit_cast<cudaIpcMemHandle_t>(range);
}

Expected<DeviceAddress> openMemory(Context &context, const cudaIpcMemHandle_t &handle,
                                   unsigned flags) {
  const auto range = std::bit_cast<ExportedRange>(handle);
  TRY(requireFlags(flags, cudaIpcMemLazyEnablePeerAccess));
  TRY(require(range.file.process != getpid(), "a process cannot open its own handle",
              cudaErrorDeviceUninitialized));
  const std::lock_guard lock(directory().mutex);
  Opened &opened = directory().opened[{&context, range.file.inode, range.offset}];
  AllocationRef allocation = opened.allocation.lock();
  if (!allocation) {
    TRY(importRange(context, range).moveInto(allocation));
    opened = {allocation};
  }
  ++opened.count;
  return allocation->start;
}

Error closeMemory(Context &context, DeviceAddress start) {
  const AllocationRef allocation = context.memory.find(start);
  std::unique_lock lock(directory().mutex);
  const auto entry = find_if(directory().opened, [&](const auto &each) {
    return allocation && each.second.allocation.lock() == allocation;
  });
  TRY(require(entry != directory().opened.end() && allocation->start == start,
              "no handle was opened at this address"));
  if (--entry->second.count > 0)
    return Error::success();
  directory().opened.erase(entry);
  lock.unlock();
  TRY(allocation->context->drain());
  context.memory.retire(*allocation);
  return Error::success();
}

} // namespace softwarp::device
