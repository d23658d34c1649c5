// Copies and fills.
#include "api/driver/Copies.h"

#include "api/common/Layouts.h"
#include "api/driver/Arrays.h"
#include "device/memory/Batches.h"
#include "device/memory/Transfer.h"

#include "llvm/Support/MathExtras.h"

using namespace softwarp::api;
using namespace softwarp::api::driver;

namespace {

Place onDevice(CUdeviceptr address) { return {DeviceAddress(address), /*mustBeOnDevice=*/true}; }
Place onHost(const void *pointer) { return {toAddress(pointer)}; }
Place anywhere(CUdeviceptr address) { return {DeviceAddress(address)}; }

/// An asynchronous call names its stream.
using Queue = std::optional<CUstream>;
Timing timingOf(Queue queue) { return queue ? Timing::Async : Timing::Sync; }

CUresult copyBytes(Place to, Place from, size_t bytes, Queue queue = {},
                   const char *name = __builtin_FUNCTION()) {
  return withStream(
      queue.value_or(nullptr),
      [&](Stream &stream) { return copy(stream, to, from, {bytes}, timingOf(queue)); }, name);
}

Expected<Place> placeOf(CUmemorytype type, const void *host, CUdeviceptr device, CUarray array,
                        size_t pitch, size_t rows, Extent offset, Extent extent) {
  if (type == CU_MEMORYTYPE_ARRAY)
    return placeInArray(asArray(array), offset, extent);
  TRY(require(type >= CU_MEMORYTYPE_HOST && type <= CU_MEMORYTYPE_UNIFIED, "unknown memory type"));
  Place place = type == CU_MEMORYTYPE_HOST     ? onHost(host)
                : type == CU_MEMORYTYPE_DEVICE ? onDevice(device)
                                               : anywhere(device);
  place.pitch = pitch;
  place.rowsPerSlice = rows;
  return place.at(offset);
}

/// A CUDA_MEMCPY2D has the same fields as a CUDA_MEMCPY3D, but for those of the third dimension.
template <class Description> Expected<Box> decode(const Description *box) {
  size_t toRows = 0, toZ = 0, fromRows = 0, fromZ = 0, depth = 1;
  if constexpr (requires { box->Depth; })
    std::tie(toRows, toZ, fromRows, fromZ, depth) =
        std::tie(box->dstHeight, box->dstZ, box->srcHeight, box->srcZ, box->Depth);
  const Extent extent{box->WidthInBytes, box->Height, depth};
  TRY_LET(to, placeOf(box->dstMemoryType, box->dstHost, box->dstDevice, box->dstArray,
                      box->dstPitch, toRows, {box->dstXInBytes, box->dstY, toZ}, extent));
  TRY_LET(from, placeOf(box->srcMemoryType, box->srcHost, box->srcDevice, box->srcArray,
                        box->srcPitch, fromRows, {box->srcXInBytes, box->srcY, fromZ}, extent));
  return Box{to, from, extent};
}

template <class Description>
CUresult copyBox(const Description *box, Queue queue = {},
                 const char *name = __builtin_FUNCTION()) {
  return withStream(
      queue.value_or(nullptr),
      [&](Stream &stream) -> Error {
        TRY(require(box, "the description is null"));
        TRY_LET(ends, decode(box));
        return copy(stream, ends.to, ends.from, ends.extent, timingOf(queue));
      },
      name);
}

CUresult copyAcross(CUdeviceptr to, CUcontext toContext, CUdeviceptr from, CUcontext fromContext,
                    size_t bytes, Queue queue = {}, const char *name = __builtin_FUNCTION()) {
  return withStream(
      queue.value_or(nullptr),
      [&](Stream &stream) -> Error {
        TRY_LET(target, handles().contexts.find(toContext));
        TRY_LET(source, handles().contexts.find(fromContext));
        if (queue)
          return copy(stream, onDevice(to), onDevice(from), {bytes}, Timing::Async);
        // It comes after all earlier work in the three contexts, and before all later work.
        for (Context *context : {target.get(), source.get(), &stream.context})
          TRY(context->synchronize());
        TRY(copy(stream, onDevice(to), onDevice(from), {bytes}, Timing::Sync));
        return stream.synchronize();
      },
      name);
}

template <class Element>
CUresult setElements(CUdeviceptr to, size_t pitch, Element value, size_t width, size_t height,
                     Queue queue = {}, const char *name = __builtin_FUNCTION()) {
  const Extent extent{llvm::SaturatingMultiply(width, sizeof value), height};
  return withStream(
      queue.value_or(nullptr),
      [&](Stream &stream) {
        return fill(stream, {DeviceAddress(to), true, pitch}, {value, sizeof value}, extent,
                    timingOf(queue));
      },
      name);
}

} // namespace

