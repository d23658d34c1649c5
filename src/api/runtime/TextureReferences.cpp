// Texture and surface references.
#include "api/runtime/Textures.h"

#include "api/runtime/Registry.h"
#include "device/Context.h"
#include "device/texture/Array.h"
#include "device/texture/Texture.h"

#include <cstring>

using namespace softwarp::api::runtime;

namespace {

Expected<std::shared_ptr<Reference>> findReference(Context &context, const void *host,
                                                   cudaError_t ifUnknown) {
  const auto variable = llvm::expectedToStdOptional(Registry::get().variable(context, host));
  TRY(require(variable.has_value(), "this is no texture or surface reference", ifUnknown));
  TRY_LET(handle, Reference::of(context, *variable));
  return handles().references.find(handle);
}

cudaTextureDesc samplingOf(const textureReference &host) {
  return {.addressMode = {host.addressMode[0], host.addressMode[1], host.addressMode[2]},
          .filterMode = host.filterMode,
          .readMode = host.__readMode,
          .sRGB = host.sRGB,
          .normalizedCoords = host.normalized,
          .maxAnisotropy = host.maxAnisotropy,
          .mipmapFilterMode = host.mipmapFilterMode,
          .mipmapLevelBias = host.mipmapLevelBias,
          .minMipmapLevelClamp = host.minMipmapLevelClamp,
          .maxMipmapLevelClamp = host.maxMipmapLevelClamp};
}

Error apply(Reference &reference, Reference::Binding binding, const textureReference &host) {
  binding.spec.sampling = samplingOf(host);
  if (binding.bound)
    TRY(checkSampling(reference.context, binding.spec));
  return reference.rebind(binding);
}

/// The host's copies of the texture references that are bound.
struct Bound {
  static Bound &get() {
    static Bound bound;
    return bound;
  }

  std::mutex mutex;
  std::map<std::pair<const Context *, const textureReference *>, std::weak_ptr<Reference>>
      references;
};

cudaError_t bindTexture(const textureReference *host, auto choose,
                        const char *name = __builtin_FUNCTION()) {
  return withContext(
      [&](Context &context) -> Error {
        TRY_LET(reference, findReference(context, host, cudaErrorInvalidTexture));
        Reference::Binding binding;
        TRY(choose(context, binding));
        auto &[mutex, references] = Bound::get();
        const std::lock_guard lock(mutex);
        TRY(apply(*reference, binding, *host));
        references[{&context, host}] = binding.bound ? reference : nullptr;
        return Error::success();
      },
      name);
}

Error setFormat(Reference::Binding &binding, const cudaChannelFormatDesc *channels) {
  TRY(require(channels, "the format is null", cudaErrorInvalidChannelDescriptor));
  return Format::from(*channels).moveInto(binding.format);
}

/// An array keeps its own format, so `channels` need only be a valid one.
Error setArray(Reference::Binding &binding, auto array, const cudaChannelFormatDesc *channels) {
  binding.setResource(resourceOf(array));
  return channels ? setFormat(binding, channels) : Error::success();
}

template <class Host>
cudaError_t getReference(const Host **result, const void *symbol, cudaError_t ifUnknown,
                         const char *name = __builtin_FUNCTION()) {
  return withContext(
      [&](Context &context) -> Error {
        TRY(findReference(context, symbol, ifUnknown).takeError());
        return store(result, symbol);
      },
      name);
}

} // namespace

Error softwarp::api::runtime::refreshTextureReferences(Context &context) {
  auto &[mutex, references] = Bound::get();
  const std::lock_guard lock(mutex);
  std::erase_if(references, [](const auto &entry) { return entry.second.expired(); });
  for (const auto &[key, weak] : references) {
    const auto [owner, host] = key;
    const std::shared_ptr<Reference> reference = weak.lock();
    // The variable goes away with a shared library that is closed.
    if (!reference || owner != &context ||
        llvm::errorToBool(Registry::get().variable(context, host).takeError()))
      continue;
    const cudaTextureDesc wanted = samplingOf(*host);
    if (std::memcmp(&wanted, &reference->binding().spec.sampling, sizeof wanted) == 0)
      continue;
    // Programs free an array without unbinding it, and set the fields for its successor.
    if (!llvm::errorToBool(formatOf(context.device, reference->binding().spec).takeError()))
      TRY(apply(*reference, reference->binding(), *host));
  }
  return Error::success();
}

cudaError_t cudaBindTexture(size_t *offset, const textureReference *host, const void *pointer,
                            const cudaChannelFormatDesc *format, size_t bytes) {
  return bindTexture(host, [&](Context &context, Reference::Binding &binding) -> Error {
    TRY(setFormat(binding, format));
    return pointer ? binding.setBuffer(context, offset, toAddress(pointer), bytes)
                   : Error::success();
  });
}

cudaError_t cudaBindTexture2D(size_t *offset, const textureReference *host, const void *pointer,
                              const cudaChannelFormatDesc *format, size_t width, size_t height,
                              size_t pitch) {
  return bindTexture(host, [&](Context &context, Reference::Binding &binding) -> Error {
    TRY(setFormat(binding, format));
    return binding.setRows(context, offset, toAddress(pointer), width, height, pitch);
  });
}

cudaError_t cudaBindTextureToArray(const textureReference *host, cudaArray_const_t array,
                                   const cudaChannelFormatDesc *format) {
  return bindTexture(host, [&](Context &, Reference::Binding &binding) {
    return setArray(binding, array, format);
  });
}

cudaError_t cudaBindTextureToMipmappedArray(const textureReference *host,
                                            cudaMipmappedArray_const_t mipmap,
                                            const cudaChannelFormatDesc *format) {
  return bindTexture(host, [&](Context &, Reference::Binding &binding) {
    return setArray(binding, mipmap, format);
  });
}

cudaError_t cudaUnbindTexture(const textureReference *host) {
  return bindTexture(host,
                     [](Context &, Reference::Binding &) -> Error { return Error::success(); });
}

cudaError_t cudaGetTextureAlignmentOffset(size_t *offset, const textureReference *host) {
  return withContext([&](Context &context) -> Error {
    TRY_LET(reference, findReference(context, host, cudaErrorInvalidTexture));
    TRY(require(reference->binding().bound, "the texture is not bound",
                cudaErrorInvalidTextureBinding));
    return store(offset, reference->binding().offset);
  });
}

cudaError_t cudaGetTextureReference(const textureReference **host, const void *symbol) {
  return getReference(host, symbol, cudaErrorInvalidTexture);
}

cudaError_t cudaBindSurfaceToArray(const surfaceReference *host, cudaArray_const_t array,
                                   const cudaChannelFormatDesc *format) {
  return withContext([&](Context &context) -> Error {
    TRY_LET(reference, findReference(context, host, cudaErrorInvalidSurface));
    Reference::Binding binding;
    TRY(setArray(binding, array, format));
    return reference->rebind(binding);
  });
}

cudaError_t cudaGetSurfaceReference(const surfaceReference **host, const void *symbol) {
  return getReference(host, symbol, cudaErrorInvalidSurface);
}
