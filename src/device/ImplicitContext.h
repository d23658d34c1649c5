// The runtime and the libraries start a device's primary context when a call first needs one. The
// driver never does.
#pragma once

#include "device/Status.h"

#include <memory>

namespace softwarp::device {

class Context;
class Device;
class Stream;

namespace implicit {

/// The device of the thread's context, or else its default, which is the first unless set.
Expected<Device &> currentDevice();
void setDefaultDevice(int ordinal);
/// Starts the device's primary context if need be, and makes it the thread's.
Context &bindPrimary(Device &device);
/// The thread's context, or else the primary one, if it is usable.
Expected<Context &> currentContext();
Expected<std::shared_ptr<Stream>> findStream(cudaStream_t handle);

} // namespace implicit
} // namespace softwarp::device
