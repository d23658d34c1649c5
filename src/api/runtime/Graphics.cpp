// Sharing with OpenGL.
#include "api/runtime/Shared.h"
#include "device/graphics/Resource.h"

#include "llvm/ADT/SmallVectorExtras.h"

#include <bit>
#include <softwarp/gl_runtime_api.h>

using namespace softwarp::api::runtime;

namespace {

using ArrayHandle = cudaArray_t;
using DeviceList = cudaGLDeviceList;
using MapCount = int;
using MipmapHandle = cudaMipmappedArray_t;
using Resource = cudaGraphicsResource_t;

} // namespace

#include "api/common/Graphics.inc"

cudaError_t cudaGLSetGLDevice(int ordinal) { return cudaSetDevice(ordinal); }

cudaError_t cudaGLMapBufferObject(void **pointer, unsigned buffer) {
  return mapBuffer(pointer, nullptr, buffer, nullptr);
}

cudaError_t cudaGLMapBufferObjectAsync(void **pointer, unsigned buffer, cudaStream_t stream) {
  return mapBuffer(pointer, nullptr, buffer, stream);
}
