// Allocating, freeing and describing memory.
#include "api/common/Layouts.h"
#include "api/driver/Call.h"
#include "device/graph/Capture.h"
#include "device/ipc/SharedMemory.h"
#include "device/memory/Allocate.h"
#include "device/memory/Batches.h"
#include "device/memory/Pool.h"

using namespace softwarp::api;
using namespace softwarp::api::driver;

namespace {

Error allocateInto(CUdeviceptr *address, Context &context, MemoryKind kind, size_t bytes,
                   unsigned flags = 0) {
  TRY(require(address && bytes > 0, "the pointer for the result is null, or the size is 0"));
  return store(address, allocate(context, kind, bytes, flags));
}

cudaMemLocation locationOf(CUmemLocation location) {
  return {cudaMemLocationType(location.type), location.id};
}

/// Before CUDA 13, a device's number stood for a location.
CUmemLocation locationOf(CUdevice device) {
  return {device == CU_DEVICE_CPU ? CU_MEM_LOCATION_TYPE_HOST : CU_MEM_LOCATION_TYPE_DEVICE,
          device};
}

/// With no `allocation`, the value is the attribute's default.
Error describe(void *value, CUpointer_attribute attribute, const Allocation *allocation,
               CUdeviceptr address) {
  const auto give = [&]<class T>(T known, T otherwise = T()) {
    return store(static_cast<T *>(value), allocation ? known : otherwise);
  };
  const Allocation &found = allocation ? *allocation : Allocation{};
  switch (attribute) {
  case CU_POINTER_ATTRIBUTE_CONTEXT:
    return give(found.context && !found.belongsToDevice() ? found.context->handle : nullptr);
  case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
    return give(unsigned(found.isOnHost() ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE));
  case CU_POINTER_ATTRIBUTE_DEVICE_POINTER:
    return give(address);
  case CU_POINTER_ATTRIBUTE_HOST_POINTER:
    return give(found.hostCanTouch() ? address : 0, address);
  case CU_POINTER_ATTRIBUTE_BUFFER_ID:
    return give(found.id);
  case CU_POINTER_ATTRIBUTE_IS_MANAGED:
    return give(unsigned(found.kind == MemoryKind::Managed));
  case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
    return give(found.context ? found.context->device.ordinal : 0, CU_DEVICE_INVALID);
  case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
    return give(found.start);
  case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
    return give(found.bytes);
  case CU_POINTER_ATTRIBUTE_MAPPED:
    return give(1u);
  case CU_POINTER_ATTRIBUTE_ACCESS_FLAGS:
    return give(found.origin == Origin::Mapping
                    ? found.flags
                    : unsigned(CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READWRITE));
  case CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE:
    return give(unsigned(isExportable(found)));
  case CU_POINTER_ATTRIBUTE_SYNC_MEMOPS:
  case CU_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE:
  case CU_POINTER_ATTRIBUTE_IS_HW_DECOMPRESS_CAPABLE:
    return give(0u);
  case CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE:
    return give(Pool::handleOf(found));
  case CU_POINTER_ATTRIBUTE_P2P_TOKENS:
  case CU_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES:
  case CU_POINTER_ATTRIBUTE_MAPPING_SIZE:
  case CU_POINTER_ATTRIBUTE_MAPPING_BASE_ADDR:
  case CU_POINTER_ATTRIBUTE_MEMORY_BLOCK_ID:
    return unsupported("pointer attribute " + llvm::Twine(attribute));
  }
  return fail(cudaErrorInvalidValue, "unknown attribute");
}

} // namespace

CUresult cuMemGetInfo(size_t *freeBytes, size_t *totalBytes) {
  return withContext([&](Context &context) { return storeUsage(context, freeBytes, totalBytes); });
}

CUresult cuMemAlloc(CUdeviceptr *address, size_t bytes) {
  return withContext(
      [&](Context &context) { return allocateInto(address, context, MemoryKind::Device, bytes); });
}

CUresult cuMemAllocManaged(CUdeviceptr *address, size_t bytes, unsigned flags) {
  return withContext([&](Context &context) {
    return allocateInto(address, context, MemoryKind::Managed, bytes, flags);
  });
}

CUresult cuMemAllocPitch(CUdeviceptr *address, size_t *pitch, size_t width, size_t height,
                         unsigned elementBytes) {
  return withContext([&](Context &context) -> Error {
    TRY(require(address && pitch && width && height, "a pointer is null, or a size is 0"));
    TRY(require(elementBytes == 4 || elementBytes == 8 || elementBytes == 16,
                "an element has 4, 8 or 16 bytes"));
    TRY_LET(rows, allocateRows(context, width, height));
    *pitch = rows.pitch;
    return store(address, rows.start);
  });
}

CUresult cuMemHostAlloc(void **pointer, size_t bytes, unsigned flags) {
  return withContext([&](Context &context) {
    return allocateInto(pointer, context, MemoryKind::Pinned, bytes, flags);
  });
}

CUresult cuMemAllocHost(void **pointer, size_t bytes) { return cuMemHostAlloc(pointer, bytes, 0); }

CUresult cuMemFree(CUdeviceptr address) {
  return withContext([&](Context &context) {
    return release(context, DeviceAddress(address), {MemoryKind::Device, MemoryKind::Managed});
  });
}

