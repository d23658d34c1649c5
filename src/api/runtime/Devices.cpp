// Choosing a device, and the state of its context.
#include "api/runtime/Call.h"
#include "device/Peers.h"

#include <cuda_profiler_api.h>

using namespace softwarp::api::runtime;

cudaError_t cudaDriverGetVersion(int *version) {
  return call([&] { return store(version, cudaVersion); });
}

cudaError_t cudaRuntimeGetVersion(int *version) {
  static_assert(cudaVersion == CUDART_VERSION);
  return call([&] { return store(version, cudaVersion); });
}

cudaError_t cudaGetDeviceCount(int *count) {
  return withCurrentDevice([&](Device &) { return store(count, Device::count()); });
}

cudaError_t cudaGetDevice(int *ordinal) {
  return withCurrentDevice([&](Device &device) { return store(ordinal, device.ordinal); });
}

cudaError_t cudaSetDevice(int ordinal) {
  return withDevice(ordinal, [](Device &device) -> Error {
    bindPrimary(device);
    return Error::success();
  });
}

cudaError_t cudaInitDevice(int ordinal, unsigned deviceFlags, unsigned flags) {
  return withDevice(ordinal, [&](Device &device) -> Error {
    TRY(requireFlags(flags, cudaInitDeviceFlagsAreValid));
    Context &context = device.startPrimaryForRuntime();
    return flags ? context.setFlags(deviceFlags) : Error::success();
  });
}

cudaError_t cudaSetValidDevices(int *ordinals, int count) {
  return call([&]() -> Error {
    TRY(require(count == 0 || (count > 0 && ordinals), "the list is null, or its length negative"));
    for (int ordinal : llvm::ArrayRef(ordinals, count))
      TRY(Device::get(ordinal).takeError());
    setDefaultDevice(count ? ordinals[0] : 0);
    return Error::success();
  });
}

cudaError_t cudaChooseDevice(int *ordinal, const cudaDeviceProp *wanted) {
  return withCurrentDevice([&](Device &) -> Error {
    TRY(require(wanted, "the properties are null"));
    return store(ordinal, 0); // all are alike
  });
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int ordinal) {
  return withDevice(ordinal, [&](Device &device) { return store(value, device.query(attribute)); });
}

cudaError_t cudaDeviceGetPCIBusId(char *busId, int length, int ordinal) {
  return withDevice(ordinal,
                    [&](Device &device) { return storeText(busId, length, device.pciBusId()); });
}

cudaError_t cudaDeviceGetByPCIBusId(int *ordinal, const char *busId) {
  return call([&] { return store(ordinal, Device::ordinalOnBus(busId)); });
}

cudaError_t cudaGetDeviceFlags(unsigned *flags) {
  return withCurrentDevice(
      [&](Device &device) { return store(flags, device.primary().flags | cudaDeviceMapHost); });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return withCurrentDevice([&](Device &device) { return device.primary().setFlags(flags); });
}

cudaError_t cudaDeviceSynchronize() {
  return withContext([](Context &context) { return context.synchronize(); });
}

cudaError_t cudaDeviceReset() {
  return withCurrentDevice([](Device &device) { return device.primary().reset(); });
}

cudaError_t cudaDeviceGetLimit(size_t *value, cudaLimit limit) {
  return withContext([&](Context &context) { return store(value, context.limit(limit)); });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return withContext([&](Context &context) { return context.setLimit(limit, value); });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache *config) {
  return withContext(
      [&](Context &context) { return store(config, context.cachePreference.load()); });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache config) {
  return withContext([&](Context &context) { return context.setCachePreference(config); });
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig *config) {
  return withContext([&](Context &) { return store(config, cudaSharedMemBankSizeFourByte); });
}

cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig config) {
  return withContext([&](Context &) { return checkBankSize(config); });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
  return withContext([&](Context &) { return storePriorityRange(least, greatest); });
}

cudaError_t cudaDeviceCanAccessPeer(int *canAccess, int ordinal, int peer) {
  return call([&] { return store(canAccess, canAccessPeer(ordinal, peer)); });
}

cudaError_t cudaDeviceGetP2PAttribute(int *value, cudaDeviceP2PAttr attribute, int from, int to) {
  return call([&] { return store(value, linkAttribute(attribute, from, to)); });
}

cudaError_t cudaDeviceEnablePeerAccess(int ordinal, unsigned flags) {
  return withContext([&](Context &context) -> Error {
    TRY_LET(peer, Device::get(ordinal));
    return enablePeerAccess(context, peer.startPrimaryForRuntime(), flags);
  });
}

cudaError_t cudaDeviceDisablePeerAccess(int ordinal) {
  return withContext([&](Context &context) -> Error {
    TRY_LET(peer, Device::get(ordinal));
    return disablePeerAccess(context, peer.primary());
  });
}

// There is no L2 cache, so nothing persists in it.
cudaError_t cudaCtxResetPersistingL2Cache() {
  return finish(__func__, currentContext().takeError());
}
cudaError_t cudaProfilerStart() {
  return withContext([](Context &) { return switchProfiling(true); });
}
cudaError_t cudaProfilerStop() {
  return withContext([](Context &) { return switchProfiling(false); });
}

cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
cudaError_t cudaThreadGetCacheConfig(cudaFuncCache *config) {
  return cudaDeviceGetCacheConfig(config);
}
cudaError_t cudaThreadSetCacheConfig(cudaFuncCache config) {
  return cudaDeviceSetCacheConfig(config);
}
cudaError_t cudaThreadGetLimit(size_t *value, cudaLimit limit) {
  return cudaDeviceGetLimit(value, limit);
}
cudaError_t cudaThreadSetLimit(cudaLimit limit, size_t value) {
  return cudaDeviceSetLimit(limit, value);
}
