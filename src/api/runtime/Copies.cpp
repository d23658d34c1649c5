// Copies and fills. Each has a synchronous and an asynchronous entry point, over one helper.
#include "api/runtime/Copies.h"

#include "api/common/Layouts.h"
#include "api/runtime/Arrays.h"
#include "api/runtime/Registry.h"
#include "device/memory/Batches.h"
#include "device/memory/Transfer.h"

using namespace softwarp::api;
using namespace softwarp::api::runtime;

namespace {

Place placeOf(const void *pointer, size_t pitch = 0) { return {toAddress(pointer), false, pitch}; }
Place placeOf(const cudaPitchedPtr &pitched) {
  return {toAddress(pitched.ptr), false, pitched.pitch, pitched.ysize};
}

Extent extentOf(cudaExtent extent) { return {extent.width, extent.height, extent.depth}; }
Extent offsetOf(cudaPos position) { return {position.x, position.y, position.z}; }

Error checkDirection(bool allowed) {
  return require(allowed, "the direction is invalid", cudaErrorInvalidMemcpyDirection);
}

Expected<Box> directed(cudaMemcpyKind kind, Place to, Place from, Extent extent) {
  TRY(checkDirection(unsigned(kind) <= cudaMemcpyDefault || extent.width == 0));
  to.mustBeOnDevice = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
  from.mustBeOnDevice = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
  return Box{to, from, extent};
}

Expected<Box> pitched(cudaMemcpyKind kind, Place to, Place from, Extent extent) {
  TRY(require(extent.height == 0 || extent.width <= std::min(to.pitch, from.pitch),
              "the rows are wider than a pitch",
              extent.height > 1 ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue));
  return directed(kind, to, from, extent);
}

Error copyBox(Stream &stream, Expected<Box> box, Timing timing) {
  return box ? copy(stream, box->to, box->from, box->extent, timing) : box.takeError();
}

Error copyAs(cudaMemcpyKind kind, Stream &stream, Place to, Place from, Extent extent,
             Timing timing) {
  return copyBox(stream, directed(kind, to, from, extent), timing);
}

Error copyPitched(cudaMemcpyKind kind, Stream &stream, Place to, Place from, Extent extent,
                  Timing timing) {
  return copyBox(stream, pitched(kind, to, from, extent), timing);
}

Error copy3D(Stream &stream, const cudaMemcpy3DParms *copy, Timing timing) {
  TRY(require(copy, "the parameters are null"));
  return copyBox(stream, boxOf(*copy), timing);
}

Error checkDevices(int to, int from) {
  TRY(Device::get(to).takeError());
  return Device::get(from).takeError();
}

Error copy3DAcross(Stream &stream, const cudaMemcpy3DPeerParms *copy, Timing timing) {
  TRY(require(copy, "the parameters are null"));
  TRY(checkDevices(copy->dstDevice, copy->srcDevice));
  const cudaMemcpy3DParms plain{
      copy->srcArray, copy->srcPos, copy->srcPtr, copy->dstArray,
      copy->dstPos,   copy->dstPtr, copy->extent, cudaMemcpyDeviceToDevice};
  return copy3D(stream, &plain, timing);
}

Expected<Place> placeInVariable(Context &context, const void *symbol, size_t offset, size_t bytes) {
  TRY_LET(variable, Registry::get().variable(context, symbol));
  TRY(require(bytes == 0 || (offset <= variable.size && bytes <= variable.size - offset),
              "the range goes past the end of the variable"));
  return Place{variable.start + offset};
}

cudaError_t setBytes(cudaStream_t handle, Place to, int value, Extent extent, Timing timing,
                     const char *name = __builtin_FUNCTION()) {
  return withStream(
      handle, [&](Stream &stream) { return fill(stream, to, {uint8_t(value)}, extent, timing); },
      name);
}

} // namespace

namespace softwarp::api::runtime {

Expected<Box> boxOf(void *to, const void *from, size_t bytes, cudaMemcpyKind kind) {
  return directed(kind, placeOf(to), placeOf(from), {bytes});
}

Expected<Box> boxOf(const cudaMemcpy3DParms &copy) {
  if (copy.srcArray || copy.dstArray)
    return boxWithArrays(copy);
  const Place to = placeOf(copy.dstPtr).at(offsetOf(copy.dstPos));
  const Place from = placeOf(copy.srcPtr).at(offsetOf(copy.srcPos));
  // A single row needs no pitch.
  const bool isRow = copy.extent.height == 1 && copy.extent.depth == 1 && !to.pitch && !from.pitch;
  return (isRow ? directed : pitched)(copy.kind, to, from, extentOf(copy.extent));
}

Expected<Box> boxToVariable(Context &context, const void *symbol, const void *from, size_t bytes,
                            size_t offset, cudaMemcpyKind kind) {
  TRY_LET(to, placeInVariable(context, symbol, offset, bytes));
  TRY(checkDirection(kind != cudaMemcpyHostToHost && kind != cudaMemcpyDeviceToHost));
  return directed(kind, to, placeOf(from), {bytes});
}

Expected<Box> boxFromVariable(Context &context, void *to, const void *symbol, size_t bytes,
                              size_t offset, cudaMemcpyKind kind) {
  TRY_LET(from, placeInVariable(context, symbol, offset, bytes));
  TRY(checkDirection(kind != cudaMemcpyHostToHost && kind != cudaMemcpyHostToDevice));
  return directed(kind, placeOf(to), from, {bytes});
}

} // namespace softwarp::api::runtime

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind) {
  return withStream(nullptr, [&](Stream &stream) {
    return copyAs(kind, stream, placeOf(to), placeOf(from), {bytes}, Timing::Sync);
  });
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t handle) {
  return withStream(handle, [&](Stream &stream) {
    return copyAs(kind, stream, placeOf(to), placeOf(from), {bytes}, Timing::Async);
  });
}

