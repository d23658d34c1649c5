// Texture and surface objects.
#include "api/runtime/Textures.h"

#include "device/Context.h"
#include "device/texture/Array.h"
#include "device/texture/Texture.h"

using namespace softwarp::api::runtime;

Error softwarp::api::runtime::checkSampling(const Context &context, const TextureSpec &spec) {
  TRY_LET(format, formatOf(context.device, spec));
  const bool normalizes = spec.sampling.readMode == cudaReadModeNormalizedFloat;
  TRY(require(normalizes ? format.canBeNormalized() : format.isInteger() || format.isFloat(),
              "the read mode does not suit the format", cudaErrorInvalidNormSetting));
  return require(normalizes || !format.isInteger() ||
                     spec.sampling.filterMode != cudaFilterModeLinear ||
                     spec.resource.resType == cudaResourceTypeLinear,
                 "integers cannot be filtered", cudaErrorInvalidFilterSetting);
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *object, const cudaResourceDesc *resource,
                                    const cudaTextureDesc *sampling,
                                    const cudaResourceViewDesc *view) {
  return withContext([&](Context &context) -> Error {
    TRY(require(object && resource, "the resource or the pointer for the result is null"));
    TRY(require(sampling, "the texture's description is null", cudaErrorInvalidResourceHandle));
    const TextureSpec spec{*resource, *sampling, view ? std::optional(*view) : std::nullopt};
    TRY(checkSampling(context, spec));
    return store(object, createTextureObject(context, spec));
  });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t object) {
  return withContext([&](Context &) { return destroyTextureObject(object); });
}

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc *resource,
                                             cudaTextureObject_t object) {
  return withObject(handles().textures, object,
                    [&](Texture &texture) { return store(resource, texture.spec.resource); });
}

cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc *result, cudaTextureObject_t object) {
  return withObject(handles().textures, object, [&](Texture &texture) {
    cudaTextureDesc sampling = texture.spec.sampling;
    if (!texture.format.canBeNormalized())
      sampling.readMode = cudaReadModeElementType;
    return store(result, sampling);
  });
}

cudaError_t cudaGetTextureObjectResourceViewDesc(cudaResourceViewDesc *view,
                                                 cudaTextureObject_t object) {
  return withObject(handles().textures, object, [&](Texture &texture) {
    return store(view, texture.spec.view.value_or(cudaResourceViewDesc{}));
  });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *object, const cudaResourceDesc *resource) {
  return withContext([&](Context &context) -> Error {
    TRY(require(object && resource, "the resource or the pointer for the result is null"));
    return store(object, createSurfaceObject(context, *resource));
  });
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t object) {
  return withContext([&](Context &) { return destroySurfaceObject(object); });
}

cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc *resource,
                                             cudaSurfaceObject_t object) {
  return withObject(handles().surfaces, object,
                    [&](Texture &surface) { return store(resource, surface.spec.resource); });
}

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t *texels,
                                                 const cudaChannelFormatDesc *format, int ordinal) {
  return withDevice(ordinal, [&](Device &) -> Error {
    TRY(require(format, "the format is null"));
    TRY_LET(texel, Format::from(*format));
    return store(texels, texel.longestBuffer());
  });
}
