// Virtual memory management.
#include "device/memory/VirtualMemory.h"

#include "api/driver/Call.h"
#include "device/ipc/SharedPool.h"

using namespace softwarp::api::driver;

namespace {

constexpr auto descriptorType = CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR;

CUresult withVirtual(auto body, const char *name = __builtin_FUNCTION()) {
  return withDevice(
      0, [&](Device &device) { return body(VirtualMemory::of(device.memory)); }, name);
}

Expected<PhysicalMemory::Properties> propertiesOf(const CUmemAllocationProp *given) {
  TRY(require(given && given->type == CU_MEM_ALLOCATION_TYPE_PINNED,
              "the properties are null, or not those of pinned memory"));
  const auto location = std::bit_cast<cudaMemLocation>(given->location);
  TRY(checkPhysicalLocation(location));
  if (given->requestedHandleTypes)
    TRY(checkShareableType(given->requestedHandleTypes));
  return PhysicalMemory::Properties{location, given->requestedHandleTypes == descriptorType,
                                    given->allocFlags.compressionType ==
                                            CU_MEM_ALLOCATION_COMP_GENERIC &&
                                        location.type == cudaMemLocationTypeDevice};
}

/// A copy that is still queued must not find its pages gone.
void finishQueuedWork() {
  std::vector<std::shared_ptr<Context>> all;
  handles().contexts.forEach([&](Context &context) { all.push_back(context.shared_from_this()); });
  for (const auto &context : all)
    for (const Mark &mark : context->allUnfinished())
      mark.wait();
}

} // namespace

CUresult cuMemGetAllocationGranularity(size_t *bytes, const CUmemAllocationProp *properties,
                                       CUmemAllocationGranularity_flags option) {
  return call([&]() -> Error {
    TRY(require(properties, "the properties are null"));
    TRY(requireFlags(option, CU_MEM_ALLOC_GRANULARITY_RECOMMENDED));
    return store(bytes, VirtualMemory::granularity);
  });
}

CUresult cuMemAddressReserve(CUdeviceptr *address, size_t bytes, size_t alignment,
                             CUdeviceptr wanted, unsigned long long flags) {
  return withVirtual([&](VirtualMemory &memory) -> Error {
    TRY(require(address && !flags, "the pointer for the result is null, or there are flags"));
    return store(address, memory.reserve(bytes, alignment, DeviceAddress(wanted)));
  });
}

CUresult cuMemAddressFree(CUdeviceptr address, size_t bytes) {
  return withVirtual(
      [&](VirtualMemory &memory) { return memory.unreserve({DeviceAddress(address), bytes}); });
}

CUresult cuMemCreate(CUmemGenericAllocationHandle *handle, size_t bytes,
                     const CUmemAllocationProp *given, unsigned long long flags) {
  return withVirtual([&](VirtualMemory &memory) -> Error {
    TRY(require(handle && !flags, "the pointer for the result is null, or there are flags"));
    TRY_LET(properties, propertiesOf(given));
    return store(handle, memory.create(bytes, properties));
  });
}

CUresult cuMemRelease(CUmemGenericAllocationHandle handle) {
  return withVirtual([&](VirtualMemory &memory) { return memory.release(handle); });
}

CUresult cuMemRetainAllocationHandle(CUmemGenericAllocationHandle *handle, void *address) {
  return withVirtual([&](VirtualMemory &memory) -> Error {
    TRY(store(handle, 0));
    return store(handle, memory.retain(toAddress(address)));
  });
}

CUresult cuMemGetAllocationPropertiesFromHandle(CUmemAllocationProp *result,
                                                CUmemGenericAllocationHandle handle) {
  return withVirtual([&](VirtualMemory &memory) -> Error {
    TRY_LET(physical, memory.find(handle));
    const auto [location, exportable, compressible] = physical->properties;
    return store(result, CUmemAllocationProp{CU_MEM_ALLOCATION_TYPE_PINNED,
                                             exportable ? descriptorType : CU_MEM_HANDLE_TYPE_NONE,
                                             std::bit_cast<CUmemLocation>(location),
                                             nullptr,
                                             {.compressionType = compressible}});
  });
}

CUresult cuMemExportToShareableHandle(void *shareable, CUmemGenericAllocationHandle handle,
                                      CUmemAllocationHandleType type, unsigned long long flags) {
  return withVirtual([&](VirtualMemory &memory) -> Error {
    TRY(require(shareable && !flags, "the pointer for the result is null, or there are flags"));
    TRY(checkShareableType(type));
    TRY_LET(physical, memory.find(handle));
    return store(static_cast<int *>(shareable), physical->exportFile());
  });
}

CUresult cuMemImportFromShareableHandle(CUmemGenericAllocationHandle *handle, void *shareable,
                                        CUmemAllocationHandleType type) {
  return withVirtual([&](VirtualMemory &memory) -> Error {
    TRY(store(handle, 0));
    TRY(checkShareableType(type));
    const Context *context = HostThread::current().context();
    return store(handle,
                 memory.import(int(intptr_t(shareable)),
                               {cudaMemLocationTypeDevice, context ? context->device.ordinal : 0}));
  });
}

CUresult cuMemMap(CUdeviceptr address, size_t bytes, size_t offset,
                  CUmemGenericAllocationHandle handle, unsigned long long flags) {
  return withVirtual([&](VirtualMemory &memory) -> Error {
    TRY(requireFlags(flags, 0));
    return memory.map({DeviceAddress(address), bytes}, offset, handle);
  });
}

CUresult cuMemUnmap(CUdeviceptr address, size_t bytes) {
  return withVirtual([&](VirtualMemory &memory) -> Error {
    TRY(checkNotInCallback());
    finishQueuedWork();
    return memory.unmap({DeviceAddress(address), bytes});
  });
}

CUresult cuMemSetAccess(CUdeviceptr address, size_t bytes, const CUmemAccessDesc *given,
                        size_t count) {
  return withVirtual([&](VirtualMemory &memory) -> Error {
    TRY(checkNotInCallback());
    TRY(require(given && count > 0 && count <= Card::limit + 1,
                "the list is null, empty or too long"));
    const llvm::ArrayRef list(reinterpret_cast<const cudaMemAccessDesc *>(given), count);
    if (any_of(list,
               [](const auto &each) { return each.flags != cudaMemAccessFlagsProtReadWrite; }))
      finishQueuedWork();
    return memory.setAccess({DeviceAddress(address), bytes}, list);
  });
}

CUresult cuMemGetAccess(unsigned long long *flags, const CUmemLocation *location,
                        CUdeviceptr address) {
  return withVirtual([&](VirtualMemory &memory) -> Error {
    TRY(require(location, "the location is null"));
    return store(flags,
                 memory.access(DeviceAddress(address), std::bit_cast<cudaMemLocation>(*location)));
  });
}
