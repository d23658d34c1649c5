#include "device/graphics/Resource.h"

#include "device/Context.h"
#include "device/Observer.h"
#include "device/graph/Capture.h"
#include "support/Messages.h"

#include "llvm/Support/xxhash.h"

#include <softwarp/gl_runtime_api.h>

using namespace llvm;

namespace softwarp::device {
namespace {

constexpr unsigned mapFlagBits = cudaGraphicsMapFlagsReadOnly | cudaGraphicsMapFlagsWriteDiscard;

Error checkMapFlags(unsigned flags) {
  return require(flags <= cudaGraphicsMapFlagsWriteDiscard, "unknown or contradictory flags");
}

unsigned arrayFlagsFor(unsigned flags) {
  return (flags & cudaGraphicsRegisterFlagsSurfaceLoadStore ? cudaArraySurfaceLoadStore : 0) |
         (flags & cudaGraphicsRegisterFlagsTextureGather ? cudaArrayTextureGather : 0);
}

} // namespace

GraphicsResource::GraphicsResource(Context &context, std::unique_ptr<gl::Object> object,
                                   unsigned flags)
    : context(context), object(std::move(object)), arrayFlags(arrayFlagsFor(flags)),
      mapFlags(flags & mapFlagBits) {}

GraphicsResource::~GraphicsResource() {
  dropArrays();
  if (mapping)
    context.memory.retire(*mapping);
}

Expected<GraphicsResource::Handle>
GraphicsResource::add(Context &context, std::unique_ptr<gl::Object> object, unsigned flags) {
  TRY_LET(gl, gl::OpenGL::current());
  TRY(object->inspect(gl).takeError());
  const auto resource = std::make_shared<GraphicsResource>(context, std::move(object), flags);
  return resource->handle = handles().graphicsResources.add(resource);
}

Expected<GraphicsResource::Handle> GraphicsResource::registerBuffer(Context &context, gl::Name name,
                                                                    unsigned flags) {
  TRY(checkMapFlags(flags));
  return add(context, gl::buffer(name), flags);
}

Expected<GraphicsResource::Handle>
GraphicsResource::registerImage(Context &context, gl::Name name, gl::Enum target, unsigned flags) {
  TRY(checkMapFlags(flags & ~(cudaGraphicsRegisterFlagsSurfaceLoadStore |
                              cudaGraphicsRegisterFlagsTextureGather)));
  TRY_LET(image, gl::image(name, target));
  return add(context, std::move(image), flags);
}

Error GraphicsResource::unregister(Handle handle) {
  TRY_LET(resource, handles().graphicsResources.find(handle));
  TRY(resource->context.synchronize());
  if (resource->mapping && gl::OpenGL::isCurrent())
    consumeError(unmap(*resource->context.legacyStream(), handle)); // the object may be gone
  return handles().graphicsResources.remove(handle);
}

Error GraphicsResource::registerByName(Context &context, gl::Name name) {
  if (const auto older = expectedToStdOptional(findByName(context, name)))
    TRY(unregister(*older));
  TRY_LET(handle, registerBuffer(context, name, 0));
  TRY_LET(resource, handles().graphicsResources.find(handle));
  resource->knownAs = name;
  return Error::success();
}

Expected<GraphicsResource::Handle> GraphicsResource::findByName(const Context &context,
                                                                gl::Name name) {
  Handle found = nullptr;
  handles().graphicsResources.forEach([&](const GraphicsResource &resource) {
    if (&resource.context == &context && resource.knownAs == name)
      found = resource.handle;
  });
  TRY(require(found, "the buffer is not registered"));
  return found;
}

Expected<GraphicsResource::Batch> GraphicsResource::findAll(ArrayRef<Handle> resources,
                                                            bool mapped) {
  Batch batch;
  for (const Handle handle : resources) {
    TRY_LET(resource, handles().graphicsResources.find(handle));
    TRY(require(!is_contained(batch, resource), "a resource is listed twice",
                cudaErrorInvalidResourceHandle));
    TRY(mapped ? require(bool(resource->mapping), "a resource is not mapped", cudaErrorNotMapped)
               : require(!resource->mapping, "a resource is mapped", cudaErrorAlreadyMapped));
    batch.push_back(resource);
  }
  return batch;
}

Error GraphicsResource::map(Stream &stream, ArrayRef<Handle> resources) {
  TRY(checkNotCaptured(stream));
  TRY_LET(batch, findAll(resources, /*mapped=*/false));
  TRY_LET(gl, gl::OpenGL::current());
  if (gl.offers({42, 31}))
    gl.MemoryBarrier(~0U); // for what shaders have stored
  for (const auto &resource : batch)
    TRY(resource->copyIn(gl));

  for (const auto &resource : batch) {
    Context &owner = resource->context;
    resource->mapping = owner.memory.lend(
        {MemoryKind::Device, resource->layout.bytes, &owner, resource->mapFlags, Origin::Graphics},
        resource->storage->start, resource->storage);
    TRY(announce(stream, activity::Allocate{*resource->mapping}));
  }
  return Error::success();
}

Error GraphicsResource::unmap(Stream &stream, ArrayRef<Handle> resources) {
  TRY(checkNotCaptured(stream));
  TRY_LET(batch, findAll(resources, /*mapped=*/true));
  TRY_LET(gl, gl::OpenGL::current());
  for (const auto &resource : batch)
    TRY(announce(stream, activity::Free{*resource->mapping}));
  TRY(stream.drain());

  Error errors = Error::success();
  for (const auto &resource : batch) {
    resource->context.memory.retire(*std::exchange(resource->mapping, nullptr));
    errors = joinErrors(std::move(errors), resource->copyOut(gl));
  }
  gl.Flush(); // for contexts that share the objects
  return errors;
}

Expected<gl::Layout> GraphicsResource::inspect(const gl::OpenGL &gl) const {
  TRY_LET(found, object->inspect(gl));
  for (ArrayShape &level : found.levels)
    level.flags |= arrayFlags;
  return found;
}

Error GraphicsResource::makeStorage(gl::Layout wanted) {
  dropArrays();
  storage = nullptr;
  layout = {};
  Request request{MemoryKind::Device, wanted.bytes, &context, 0, Origin::Graphics};
  request.bytes += observer ? observer->redZone(request) : 0;
  request.origin = Origin::Chunk;
  TRY(context.memory.allocate(request).moveInto(storage));
  context.memory.retire(*storage); // programs see only the mappings
  layout = std::move(wanted);
  if (!layout.levels.empty())
    mipmap = viewAsMipmappedArray(context, layout.levels, storage->start);
  return Error::success();
}

void GraphicsResource::dropArrays() {
  for (const auto &[place, array] : std::exchange(layers, {}))
    dropView(array);
  if (mipmap)
    dropView(std::exchange(mipmap, nullptr));
}

// The flags are only hints to a GPU, and some programs break their word. So what was to be
// discarded is still copied in, and what was to be read is still copied out if it has changed.
Error GraphicsResource::copyIn(const gl::OpenGL &gl) {
  TRY_LET(now, inspect(gl));
  if (now != layout)
    TRY(makeStorage(std::move(now)));
  TRY(object->read(gl, storage->contents));
  if (mapFlags == cudaGraphicsMapFlagsReadOnly)
    readOnlyChecksum = checksum();
  return Error::success();
}

Error GraphicsResource::copyOut(const gl::OpenGL &gl) {
  if (mapFlags == cudaGraphicsMapFlagsReadOnly) {
    if (checksum() == readOnlyChecksum)
      return Error::success();
    static std::once_flag warned;
    std::call_once(warned, reportWarning, "CUDA wrote to a resource that was mapped as read-only");
  }
  TRY_LET(now, inspect(gl));
  if (now != layout)
    return failLoudly(cudaErrorUnmapBufferObjectFailed,
                      "OpenGL gave the object other storage while it was mapped");
  return object->write(gl, storage->contents);
}

uint64_t GraphicsResource::checksum() const {
  return xxh3_64bits({reinterpret_cast<const uint8_t *>(storage->contents), layout.bytes});
}

Error GraphicsResource::setMapFlags(unsigned flags) {
  TRY(checkMapFlags(flags));
  TRY(require(!mapping, "the resource is mapped", cudaErrorAlreadyMapped));
  mapFlags = flags;
  return Error::success();
}

Error GraphicsResource::checkMapped(bool asArray) const {
  TRY(require(bool(mapping), "the resource is not mapped", cudaErrorNotMapped));
  return asArray ? require(mipmap, "the resource is a buffer", cudaErrorNotMappedAsArray)
                 : require(!mipmap, "the resource is an image", cudaErrorNotMappedAsPointer);
}

Expected<AddressRange> GraphicsResource::mappedBuffer() const {
  TRY(checkMapped(/*asArray=*/false));
  return mapping->range();
}

Expected<cudaMipmappedArray_t> GraphicsResource::mappedMipmap() const {
  TRY(checkMapped(/*asArray=*/true));
  return mipmap;
}

Expected<cudaArray_t> GraphicsResource::mappedArray(unsigned layer, unsigned level) {
  TRY(checkMapped(/*asArray=*/true));
  TRY_LET(whole, levelOf(mipmap, level));
  TRY_LET(array, findArray(whole));
  const bool hasLayers = array->isLayered() || array->isCube();
  TRY(require(layer < (hasLayers ? array->extent.depth : 1), "there is no such layer or face"));
  if (!hasLayers)
    return whole;
  cudaArray_t &view = layers[{level, layer}];
  if (!view) {
    const ArrayShape shape{array->format, {array->extent.width, array->extent.height}, arrayFlags};
    view = viewAsArray(context, shape, array->start + layer * shape.bytes());
  }
  return view;
}

Error storeOpenGlDevices(unsigned *count, int *devices, unsigned capacity, int which) {
  TRY(require(count && (devices || !capacity), "the pointer for a result is null"));
  TRY(require(which >= cudaGLDeviceListAll && which <= cudaGLDeviceListNextFrame,
              "unknown list of devices"));
  // Programs ask this to learn whether they can share at all.
  TRY(require(gl::OpenGL::isCurrent(), "this thread has no current OpenGL context",
              cudaErrorInvalidGraphicsContext));
  // Any device can share. As on a machine with one screen, the first is said to draw.
  if (capacity)
    *devices = 0;
  return store(count, 1);
}

} // namespace softwarp::device
