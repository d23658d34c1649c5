// The calls that share memory, events and pools with other processes. The file that includes this
// adds the types of the handles to those of its API's Shared.h.

ENTRY(IpcGetMemHandle)(MemoryHandle *handle, Pointer pointer) {
  return withContext([&](Context &context) {
    return store(as<cudaIpcMemHandle_t>(handle),
                 exportMemory(context, std::bit_cast<DeviceAddress>(pointer)));
  });
}

ENTRY(IpcOpenMemHandle)(Pointer *pointer, MemoryHandle handle, unsigned flags) {
  return withContext([&](Context &context) -> Error {
    TRY(require(pointer, "the pointer for the result is null"));
    return store(as<DeviceAddress>(pointer),
                 openMemory(context, std::bit_cast<cudaIpcMemHandle_t>(handle), flags));
  });
}

ENTRY(IpcCloseMemHandle)(Pointer pointer) {
  return withContext([&](Context &context) {
    return closeMemory(context, std::bit_cast<DeviceAddress>(pointer));
  });
}

ENTRY(IpcGetEventHandle)(EventHandle *handle, cudaEvent_t event) {
  return withContext([&](Context &) -> Error {
    TRY_LET(found, handles().events.find(event));
    return store(as<cudaIpcEventHandle_t>(handle), found->exportHandle());
  });
}

ENTRY(IpcOpenEventHandle)(cudaEvent_t *event, EventHandle handle) {
  return withContext([&](Context &context) -> Error {
    TRY(require(event, "the pointer for the result is null"));
    return store(event, Event::open(context, std::bit_cast<cudaIpcEventHandle_t>(handle)));
  });
}

ENTRY(MemPoolExportToShareableHandle)(void *shareable, cudaMemPool_t handle, ShareableType type,
                                      ShareableFlags flags) {
  return run([&]() -> Error {
    TRY(require(shareable, "the pointer for the result is null"));
    TRY_LET(pool, handles().pools.find(handle));
    return store(static_cast<int *>(shareable), exportPool(*pool, type, flags));
  });
}

ENTRY(MemPoolImportFromShareableHandle)(cudaMemPool_t *pool, void *shareable, ShareableType type,
                                        ShareableFlags flags) {
  return run([&]() -> Error {
    TRY(require(pool, "the pointer for the result is null"));
    return store(pool, importPool(int(intptr_t(shareable)), type, flags));
  });
}

ENTRY(MemPoolExportPointer)(BlockHandle *data, Pointer pointer) {
  return run([&] {
    return store(as<cudaMemPoolPtrExportData>(data),
                 exportBlock(std::bit_cast<DeviceAddress>(pointer)));
  });
}

ENTRY(MemPoolImportPointer)(Pointer *pointer, cudaMemPool_t handle, BlockHandle *data) {
  return run([&]() -> Error {
    TRY(require(pointer, "the pointer for the result is null"));
    TRY_LET(pool, handles().pools.find(handle));
    return store(as<DeviceAddress>(pointer),
                 importBlock(*pool, as<cudaMemPoolPtrExportData>(data)));
  });
}
