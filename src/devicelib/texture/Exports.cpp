// The texture unit. include/softwarp/texture_ops.h declares it.
//
// Each function is inlined into the kernel and vectorised across a warp. The descriptor is the same
// for all lanes as a rule, so a test of one of its fields costs one scalar branch. What costs is
// the length of the code, at every call: so channels are loops that stay rolled, and most sampling
// is left to Sampler.h.
#include "devicelib/texture/Filtering.h"
#include "devicelib/texture/Sampler.h"

#include <softwarp/ops.h>

using namespace softwarp::devicelib;
using namespace softwarp::devicelib::texture;
using __softwarp::Fault;
using __softwarp::TextureQuery;

namespace {

const Descriptor &descriptorOf(unsigned long long object) {
  const auto &descriptor = *reinterpret_cast<const Descriptor *>(object);
  if (descriptor.tag != Descriptor::liveTag)
    __softwarp_trap(Fault::IllegalAddress);
  return descriptor;
}

/// Four values that a loop indexes, and that stay in registers.
template <class T> struct Four {
  T operator[](unsigned i) const {
    return select(i < 2, select(i == 0, a, b), select(i == 2, c, d));
  }
  void set(unsigned i, T value) {
    *this = {select(i == 0, value, a), select(i == 1, value, b), select(i == 2, value, c),
             select(i == 3, value, d)};
  }

  T a, b, c, d;
};

using Words = Four<uint32_t>;

void store(unsigned *result, Words words) {
#pragma unroll
  for (unsigned i = 0; i < 4; ++i)
    result[i] = words[i];
}

void forEach(unsigned count, auto body) {
#pragma clang loop unroll(disable)
  for (unsigned i = 0; i < count; ++i)
    body(i);
}

Words readTexel(const Descriptor &texture, const char *texel, unsigned channels) {
  Words words{};
  forEach(channels, [&](unsigned c) { words.set(c, readChannel(texture, texel, c)); });
  return words;
}

/// Such a read is the most common, and is shorter than the call of the sampler would be.
bool picksPlainly(const Descriptor &texture) {
  return (texture.geometry == Geometry::Flat) & !texture.blendsTexels &
         (texture.coordinateStep == 0) & (texture.addressModes[0] == cudaAddressModeClamp) &
         (texture.addressModes[1] == cudaAddressModeClamp);
}

Words pickPlainly(const Descriptor &texture, Point point, unsigned offsets, unsigned channels) {
  const Level &level = texture.levels[0];
  const auto along = [&](int which, float coordinate) {
    const Axis axis{cudaAddressModeClamp, 0, level.size[which],
                    axisOf(texture, level, which, offsets).offset};
    return axis.resolve(axis.nearest(coordinate));
  };
  const uint32_t column = along(0, point.x) * texture.texelBytes;
  return readTexel(texture, addressOf(level, column, along(1, point.y), point.slice), channels);
}

void sample(unsigned *texel, unsigned channels, unsigned long long object, Geometry geometry,
            Vector at, unsigned layer, int level, unsigned offsets) {
  const Descriptor &texture = descriptorOf(object);
  if (geometry == Geometry::Flat && picksPlainly(texture))
    return store(texel,
                 pickPlainly(texture, locate(texture, geometry, at, layer), offsets, channels));
#pragma unroll
  for (unsigned first = 0; first < 4; first += 2) {
    const Wish wish{offsets, geometry, first, std::min(channels - first, 2U)};
    const uint64_t pair =
        channels > first ? sampleNatively(object, wish, at.x, at.y, at.z, layer, level) : 0;
    texel[first] = uint32_t(pair);
    texel[first + 1] = pair >> 32;
  }
}

/// It passes through the filter, which widens a signed byte to 16 bits inexactly.
uint32_t gatherChannel(const Descriptor &texture, const char *texel, unsigned channel) {
  return texture.encodings[channel] == Encoding::SignedNormalized
             ? roundNormalized(Encoding::SignedNormalized, texture.channelBits,
                               loadChannel(texture, texel, channel) * fixedOne)
             : readChannel(texture, texel, channel);
}

/// The card's estimate, which takes no square root.
float lengthOf(float x, float y, float z) {
  const float larger = std::max(fabs(x), fabs(y)), smaller = std::min(fabs(x), fabs(y));
  const float middle = std::max(smaller, std::min(larger, fabs(z)));
  return std::max(larger, fabs(z)) + middle * (11.0f / 32) + std::min(smaller, fabs(z)) / 4;
}

/// From the first 8 bits of the fraction.
int fixedLogarithm(float x) {
  const uint32_t bits = bitsOf(x), fraction = bits >> 15 & 255;
  const float middle = 1 + (float(fraction) + 0.5f) / 256;
  return (int(bits >> 23 & 255) - exponentBias<float>)*fixedOne +
         select(fraction != 0, int(__builtin_log2f(middle) * fixedOne + 0.5f), 0);
}

/// How a step in a cube's direction `at` moves the point on its face.
Vector stepOnFace(Vector at, Vector step) {
  const int face = faceOf(at);
  const Vector p = onFace(face, at), d = onFace(face, step);
  return {(d.x - d.z * p.x / p.z) / (2 * p.z), (d.y - d.z * p.y / p.z) / (2 * p.z), 0};
}

char *surfaceAddress(const Descriptor &surface, int x, int y, int z, unsigned bytes,
                     unsigned boundary) {
  if (x & (bytes - 1))
    __softwarp_trap(Fault::MisalignedAddress);
  const Level &level = surface.levels[0];
  const int lastX = int(level.rowBytes & -uint64_t(bytes)) - int(bytes);
  const int nearX = std::max(std::min(x, lastX), 0);
  const int nearY = std::max(std::min(y, level.size[1] - 1), 0);
  const int nearZ = std::max(std::min(z, level.slices - 1), 0);
  const bool inside = (nearX == x) & (nearY == y) & (nearZ == z);
  const bool exists = (lastX >= 0) & (inside | (boundary == cudaBoundaryModeClamp));
  if (boundary == cudaBoundaryModeTrap && !exists)
    __softwarp_trap(Fault::IllegalAddress);
  return select(exists, const_cast<char *>(addressOf(level, unsigned(nearX), nearY, nearZ)),
                nullptr);
}

/// An integer that does not fit saturates.
uint32_t encodeWord(Encoding encoding, unsigned bits, uint32_t word) {
  const uint32_t largest = ~0U >> (32 - bits + isSigned(encoding));
  if (encoding == Encoding::Signed)
    return std::max(std::min(int32_t(word), int32_t(largest)), int32_t(~largest));
  return encoding == Encoding::Unsigned ? std::min(word, largest)
                                        : encodeNumber(encoding, bits, fromBits<float>(word));
}

} // namespace

