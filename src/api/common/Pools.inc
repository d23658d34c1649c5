// The calls for pools and for graphs' memory, which differ between the APIs only in their names.
// Each API's Shared.h gives those.

namespace {

auto withPool(cudaMemPool_t handle, auto body, const char *name = __builtin_FUNCTION()) {
  return withObject(handles().pools, handle, body, name);
}

} // namespace

ENTRY(MemGetDefaultMemPool)(cudaMemPool_t *pool, Location *location, AllocationType type) {
  return run([&] { return store(pool, Pool::defaultFor(as<cudaMemLocation>(location), type)); });
}

ENTRY(MemGetMemPool)(cudaMemPool_t *pool, Location *location, AllocationType type) {
  return run([&] { return store(pool, Pool::currentFor(as<cudaMemLocation>(location), type)); });
}

ENTRY(MemSetMemPool)(Location *location, AllocationType type, cudaMemPool_t pool) {
  return run([&] { return Pool::makeCurrent(as<cudaMemLocation>(location), type, pool); });
}

ENTRY(DeviceGetDefaultMemPool)(cudaMemPool_t *pool, int ordinal) {
  const cudaMemLocation location = deviceLocation(ordinal);
  return run([&] { return store(pool, Pool::defaultFor(&location, cudaMemAllocationTypePinned)); });
}

ENTRY(DeviceGetMemPool)(cudaMemPool_t *pool, int ordinal) {
  const cudaMemLocation location = deviceLocation(ordinal);
  return run([&] { return store(pool, Pool::currentFor(&location, cudaMemAllocationTypePinned)); });
}

ENTRY(DeviceSetMemPool)(int ordinal, cudaMemPool_t pool) {
  const cudaMemLocation location = deviceLocation(ordinal);
  return run([&] { return Pool::makeCurrent(&location, cudaMemAllocationTypePinned, pool); });
}

ENTRY(MemPoolCreate)(cudaMemPool_t *pool, const PoolProperties *properties) {
  return run([&] { return Pool::create(pool, as<const cudaMemPoolProps>(properties)); });
}

ENTRY(MemPoolDestroy)(cudaMemPool_t pool) {
  return run([&] { return Pool::destroy(pool); });
}

ENTRY(MemPoolTrimTo)(cudaMemPool_t handle, size_t bytes) {
  return withPool(handle, [&](Pool &pool) { return pool.trimTo(bytes); });
}

ENTRY(MemPoolGetAttribute)(cudaMemPool_t handle, PoolAttribute attribute, void *value) {
  return withPool(handle, [&](Pool &pool) { return pool.getAttribute(attribute, value); });
}

ENTRY(MemPoolSetAttribute)(cudaMemPool_t handle, PoolAttribute attribute, void *value) {
  return withPool(handle, [&](Pool &pool) { return pool.setAttribute(attribute, value); });
}

ENTRY(MemPoolGetAccess)(AccessFlags *flags, cudaMemPool_t handle, Location *location) {
  return withPool(
      handle, [&](Pool &pool) { return store(flags, pool.access(as<cudaMemLocation>(location))); });
}

ENTRY(MemPoolSetAccess)(cudaMemPool_t handle, const AccessRule *list, size_t count) {
  return withPool(
      handle, [&](Pool &pool) { return pool.setAccess(as<const cudaMemAccessDesc>(list), count); });
}

ENTRY(DeviceGraphMemTrim)(int ordinal) { return withDevice(ordinal, GraphBuffer::trim); }

ENTRY(DeviceGetGraphMemAttribute)(int ordinal, GraphMemoryAttribute attribute, void *value) {
  return withDevice(
      ordinal, [&](Device &device) { return getGraphMemoryAttribute(device, attribute, value); });
}

ENTRY(DeviceSetGraphMemAttribute)(int ordinal, GraphMemoryAttribute attribute, void *value) {
  return withDevice(
      ordinal, [&](Device &device) { return setGraphMemoryAttribute(device, attribute, value); });
}
