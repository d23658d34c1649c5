#include "device/ImplicitContext.h"

#include "device/HostThread.h"
#include "device/Process.h"

namespace softwarp::device::implicit {

static thread_local int defaultOrdinal;

Expected<Device &> currentDevice() {
  const Context *context = HostThread::current().context();
  return Device::get(context ? context->device.ordinal : defaultOrdinal);
}

void setDefaultDevice(int ordinal) { defaultOrdinal = ordinal; }

Context &bindPrimary(Device &device) {
  HostThread::current().bind(device.startPrimaryForRuntime());
  return device.primary();
}

Expected<Context &> currentContext() {
  TRY(checkNotForked());
  Context *context = HostThread::current().context();
  if (!context || (!context->isActive() && context->isPrimary())) {
    TRY_LET(device, currentDevice());
    context = &bindPrimary(device);
  }
  TRY(context->checkUsable());
  return *context;
}

Expected<std::shared_ptr<Stream>> findStream(cudaStream_t handle) {
  TRY_LET(context, currentContext());
  return HostThread::current().stream(context, handle);
}

} // namespace softwarp::device::implicit