int __softwarp_texture_level(float level) { return int(clampNumber(level, -64, 64) * fixedOne); }

int __softwarp_texture_gradient_level(unsigned long long object, Geometry geometry, float x,
                                      float y, float z, float ax, float ay, float az, float bx,
                                      float by, float bz) {
  const Descriptor &texture = descriptorOf(object);
  const Level &base = texture.levels[0];
  const auto inTexels = [&](Vector step) -> Vector {
    if (geometry == Geometry::Cube)
      step = stepOnFace({x, y, z}, step);
    const auto scale = [](float part, int size) {
      return clampNumber(part, -0x1p64f, 0x1p64f) * float(size);
    };
    return {scale(step.x, base.size[0]), scale(step.y, base.size[1]), scale(step.z, base.slices)};
  };
  const Vector a = inTexels({ax, ay, az}), b = inTexels({bx, by, bz});
  // The footprint is measured along both gradients and along its two diagonals.
  const float lengths[] = {lengthOf(a.x, a.y, a.z), lengthOf(b.x, b.y, b.z),
                           lengthOf(a.x + b.x, a.y + b.y, a.z + b.z) * (11.0f / 16),
                           lengthOf(a.x - b.x, a.y - b.y, a.z - b.z) * (11.0f / 16)};
  float shortest = lengths[0], longest = lengths[0];
#pragma unroll
  for (const float length : lengths) {
    shortest = std::min(shortest, length);
    longest = std::max(longest, length);
  }
  return fixedLogarithm(std::max(shortest, longest / texture.maxAnisotropy));
}

