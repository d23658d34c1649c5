#include "device/texture/Describe.h"

#include "device/Device.h"
#include "device/Handles.h"
#include "device/texture/Array.h"
#include "devicelib/texture/Channels.h"

#include <cmath>
#include <cstring>

namespace softwarp::device {
namespace {

using namespace devicelib::texture;

/// The memory of a resource.
struct Texels {
  Format format;
  Geometry geometry;
  llvm::SmallVector<Level, 1> levels;
  bool mipmapped = false;
};

Error checkStart(const Device &device, const void *start) {
  return require(start && uintptr_t(start) % device[cudaDevAttrTextureAlignment] == 0,
                 "the pointer is null, or not aligned for a texture");
}

Expected<Texels> inBuffer(const Device &device, const cudaResourceDesc &resource) {
  const auto &[start, channels, bytes] = resource.res.linear;
  TRY_LET(format, Format::from(channels));
  TRY(checkStart(device, start));
  const size_t width = bytes / format.texelBytes();
  TRY(require(width <= format.longestBuffer(), "there are more texels than a texture can have"));
  return Texels{
      format, Geometry::Buffer, {{static_cast<char *>(start), bytes, 0, {int(width), 1}, 1}}};
}

Expected<Texels> inRows(const Device &device, const cudaResourceDesc &resource) {
  const auto &[start, channels, width, height, pitch] = resource.res.pitch2D;
  TRY_LET(format, Format::from(channels));
  TRY(checkStart(device, start));
  TRY(require(pitch % device[cudaDevAttrTexturePitchAlignment] == 0,
              "the pitch is not aligned for a texture"));
  TRY(require(width <= size_t(device[cudaDevAttrMaxTexture2DLinearWidth]) &&
                  height <= size_t(device[cudaDevAttrMaxTexture2DLinearHeight]) &&
                  pitch <= size_t(device[cudaDevAttrMaxTexture2DLinearPitch]),
              "the texture is past the device's limits"));
  return Texels{format,
                width && height ? Geometry::Flat : Geometry::None,
                {{static_cast<char *>(start), pitch, 0, {int(width), int(height)}, 1}}};
}

Error narrowToView(Texels &texels, const ArrayShape &shape, const cudaResourceViewDesc &view) {
  TRY_LET(format, Format::from(view.format));
  TRY(require(format.texelBytes() == shape.format.texelBytes(),
              "the view's texels have another size"));
  TRY(require(view.width == shape.extent.width && view.height == shape.extent.height &&
                  view.depth == shape.extent.depth,
              "the view has another extent than its array"));
  TRY(require(view.firstMipmapLevel <= view.lastMipmapLevel &&
                  view.firstMipmapLevel < texels.levels.size() &&
                  (texels.mipmapped || view.lastMipmapLevel == 0),
              "the view has levels that its array lacks"));
  const unsigned perLayer = shape.isCube() ? cubeFaces : 1;
  TRY(require(view.firstLayer <= view.lastLayer &&
                  view.lastLayer < (shape.isLayered() ? shape.extent.depth / perLayer : 1),
              "the view has layers that its array lacks"));

  texels.format = format;
  texels.levels.truncate(std::min<size_t>(view.lastMipmapLevel + 1UL, texels.levels.size()));
  texels.levels.erase(texels.levels.begin(), texels.levels.begin() + view.firstMipmapLevel);
  if (shape.isLayered())
    for (Level &level : texels.levels) {
      level.texels += level.sliceBytes * view.firstLayer * perLayer;
      level.slices = int((view.lastLayer - view.firstLayer + 1) * perLayer);
    }
  return Error::success();
}

Expected<Texels> inArrays(llvm::ArrayRef<cudaArray_t> levels, const TextureSpec &spec) {
  TRY_LET(base, findArray(levels.front()));
  Texels texels{base->format, base->isCube()     ? Geometry::Cube
                              : base->isVolume() ? Geometry::Volume
                                                 : Geometry::Flat};
  texels.mipmapped = spec.resource.resType == cudaResourceTypeMipmappedArray;
  for (cudaArray_t handle : levels) {
    TRY_LET(array, findArray(handle));
    const Extent box = array->box();
    texels.levels.push_back({static_cast<char *>(toPointer(array->start)),
                             box.width,
                             box.width * box.height,
                             {int(array->extent.width), int(box.height)},
                             int(box.depth)});
  }
  if (spec.view)
    TRY(narrowToView(texels, *base, *spec.view));
  return texels;
}

Expected<Texels> texelsOf(const Device &device, const TextureSpec &spec) {
  switch (spec.resource.resType) {
  case cudaResourceTypeArray:
    return inArrays(spec.resource.res.array.array, spec);
  case cudaResourceTypeMipmappedArray: {
    TRY_LET(mipmap, handles().mipmappedArrays.find(spec.resource.res.mipmap.mipmap));
    return inArrays(mipmap->levels, spec);
  }
  case cudaResourceTypeLinear:
    return inBuffer(device, spec.resource);
  case cudaResourceTypePitch2D:
    return inRows(device, spec.resource);
  }
  return fail(cudaErrorInvalidValue, "unknown type of resource");
}

Encoding encodingOf(Format format, const cudaTextureDesc &sampling, unsigned channel) {
  Encoding encoding = format.encoding;
  if (sampling.readMode == cudaReadModeNormalizedFloat && format.canBeNormalized())
    encoding = isSigned(encoding) ? Encoding::SignedNormalized : Encoding::UnsignedNormalized;
  const bool isAlpha = channel > 0 && channel == format.channels - 1;
  return sampling.sRGB && encoding == Encoding::UnsignedNormalized && format.bits == 8 && !isAlpha
             ? Encoding::Srgb
             : encoding;
}

/// The border is a texel like any other, so it loses what the format cannot hold.
uint32_t encodeBorder(Encoding encoding, unsigned bits, float value) {
  if (encoding != Encoding::Srgb)
    return encodeNumber(encoding, bits, value);
  const double x = clampNumber(value, 0, 1);
  return std::lround(255 * (x <= 0.0031308 ? 12.92 * x : 1.055 * std::pow(x, 1 / 2.4) - 0.055));
}

void setChannels(Descriptor &texture, Format format, const cudaTextureDesc &sampling) {
  texture.channelBits = format.bits;
  texture.texelBytes = format.texelBytes();
  for (unsigned c = 0; c < format.channels; ++c) {
    texture.encodings[c] = encodingOf(format, sampling, c);
    const uint32_t bits = encodeBorder(texture.encodings[c], format.bits, sampling.borderColor[c]);
    std::memcpy(texture.border + c * format.bits / 8, &bits, format.bits / 8);
  }
}

/// The card keeps 21 fractional bits of a normalised coordinate, and more for a large texture.
float coordinateStep(const Level &base) {
  const int longest = std::max({base.size[0], base.size[1], base.slices});
  return longest <= 1 << 13 ? 0x1p-21f : longest <= 1 << 16 ? 0x1p-22f : 0x1p-23f;
}

void setAddressing(Descriptor &texture, const Texels &texels, const cudaTextureDesc &sampling) {
  const bool normalized =
      sampling.normalizedCoords || texels.mipmapped || texels.geometry == Geometry::Cube;
  texture.coordinateStep = normalized ? coordinateStep(texels.levels.front()) : 0;
  texture.seamless = sampling.seamlessCubemap;
  for (auto [mode, asked] : llvm::zip(texture.addressModes, sampling.addressMode))
    mode = texture.seamless || (!normalized && asked != cudaAddressModeBorder)
               ? cudaAddressModeClamp
               : asked;
}

void setFiltering(Descriptor &texture, const cudaTextureDesc &sampling) {
  const bool givesFloats = texture.encodings[0] >= Encoding::UnsignedNormalized;
  texture.blendsTexels = givesFloats && sampling.filterMode == cudaFilterModeLinear;
  texture.blendsLevels =
      givesFloats && sampling.mipmapFilterMode == cudaFilterModeLinear && texture.levelCount > 1;
  const auto toLevel = [&](float x) {
    return int(clampNumber(x, 0, float(texture.levelCount - 1)) * fixedOne);
  };
  texture.minLevel = toLevel(sampling.minMipmapLevelClamp);
  texture.maxLevel = toLevel(sampling.maxMipmapLevelClamp);
  texture.levelBias = int(clampNumber(sampling.mipmapLevelBias, -16, 16) * fixedOne);
  texture.maxAnisotropy = float(std::clamp(sampling.maxAnisotropy, 1U, 16U));
}

} // namespace

Expected<Format> formatOf(const Device &device, const TextureSpec &spec) {
  TRY_LET(texels, texelsOf(device, spec));
  return texels.format;
}

Expected<Descriptor> describe(const Device &device, const TextureSpec &spec) {
  const cudaTextureDesc &sampling = spec.sampling;
  TRY_LET(texels, texelsOf(device, spec));
  for (const unsigned mode : sampling.addressMode)
    TRY(require(mode <= cudaAddressModeBorder, "unknown address mode"));
  for (const unsigned mode : {sampling.filterMode, sampling.mipmapFilterMode})
    TRY(require(mode <= cudaFilterModeLinear, "unknown filter mode"));
  TRY(require(!sampling.seamlessCubemap || texels.geometry == Geometry::Cube,
              "only a cubemap can be seamless"));

  Descriptor texture{Descriptor::liveTag, texels.geometry};
  texture.levelCount = int(texels.levels.size());
  llvm::copy(texels.levels, texture.levels);
  setChannels(texture, texels.format, sampling);
  setAddressing(texture, texels, sampling);
  setFiltering(texture, sampling);
  return texture;
}

} // namespace softwarp::device