Expected<Box> softwarp::api::driver::boxOf(const CUDA_MEMCPY3D &copy) { return decode(&copy); }

CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
  return copyBytes(anywhere(to), anywhere(from), bytes);
}

CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return copyBytes(anywhere(to), anywhere(from), bytes, stream);
}

CUresult cuMemcpyBatchAsync(CUdeviceptr *to, CUdeviceptr *from, size_t *bytes, size_t count,
                            CUmemcpyAttributes *attributes, size_t *firstCopies,
                            size_t attributeCount, CUstream handle) {
  return withStream(handle, [&](Stream &stream) {
    return copyBatch(stream, as<DeviceAddress>(to), as<DeviceAddress>(from), bytes, count,
                     {as<cudaMemcpyAttributes>(attributes), firstCopies, attributeCount});
  });
}

CUresult cuMemcpyHtoD(CUdeviceptr to, const void *from, size_t bytes) {
  return copyBytes(onDevice(to), onHost(from), bytes);
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void *from, size_t bytes, CUstream stream) {
  return copyBytes(onDevice(to), onHost(from), bytes, stream);
}

CUresult cuMemcpyDtoH(void *to, CUdeviceptr from, size_t bytes) {
  return copyBytes(onHost(to), onDevice(from), bytes);
}

CUresult cuMemcpyDtoHAsync(void *to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return copyBytes(onHost(to), onDevice(from), bytes, stream);
}

CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
  return copyBytes(onDevice(to), onDevice(from), bytes);
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return copyBytes(onDevice(to), onDevice(from), bytes, stream);
}

CUresult cuMemcpyPeer(CUdeviceptr to, CUcontext toContext, CUdeviceptr from, CUcontext fromContext,
                      size_t bytes) {
  return copyAcross(to, toContext, from, fromContext, bytes);
}

CUresult cuMemcpyPeerAsync(CUdeviceptr to, CUcontext toContext, CUdeviceptr from,
                           CUcontext fromContext, size_t bytes, CUstream stream) {
  return copyAcross(to, toContext, from, fromContext, bytes, stream);
}

CUresult cuMemcpy2D(const CUDA_MEMCPY2D *box) { return copyBox(box); }
CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D *box) { return copyBox(box); }
CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D *box, CUstream stream) { return copyBox(box, stream); }
CUresult cuMemcpy3D(const CUDA_MEMCPY3D *box) { return copyBox(box); }
CUresult cuMemcpy3DAsync(const CUDA_MEMCPY3D *box, CUstream stream) { return copyBox(box, stream); }

CUresult cuMemcpy3DPeer(const CUDA_MEMCPY3D_PEER *box) { return copyBox(box); }
CUresult cuMemcpy3DPeerAsync(const CUDA_MEMCPY3D_PEER *box, CUstream stream) {
  return copyBox(box, stream);
}

#define FILLS(bits)                                                                                \
  CUresult cuMemsetD##bits(CUdeviceptr to, uint##bits##_t value, size_t count) {                   \
    return setElements(to, 0, value, count, 1);                                                    \
  }                                                                                                \
  CUresult cuMemsetD##bits##Async(CUdeviceptr to, uint##bits##_t value, size_t count,              \
                                  CUstream stream) {                                               \
    return setElements(to, 0, value, count, 1, stream);                                            \
  }                                                                                                \
  CUresult cuMemsetD2D##bits(CUdeviceptr to, size_t pitch, uint##bits##_t value, size_t width,     \
                             size_t height) {                                                      \
    return setElements(to, pitch, value, width, height);                                           \
  }                                                                                                \
  CUresult cuMemsetD2D##bits##Async(CUdeviceptr to, size_t pitch, uint##bits##_t value,            \
                                    size_t width, size_t height, CUstream stream) {                \
    return setElements(to, pitch, value, width, height, stream);                                   \
  }

FILLS(8)
FILLS(16)
FILLS(32)