#define SAMPLER(name, geometry)                                                                    \
  void __softwarp_sample_##name(unsigned *texel, unsigned channels, unsigned long long object,     \
                                float x, float y, float z, unsigned layer, int level,              \
                                unsigned offsets) {                                                \
    sample(texel, channels, object, Geometry::geometry, {x, y, z}, layer, level, offsets);         \
  }
SAMPLER(flat, Flat)
SAMPLER(volume, Volume)
SAMPLER(cube, Cube)

void __softwarp_texture_gather(unsigned *texels, unsigned channel, unsigned long long object,
                               Geometry geometry, float x, float y, float z, unsigned layer,
                               unsigned offsets) {
  const Descriptor &texture = descriptorOf(object);
  Words words{};
  if (texture.geometry == geometry) {
    const Level &level = texture.levels[0];
    const Point point = locate(texture, geometry, {x, y, z}, layer);
    const Axis across = axisOf(texture, level, 0, offsets),
               down = axisOf(texture, level, 1, offsets);
    const Quad quad = quadAround(texture, level, across, down, across.between(point.x, false),
                                 down.between(point.y, false), point.slice, 0,
                                 geometry == Geometry::Cube && texture.seamless);
    const Four<const char *> counterclockwise{quad.texels[2], quad.texels[3], quad.texels[1],
                                              quad.texels[0]};
    forEach(4, [&](unsigned i) {
      words.set(i, gatherChannel(texture, counterclockwise[i], channel % 4));
    });
  }
  store(texels, words);
}

void __softwarp_texture_fetch(unsigned *texel, unsigned channels, unsigned long long object,
                              Geometry geometry, int x, int y, int z, int levelIndex) {
  const Descriptor &texture = descriptorOf(object);
  Words words{};
  if (texture.geometry == geometry && unsigned(levelIndex) < unsigned(texture.levelCount)) {
    const Level &level = texture.levels[levelIndex];
    if ((unsigned(x) < unsigned(level.size[0])) & (unsigned(y) < unsigned(level.size[1])) &
        (unsigned(z) < unsigned(level.slices)))
      words = readTexel(texture, addressOf(level, uint64_t(unsigned(x)) * texture.texelBytes, y, z),
                        channels);
  }
  store(texel, words);
}

unsigned __softwarp_texture_query(unsigned long long object, TextureQuery what, int levelIndex) {
  const Descriptor &texture = descriptorOf(object);
  if (unsigned(levelIndex) >= unsigned(texture.levelCount))
    return 0;
  const Level &level = texture.levels[levelIndex];
  switch (what) {
  case TextureQuery::Width:
    return level.size[0];
  case TextureQuery::Height:
    return level.size[1];
  case TextureQuery::Depth:
  case TextureQuery::Layers:
    return level.slices / (texture.geometry == Geometry::Cube ? 6 : 1);
  case TextureQuery::Levels:
    break;
  }
  return texture.levelCount;
}

void *__softwarp_surface_address(unsigned long long object, int x, int y, int z, unsigned bytes,
                                 unsigned boundary) {
  return surfaceAddress(descriptorOf(object), x, y, z, bytes, boundary);
}

void __softwarp_surface_store_texel(unsigned long long object, int x, int y, int z,
                                    unsigned boundary, unsigned r, unsigned g, unsigned b,
                                    unsigned a) {
  const Descriptor &surface = descriptorOf(object);
  const unsigned bytes = surface.texelBytes, channelBytes = surface.channelBits / 8;
  const int xBytes = std::min(std::max(x, -1), surface.levels[0].size[0]) * int(bytes);
  if (char *texel = surfaceAddress(surface, xBytes, y, z, bytes, boundary))
    forEach(bytes, [&](unsigned i) {
      const unsigned c = i / channelBytes;
      texel[i] = char(encodeWord(surface.encodings[c], surface.channelBits, Words{r, g, b, a}[c]) >>
                      i % channelBytes * 8);
    });
}
