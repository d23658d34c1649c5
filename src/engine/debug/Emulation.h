// The operations that differ for kernels that were built with -deviceemu.
#pragma once

#include "engine/AddressSpace.h"

namespace softwarp::engine {

/// The operation `call_host`. Nothing in it can reach the scheduler, so no other thread runs.
void callHost(void (*thunk)(void *), void *frame);

/// Frees what a host function allocated. False if the running kernel cannot have such memory.
bool releaseHostMemory(DeviceAddress address);

} // namespace softwarp::engine