cudaError_t cudaMemcpy2D(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
                         size_t height, cudaMemcpyKind kind) {
  return withStream(nullptr, [&](Stream &stream) {
    return copyPitched(kind, stream, placeOf(to, toPitch), placeOf(from, fromPitch),
                       {width, height}, Timing::Sync);
  });
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t toPitch, const void *from, size_t fromPitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t handle) {
  return withStream(handle, [&](Stream &stream) {
    return copyPitched(kind, stream, placeOf(to, toPitch), placeOf(from, fromPitch),
                       {width, height}, Timing::Async);
  });
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *copy) {
  return withStream(nullptr, [&](Stream &stream) { return copy3D(stream, copy, Timing::Sync); });
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms *copy, cudaStream_t handle) {
  return withStream(handle, [&](Stream &stream) { return copy3D(stream, copy, Timing::Async); });
}

cudaError_t cudaMemcpyBatchAsync(void *const *to, const void *const *from, const size_t *bytes,
                                 size_t count, cudaMemcpyAttributes *attributes, size_t *firsts,
                                 size_t attributeCount, cudaStream_t handle) {
  return withStream(handle, [&](Stream &stream) {
    return copyBatch(stream, as<const DeviceAddress>(to), as<const DeviceAddress>(from), bytes,
                     count, {attributes, firsts, attributeCount});
  });
}

cudaError_t cudaMemcpyPeer(void *to, int toDevice, const void *from, int fromDevice, size_t bytes) {
  return withStream(nullptr, [&](Stream &stream) -> Error {
    TRY(checkDevices(toDevice, fromDevice));
    return copyAs(cudaMemcpyDeviceToDevice, stream, placeOf(to), placeOf(from), {bytes},
                  Timing::Sync);
  });
}

cudaError_t cudaMemcpyPeerAsync(void *to, int toDevice, const void *from, int fromDevice,
                                size_t bytes, cudaStream_t handle) {
  return withStream(handle, [&](Stream &stream) -> Error {
    TRY(checkDevices(toDevice, fromDevice));
    return copyAs(cudaMemcpyDeviceToDevice, stream, placeOf(to), placeOf(from), {bytes},
                  Timing::Async);
  });
}

cudaError_t cudaMemcpy3DPeer(const cudaMemcpy3DPeerParms *copy) {
  return withStream(nullptr,
                    [&](Stream &stream) { return copy3DAcross(stream, copy, Timing::Sync); });
}

cudaError_t cudaMemcpy3DPeerAsync(const cudaMemcpy3DPeerParms *copy, cudaStream_t handle) {
  return withStream(handle,
                    [&](Stream &stream) { return copy3DAcross(stream, copy, Timing::Async); });
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t bytes, size_t offset,
                               cudaMemcpyKind kind) {
  return withStream(nullptr, [&](Stream &stream) {
    return copyBox(stream, boxToVariable(stream.context, symbol, from, bytes, offset, kind),
                   Timing::Sync);
  });
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t bytes,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t handle) {
  return withStream(handle, [&](Stream &stream) {
    return copyBox(stream, boxToVariable(stream.context, symbol, from, bytes, offset, kind),
                   Timing::Async);
  });
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind kind) {
  return withStream(nullptr, [&](Stream &stream) {
    return copyBox(stream, boxFromVariable(stream.context, to, symbol, bytes, offset, kind),
                   Timing::Sync);
  });
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t bytes, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t handle) {
  return withStream(handle, [&](Stream &stream) {
    return copyBox(stream, boxFromVariable(stream.context, to, symbol, bytes, offset, kind),
                   Timing::Async);
  });
}

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol) {
  return withContext([&](Context &context) -> Error {
    TRY_LET(variable, Registry::get().variable(context, symbol));
    return store(pointer, toPointer(variable.start));
  });
}

cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol) {
  return withContext([&](Context &context) -> Error {
    TRY_LET(variable, Registry::get().variable(context, symbol));
    return store(bytes, variable.size);
  });
}

cudaError_t cudaMemset(void *to, int value, size_t bytes) {
  return setBytes(nullptr, placeOf(to), value, {bytes}, Timing::Sync);
}

cudaError_t cudaMemsetAsync(void *to, int value, size_t bytes, cudaStream_t stream) {
  return setBytes(stream, placeOf(to), value, {bytes}, Timing::Async);
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t width, size_t height) {
  return setBytes(nullptr, placeOf(to, pitch), value, {width, height}, Timing::Sync);
}

cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
  return setBytes(stream, placeOf(to, pitch), value, {width, height}, Timing::Async);
}

cudaError_t cudaMemset3D(cudaPitchedPtr to, int value, cudaExtent extent) {
  return setBytes(nullptr, placeOf(to), value, extentOf(extent), Timing::Sync);
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr to, int value, cudaExtent extent,
                              cudaStream_t stream) {
  return setBytes(stream, placeOf(to), value, extentOf(extent), Timing::Async);
}
