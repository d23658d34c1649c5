// Allocating, freeing and describing memory.
#include "api/common/Layouts.h"
#include "api/runtime/Call.h"
#include "device/graph/Capture.h"
#include "device/memory/Allocate.h"
#include "device/memory/Batches.h"

#include "llvm/Support/MathExtras.h"

using namespace softwarp::api;
using namespace softwarp::api::runtime;

namespace {

cudaPointerAttributes describe(const Device &device, void *pointer) {
  const AllocationRef allocation = device.memory.find(toAddress(pointer));
  if (!allocation)
    return {cudaMemoryTypeUnregistered, cudaInvalidDeviceId, nullptr, pointer};
  const int ordinal = (allocation->context ? allocation->context->device : device).ordinal;
  if (!allocation->hostCanTouch())
    return {cudaMemoryTypeDevice, ordinal, pointer, nullptr, cudaMemoryTypeDevice};
  if (allocation->isOnHost())
    return {cudaMemoryTypeHost, ordinal, pointer, pointer, cudaMemoryTypeHost};
  return {cudaMemoryTypeManaged, ordinal, pointer, pointer, cudaMemoryTypeDevice, /*isManaged=*/1};
}

} // namespace

cudaError_t cudaMalloc(void **pointer, size_t bytes) {
  return withContext(
      [&](Context &context) { return allocateInto(pointer, context, MemoryKind::Device, bytes); });
}

cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned flags) {
  return withContext([&](Context &context) {
    return allocateInto(pointer, context, MemoryKind::Managed, bytes, flags);
  });
}

cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned flags) {
  return withContext([&](Context &context) {
    return allocateInto(pointer, context, MemoryKind::Pinned, bytes, flags);
  });
}

cudaError_t cudaMallocHost(void **pointer, size_t bytes) {
  return cudaHostAlloc(pointer, bytes, cudaHostAllocDefault);
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height) {
  return withContext([&](Context &context) -> Error {
    TRY(require(pointer && pitch, "a pointer for a result is null"));
    TRY_LET(rows, allocateRows(context, width, height));
    *pointer = toPointer(rows.start);
    return store(pitch, rows.pitch);
  });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr *pitched, cudaExtent extent) {
  return withContext([&](Context &context) -> Error {
    TRY(store(pitched, cudaPitchedPtr()));
    TRY_LET(rows, allocateRows(context, extent.width,
                               llvm::SaturatingMultiply(extent.height, extent.depth)));
    return store(pitched,
                 cudaPitchedPtr{toPointer(rows.start), rows.pitch, extent.width, extent.height});
  });
}

cudaError_t cudaFree(void *pointer) {
  return withContext([&](Context &context) {
    return release(context, toAddress(pointer), {MemoryKind::Device, MemoryKind::Managed});
  });
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t handle) {
  return withStream(handle,
                    [&](Stream &stream) { return releaseInOrder(stream, toAddress(pointer)); });
}

cudaError_t cudaFreeHost(void *pointer) {
  return withContext(
      [&](Context &context) { return release(context, toAddress(pointer), MemoryKind::Pinned); });
}

cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned flags) {
  return withContext(
      [&](Context &context) { return registerHostMemory(context, pointer, bytes, flags); });
}

cudaError_t cudaHostUnregister(void *pointer) {
  return withContext([&](Context &context) { return unregisterHostMemory(context, pointer); });
}

cudaError_t cudaHostGetDevicePointer(void **pointer, void *host, unsigned flags) {
  return withContext([&](Context &context) -> Error {
    TRY_LET(alias, deviceAlias(context, host, flags));
    return store(pointer, toPointer(alias));
  });
}

cudaError_t cudaHostGetFlags(unsigned *flags, void *host) {
  return withContext([&](Context &context) { return store(flags, pinnedFlags(context, host)); });
}

cudaError_t cudaMemGetInfo(size_t *freeBytes, size_t *totalBytes) {
  return withContext([&](Context &context) { return storeUsage(context, freeBytes, totalBytes); });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *attributes, const void *pointer) {
  return withCurrentDevice([&](Device &device) {
    return store(attributes, describe(device, const_cast<void *>(pointer)));
  });
}

cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise advice,
                          cudaMemLocation location) {
  return withContext([&](Context &context) {
    return advise(context, {toAddress(pointer), bytes}, advice, location);
  });
}

cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, cudaMemLocation location,
                                 unsigned flags, cudaStream_t handle) {
  return withStream(handle, [&](Stream &stream) -> Error {
    TRY(checkNotCaptured(stream));
    return prefetch(stream.context, {toAddress(pointer), bytes}, location, flags);
  });
}

cudaError_t cudaMemPrefetchBatchAsync(void **starts, size_t *bytes, size_t count,
                                      cudaMemLocation *locations, size_t *firsts,
                                      size_t locationCount, unsigned long long flags,
                                      cudaStream_t handle) {
  return withStream(handle, [&](Stream &stream) {
    return prefetchBatch(stream, as<DeviceAddress>(starts), bytes, count,
                         {locations, firsts, locationCount}, flags);
  });
}

cudaError_t cudaMemRangeGetAttributes(void **answers, size_t *answerBytes,
                                      cudaMemRangeAttribute *attributes, size_t count,
                                      const void *pointer, size_t bytes) {
  return withContext([&](Context &context) {
    return describeRange(context, {toAddress(pointer), bytes}, count, attributes, answers,
                         answerBytes);
  });
}

cudaError_t cudaMemRangeGetAttribute(void *answer, size_t answerBytes,
                                     cudaMemRangeAttribute attribute, const void *pointer,
                                     size_t bytes) {
  return cudaMemRangeGetAttributes(&answer, &answerBytes, &attribute, 1, pointer, bytes);
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t handle, void *pointer, size_t bytes,
                                     unsigned flags) {
  return withStream(handle, [&](Stream &stream) -> Error {
    TRY(checkNotCaptured(stream));
    return attach(stream.context, {toAddress(pointer), bytes}, flags);
  });
}