CUresult cuMemFreeAsync(CUdeviceptr address, CUstream handle) {
  return withStream(handle,
                    [&](Stream &stream) { return releaseInOrder(stream, DeviceAddress(address)); });
}

CUresult cuMemFreeHost(void *pointer) {
  return withContext(
      [&](Context &context) { return release(context, toAddress(pointer), MemoryKind::Pinned); });
}

CUresult cuMemHostRegister(void *pointer, size_t bytes, unsigned flags) {
  return withContext(
      [&](Context &context) { return registerHostMemory(context, pointer, bytes, flags); });
}

CUresult cuMemHostUnregister(void *pointer) {
  return withContext([&](Context &context) { return unregisterHostMemory(context, pointer); });
}

CUresult cuMemHostGetDevicePointer(CUdeviceptr *address, void *pointer, unsigned flags) {
  return withContext(
      [&](Context &context) { return store(address, deviceAlias(context, pointer, flags)); });
}

CUresult cuMemHostGetFlags(unsigned *flags, void *pointer) {
  return withContext([&](Context &context) { return store(flags, pinnedFlags(context, pointer)); });
}

CUresult cuMemGetAddressRange(CUdeviceptr *start, size_t *bytes, CUdeviceptr address) {
  return withContext([&](Context &context) -> Error {
    const AllocationRef allocation = context.memory.find(DeviceAddress(address));
    TRY(require(allocation != nullptr, "no allocation holds this address",
                cudaErrorSymbolNotFound));
    storeIfAsked(start, allocation->start);
    storeIfAsked(bytes, allocation->bytes);
    return Error::success();
  });
}

CUresult cuPointerGetAttribute(void *value, CUpointer_attribute attribute, CUdeviceptr address) {
  return withDevice(0, [&](Device &device) -> Error {
    const AllocationRef allocation = device.memory.find(DeviceAddress(address));
    TRY(require(allocation != nullptr, "no allocation holds this address"));
    TRY(require(attribute != CU_POINTER_ATTRIBUTE_HOST_POINTER || allocation->hostCanTouch(),
                "the host cannot reach this memory"));
    return describe(value, attribute, allocation.get(), address);
  });
}

CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute *attributes, void **values,
                                CUdeviceptr address) {
  return withDevice(0, [&](Device &device) -> Error {
    TRY(require(count > 0 && attributes && values, "there are no attributes"));
    const AllocationRef allocation = device.memory.find(DeviceAddress(address));
    for (unsigned i = 0; i < count; ++i)
      TRY(describe(values[i], attributes[i], allocation.get(), address));
    return Error::success();
  });
}

CUresult cuMemAdvise(CUdeviceptr address, size_t bytes, CUmem_advise advice,
                     CUmemLocation location) {
  return withContext([&](Context &context) {
    return advise(context, {DeviceAddress(address), bytes}, advice, locationOf(location));
  });
}

CUresult cuMemPrefetchAsync(CUdeviceptr address, size_t bytes, CUmemLocation location,
                            unsigned flags, CUstream handle) {
  return withStream(handle, [&](Stream &stream) -> Error {
    TRY(checkNotCaptured(stream));
    return prefetch(stream.context, {DeviceAddress(address), bytes}, locationOf(location), flags);
  });
}

CUresult cuMemPrefetchBatchAsync(CUdeviceptr *starts, size_t *bytes, size_t count,
                                 CUmemLocation *locations, size_t *firsts, size_t locationCount,
                                 unsigned long long flags, CUstream handle) {
  return withStream(handle, [&](Stream &stream) {
    return prefetchBatch(stream, as<DeviceAddress>(starts), bytes, count,
                         {as<cudaMemLocation>(locations), firsts, locationCount}, flags);
  });
}

CUresult cuMemRangeGetAttributes(void **answers, size_t *answerBytes,
                                 CUmem_range_attribute *attributes, size_t count,
                                 CUdeviceptr address, size_t bytes) {
  return withContext([&](Context &context) {
    return describeRange(context, {DeviceAddress(address), bytes}, count, attributes, answers,
                         answerBytes);
  });
}

CUresult cuMemRangeGetAttribute(void *answer, size_t answerBytes, CUmem_range_attribute attribute,
                                CUdeviceptr address, size_t bytes) {
  return cuMemRangeGetAttributes(&answer, &answerBytes, &attribute, 1, address, bytes);
}

CUresult cuStreamAttachMemAsync(CUstream handle, CUdeviceptr address, size_t bytes,
                                unsigned flags) {
  return withStream(handle, [&](Stream &stream) -> Error {
    TRY(checkNotCaptured(stream));
    return attach(stream.context, {DeviceAddress(address), bytes}, flags);
  });
}

#undef cuMemAdvise
extern "C" CUresult cuMemAdvise(CUdeviceptr address, size_t bytes, CUmem_advise advice,
                                CUdevice device) {
  return cuMemAdvise_v2(address, bytes, advice, locationOf(device));
}

#undef cuMemPrefetchAsync
extern "C" CUresult cuMemPrefetchAsync(CUdeviceptr address, size_t bytes, CUdevice device,
                                       CUstream stream) {
  return cuMemPrefetchAsync_v2(address, bytes, locationOf(device), 0, stream);
}
