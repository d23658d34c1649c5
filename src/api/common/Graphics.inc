// The calls for sharing with OpenGL, which differ between the APIs only in their names and types.
// The file that includes this adds Resource, ArrayHandle, MipmapHandle, MapCount and DeviceList to
// those of its API's Shared.h.

namespace {

using Handle = GraphicsResource::Handle;

Handle inCore(Resource resource) { return reinterpret_cast<Handle>(resource); }

/// Stores a handle or an address under the API's own type for it.
template <class Own, class Core> Error storeAs(Own *result, Expected<Core> value) {
  return value ? store(result, std::bit_cast<Own>(*value)) : value.takeError();
}

auto withResource(Resource handle, auto body, const char *name = __builtin_FUNCTION()) {
  return withContext(
      [&](Context &) -> Error {
        TRY_LET(resource, handles().graphicsResources.find(inCore(handle)));
        return body(*resource);
      },
      name);
}

auto changeMappings(auto change, int count, const Resource *resources, cudaStream_t queue,
                    const char *name = __builtin_FUNCTION()) {
  return withStream(
      queue,
      [&](Stream &stream) -> Error {
        TRY(require(count > 0 && resources, "there are no resources"));
        return change(stream, llvm::map_to_vector(llvm::ArrayRef(resources, count), inCore));
      },
      name);
}

/// For the calls from before CUDA 3.
auto withBuffer(unsigned buffer, cudaStream_t queue, auto body,
                const char *name = __builtin_FUNCTION()) {
  return withStream(
      queue,
      [&](Stream &stream) -> Error {
        TRY_LET(handle, GraphicsResource::findByName(stream.context, buffer));
        TRY_LET(resource, handles().graphicsResources.find(handle));
        return body(stream, handle, *resource);
      },
      name);
}

Error storeMappedBuffer(const GraphicsResource &resource, Pointer *pointer, size_t *bytes) {
  TRY_LET(range, resource.mappedBuffer());
  storeIfAsked(pointer, std::bit_cast<Pointer>(range.start));
  storeIfAsked(bytes, range.size);
  return Error::success();
}

auto mapBuffer(Pointer *pointer, size_t *bytes, unsigned buffer, cudaStream_t queue,
               const char *name = __builtin_FUNCTION()) {
  return withBuffer(
      buffer, queue,
      [&](Stream &stream, Handle handle, GraphicsResource &resource) -> Error {
        TRY(store(pointer, Pointer()));
        TRY(GraphicsResource::map(stream, handle));
        return storeMappedBuffer(resource, pointer, bytes);
      },
      name);
}

Error unmapBuffer(Stream &stream, Handle handle, GraphicsResource &) {
  return GraphicsResource::unmap(stream, handle);
}

} // namespace

ENTRY(GLGetDevices)(unsigned *count, int *devices, unsigned capacity, DeviceList which) {
  return withDevice(0,
                    [&](Device &) { return storeOpenGlDevices(count, devices, capacity, which); });
}

ENTRY(GraphicsGLRegisterBuffer)(Resource *resource, unsigned buffer, unsigned flags) {
  return withContext([&](Context &context) -> Error {
    TRY(store(resource, nullptr));
    return storeAs(resource, GraphicsResource::registerBuffer(context, buffer, flags));
  });
}

ENTRY(GraphicsGLRegisterImage)(Resource *resource, unsigned image, unsigned target,
                               unsigned flags) {
  return withContext([&](Context &context) -> Error {
    TRY(store(resource, nullptr));
    return storeAs(resource, GraphicsResource::registerImage(context, image, target, flags));
  });
}

ENTRY(GraphicsUnregisterResource)(Resource resource) {
  return withContext([&](Context &) { return GraphicsResource::unregister(inCore(resource)); });
}

ENTRY(GraphicsResourceSetMapFlags)(Resource handle, unsigned flags) {
  return withResource(handle,
                      [&](GraphicsResource &resource) { return resource.setMapFlags(flags); });
}

ENTRY(GraphicsMapResources)(MapCount count, Resource *resources, cudaStream_t stream) {
  return changeMappings(GraphicsResource::map, count, resources, stream);
}

ENTRY(GraphicsUnmapResources)(MapCount count, Resource *resources, cudaStream_t stream) {
  return changeMappings(GraphicsResource::unmap, count, resources, stream);
}

ENTRY(GraphicsResourceGetMappedPointer)(Pointer *pointer, size_t *bytes, Resource handle) {
  return withResource(handle, [&](GraphicsResource &resource) {
    return storeMappedBuffer(resource, pointer, bytes);
  });
}

ENTRY(GraphicsSubResourceGetMappedArray)(ArrayHandle *array, Resource handle, unsigned layer,
                                         unsigned level) {
  return withResource(handle, [&](GraphicsResource &resource) {
    return storeAs(array, resource.mappedArray(layer, level));
  });
}

ENTRY(GraphicsResourceGetMappedMipmappedArray)(MipmapHandle *mipmap, Resource handle) {
  return withResource(
      handle, [&](GraphicsResource &resource) { return storeAs(mipmap, resource.mappedMipmap()); });
}

ENTRY(GLRegisterBufferObject)(unsigned buffer) {
  return withContext(
      [&](Context &context) { return GraphicsResource::registerByName(context, buffer); });
}

ENTRY(GLUnregisterBufferObject)(unsigned buffer) {
  return withBuffer(buffer, nullptr, [](Stream &, Handle handle, GraphicsResource &) {
    return GraphicsResource::unregister(handle);
  });
}

ENTRY(GLSetBufferObjectMapFlags)(unsigned buffer, unsigned flags) {
  return withBuffer(buffer, nullptr, [&](Stream &, Handle, GraphicsResource &resource) {
    return resource.setMapFlags(flags);
  });
}

ENTRY(GLUnmapBufferObject)(unsigned buffer) { return withBuffer(buffer, nullptr, unmapBuffer); }

ENTRY(GLUnmapBufferObjectAsync)(unsigned buffer, cudaStream_t stream) {
  return withBuffer(buffer, stream, unmapBuffer);
}
