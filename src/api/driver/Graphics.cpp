// Sharing with OpenGL.
#include "api/driver/Shared.h"
#include "device/graphics/Resource.h"

#include "llvm/ADT/SmallVectorExtras.h"

#include <bit>
#include <softwarp/gl_driver_api.h>

using namespace softwarp::api::driver;

namespace {

using ArrayHandle = CUarray;
using DeviceList = CUGLDeviceList;
using MapCount = unsigned;
using MipmapHandle = CUmipmappedArray;
using Resource = CUgraphicsResource;

} // namespace

#include "api/common/Graphics.inc"

CUresult cuGLInit() {
  return withContext([](Context &) { return Error::success(); }); // any context can share
}

CUresult cuGLCtxCreate(CUcontext *context, unsigned flags, CUdevice ordinal) {
  return cuCtxCreate_v2(context, flags, ordinal);
}

CUresult cuGLMapBufferObject(CUdeviceptr *pointer, size_t *bytes, unsigned buffer) {
  return mapBuffer(pointer, bytes, buffer, nullptr);
}

CUresult cuGLMapBufferObjectAsync(CUdeviceptr *pointer, size_t *bytes, unsigned buffer,
                                  CUstream stream) {
  return mapBuffer(pointer, bytes, buffer, stream);
}
