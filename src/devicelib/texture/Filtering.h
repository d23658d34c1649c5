// Linear filtering, with the card's roundings.
//
// A sample is a sum over quads, the 2x2 texels around it in each slice and each level that takes
// part. A weight of 256/256 is split between the levels, then between a level's slices, a slice's
// columns and a column's rows, and each split rounds to whole 256ths. So a fraction of 0.3 along
// both axes gives the far texel 23/256, not 0.09.
//
// Within a quad, texels are aligned to the largest of them and cut to a fixed number of bits, as by
// a fixed-point adder. The sum is rounded once, to a precision that depends on the format.
#pragma once

#include "devicelib/texture/Addressing.h"

namespace softwarp::devicelib::texture {

inline int share(int weight, int fraction) {
  return (weight * fraction + fixedOne / 2) >> fixedBits;
}

/// In the order (0, 0), (1, 0), (0, 1), (1, 1).
struct Quad {
  const char *texels[4];
  int weights[4];
};

/// Three faces meet at a cube's corner, so they share the weight of the fourth texel.
inline void shareCorner(Quad &quad, int missing) {
  int weight = 0;
#pragma unroll
  for (int i = 0; i < 4; ++i)
    weight += select(i == missing, quad.weights[i], 0);
  const int third = (weight * 171 + 256) >> 9;
#pragma unroll
  for (int i = 0; i < 4; ++i)
    quad.weights[i] +=
        select(i == missing, -weight, select(i == 3 - missing, weight - 2 * third, third));
}

inline Quad quadAround(const Descriptor &texture, const Level &level, Axis across, Axis down,
                       Position x, Position y, int slice, int weight, bool seamless) {
  const int right = share(weight, x.fraction), left = weight - right;
  const int topLeft = share(left, fixedOne - y.fraction), bottomRight = share(right, y.fraction);
  Quad quad{.weights = {topLeft, right - bottomRight, left - topLeft, bottomRight}};
  if (!seamless) {
#pragma unroll
    for (int i = 0; i < 4; ++i)
      quad.texels[i] = texelAt(texture, level, across.resolve(x.index + i % 2),
                               down.resolve(y.index + i / 2), slice);
    return quad;
  }
  int missing = -1;
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const unsigned column = x.index + i % 2, row = y.index + i / 2, size = level.size[0];
    quad.texels[i] = texelAroundCube(texture, level, int(column), int(row), slice);
    missing = select((column >= size) & (row >= size), i, missing);
  }
  shareCorner(quad, missing);
  return quad;
}

/// The biased exponent that a texel asks its quad to be aligned to.
inline int exponentOf(Encoding encoding, int32_t bits, int weight) {
  const float scale = numberOf(encoding, encoding == Encoding::Srgb ? bits | 7 : bits);
  return select(weight != 0, int(bitsOf(scale) >> 23 & 255), 0);
}

/// The last place that a quad with that exponent keeps, to the `power` of 1 or -1.
inline double unitOf(Encoding encoding, int exponent, int power = 1) {
  const int kept = encoding == Encoding::Half ? 15 : encoding == Encoding::Srgb ? 8 : 28;
  return fromBits<double>(uint64_t(1023 + power * (exponent - exponentBias<float> + 1 - kept))
                          << 52);
}

/// In 256ths of that unit. Without any weight it is -0, which leaves the sign of a sum alone.
inline double weigh(Encoding encoding, int32_t bits, int weight, int exponent) {
  const float value = numberOf(encoding, bits);
  const float counted = select(weight != 0, copysign(Axis::flushed(value), value), -0.0f);
  return trunc(counted * unitOf(encoding, exponent, -1)) * weight;
}

/// Normalised integers are filtered to 16 bits.
inline uint32_t roundNormalized(Encoding encoding, unsigned width, int32_t total) {
  const int32_t wide = width == 16          ? share(total, 1)
                       : isSigned(encoding) ? total + (((total >> 4) * 257 + 1024) >> 11)
                                            : share(total, 257);
  return bitsOf(std::max(float(wide) / fullScale(encoding, 16), -1.0f));
}

/// The word for the weighted sum of any other channel.
inline uint32_t roundSum(Encoding encoding, double sum) {
  // A tie goes away from zero.
  const bool isSingle = encoding == Encoding::Float;
  const uint64_t unit = uint64_t(1) << (isSingle ? 53 - 24 : 53 - 11);
  const double mean = sum * (1.0 / fixedOne);
  auto result = float(fromBits<double>((bitsOf(mean) + unit / 2) & -unit));
  if (encoding == Encoding::Half && fabs(mean) < 0x1p-14)
    result = floor(float(fabs(mean) * 0x1p24) + 0.5f) * 0x1p-24f;
  return select<uint32_t>(isNan(sum), isSingle ? 0x7fffffff : 0x7fffe000,
                          bitsOf(copysign(Axis::flushed(result), float(mean))));
}

} // namespace softwarp::devicelib::texture
