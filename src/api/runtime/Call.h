// What every entry point of the runtime goes through. Its body is a lambda that returns
// llvm::Error, and the wrapper that it picks says what the body needs: nothing, a device, a context
// or a stream.
#pragma once

#include "device/HostThread.h"
#include "device/ImplicitContext.h"

#include <cuda_runtime_api.h>

namespace softwarp::api::runtime {

using namespace device;
using namespace device::implicit;

/// Turns `error` into the code that `name` returns, and makes it the thread's last error.
cudaError_t finish(const char *name, Error error);

cudaError_t call(auto body, const char *name = __builtin_FUNCTION()) {
  return finish(name, body());
}

cudaError_t withDevice(int ordinal, auto body, const char *name = __builtin_FUNCTION()) {
  Expected<Device &> device = Device::get(ordinal);
  return finish(name, device ? body(*device) : device.takeError());
}

cudaError_t withCurrentDevice(auto body, const char *name = __builtin_FUNCTION()) {
  Expected<Device &> device = currentDevice();
  return finish(name, device ? body(*device) : device.takeError());
}

cudaError_t withContext(auto body, const char *name = __builtin_FUNCTION()) {
  Expected<Context &> context = currentContext();
  return finish(name, context ? body(*context) : context.takeError());
}

cudaError_t withStream(cudaStream_t handle, auto body, const char *name = __builtin_FUNCTION()) {
  Expected<std::shared_ptr<Stream>> stream = findStream(handle);
  return finish(name, stream ? body(**stream) : stream.takeError());
}

/// For a call that needs a context, and the object behind a handle.
cudaError_t withObject(auto &table, auto handle, auto body,
                       const char *name = __builtin_FUNCTION()) {
  return withContext(
      [&](Context &) -> Error {
        TRY_LET(object, table.find(handle));
        return body(*object);
      },
      name);
}

} // namespace softwarp::api::runtime
