// Devices and their primary contexts.
#include "api/driver/Call.h"
#include "device/Peers.h"

using namespace softwarp::api::driver;

CUresult cuDeviceGetCount(int *count) {
  return call([&] { return store(count, Device::count()); });
}

CUresult cuDeviceGet(CUdevice *result, int ordinal) {
  return withDevice(ordinal, [&](Device &) { return store(result, ordinal); });
}

CUresult cuDeviceGetName(char *name, int length, CUdevice ordinal) {
  return withDevice(ordinal,
                    [&](Device &device) { return storeText(name, length, device.name()); });
}

CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice ordinal) {
  return withDevice(ordinal, [&](Device &device) { return store(uuid, device.uuid()); });
}

CUresult cuDeviceTotalMem(size_t *bytes, CUdevice ordinal) {
  return withDevice(ordinal,
                    [&](Device &device) { return store(bytes, device.memory.capacity()); });
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice ordinal) {
  return withDevice(ordinal, [&](Device &device) -> Error {
    TRY(require(attribute > 0 && attribute < CU_DEVICE_ATTRIBUTE_MAX, "unknown attribute"));
    // Those that only the driver has describe features, of which softwarp has these.
    const int hasFeature =
        attribute == CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED ||
        (attribute == CU_DEVICE_ATTRIBUTE_GENERIC_COMPRESSION_SUPPORTED &&
         expectedToStdOptional(device.query(cudaDevAttrComputeCapabilityMajor)) >= 8) ||
        attribute == CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED;
    return store(value, expectedToStdOptional(device.query(attribute)).value_or(hasFeature));
  });
}

CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice ordinal) {
  return withDevice(ordinal, [&](Device &device) -> Error {
    TRY(store(major, device[cudaDevAttrComputeCapabilityMajor]));
    return store(minor, device[cudaDevAttrComputeCapabilityMinor]);
  });
}

CUresult cuDeviceGetPCIBusId(char *busId, int length, CUdevice ordinal) {
  return withDevice(ordinal,
                    [&](Device &device) { return storeText(busId, length, device.pciBusId()); });
}

CUresult cuDeviceGetByPCIBusId(CUdevice *ordinal, const char *busId) {
  return call([&] { return store(ordinal, Device::ordinalOnBus(busId)); });
}

CUresult cuDeviceCanAccessPeer(int *canAccess, CUdevice ordinal, CUdevice peer) {
  return call([&] { return store(canAccess, canAccessPeer(ordinal, peer)); });
}

CUresult cuDeviceGetP2PAttribute(int *value, CUdevice_P2PAttribute attribute, CUdevice from,
                                 CUdevice to) {
  return call([&] { return store(value, linkAttribute(attribute, from, to)); });
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice ordinal) {
  return withDevice(ordinal, [&](Device &device) -> Error {
    TRY(store(context, device.primary().handle));
    device.retainPrimary();
    return Error::success();
  });
}

CUresult cuDevicePrimaryCtxRelease(CUdevice ordinal) {
  return withDevice(ordinal, [](Device &device) { return device.releasePrimary(); });
}

CUresult cuDevicePrimaryCtxReset(CUdevice ordinal) {
  return withDevice(ordinal, [](Device &device) { return device.primary().reset(); });
}

CUresult cuDevicePrimaryCtxSetFlags(CUdevice ordinal, unsigned flags) {
  return withDevice(ordinal, [&](Device &device) { return device.primary().setFlags(flags); });
}

CUresult cuDevicePrimaryCtxGetState(CUdevice ordinal, unsigned *flags, int *active) {
  return withDevice(ordinal, [&](Device &device) -> Error {
    TRY(store(flags, device.primary().flags.load()));
    return store(active, device.primary().isActive());
  });
}
