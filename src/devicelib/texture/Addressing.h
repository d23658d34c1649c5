// From coordinates to texels.
#pragma once

#include "devicelib/texture/Channels.h"

namespace softwarp::devicelib::texture {

/// A position along one axis: `fraction` of the way from texel `index` to the next.
struct Position {
  int index, fraction;
};

/// One axis of one level.
struct Axis {
  bool repeats() const { return mode == cudaAddressModeWrap || mode == cudaAddressModeMirror; }

  /// In texels, with one more fractional bit than a weight has.
  int toFixed(float coordinate) const {
    constexpr float far = 0x1p20f; // past any texture's edge
    if (step == 0)
      return int(floor(flushed(clampNumber(coordinate, -far, far)) * (2 * fixedOne)));
    float cut = floor(flushed(clampNumber(coordinate, -0x1p25f, 0x1p25f)) * (1 / step)) * step;
    if (repeats())
      cut -= 2 * floor(cut / 2);
    return int(
        floor(std::min<double>(std::max<double>(double(cut) * size, -far), far) * (2 * fixedOne)));
  }

  int nearest(float coordinate) const { return (toFixed(coordinate) >> (fixedBits + 1)) + offset; }

  /// Texel centres are at halves. `clamps` keeps the position between the outermost of them, which
  /// changes how the weights round.
  Position between(float coordinate, bool clamps) const {
    int fixed = ((toFixed(coordinate) + 1) >> 1) - fixedOne / 2 + offset * fixedOne;
    if (clamps && mode == cudaAddressModeClamp)
      fixed = std::min(std::max(fixed, 0), (size - 1) * fixedOne);
    return {fixed >> fixedBits, fixed & (fixedOne - 1)};
  }

  /// The texel that `index` stands for, or -1 for the border.
  int resolve(int index) const {
    if (!repeats())
      return mode == cudaAddressModeClamp ? std::min(std::max(index, 0), size - 1)
                                          : select(unsigned(index) < unsigned(size), index, -1);
    // CPUs have no vector division of integers.
    const int period = mode == cudaAddressModeMirror ? 2 * size : size;
    index -= period * int(floor((float(index) + 0.5f) * (1 / float(period))));
    return select(index < size, index, period - 1 - index);
  }

  static float flushed(float x) { return select(fabs(x) < 0x1p-126f, 0.0f, x); }

  cudaTextureAddressMode mode;
  float step;
  int size, offset;
};

inline Axis axisOf(const Descriptor &texture, const Level &level, int axis, unsigned offsets) {
  return {texture.addressModes[axis], texture.coordinateStep,
          axis == 2 ? level.slices : level.size[axis], int(offsets << (28 - 4 * axis)) >> 28};
}

inline const char *addressOf(const Level &level, uint64_t byteInRow, unsigned y, unsigned slice) {
  // Only a buffer, which has one row, can have a longer one.
  const uint64_t row = uint64_t(y) * uint32_t(level.rowBytes);
  return level.texels + (slice * level.sliceBytes + row + byteInRow);
}

/// A negative index stands for the border.
inline const char *texelAt(const Descriptor &texture, const Level &level, int x, int y, int slice) {
  return select((x | y | slice) < 0, texture.border,
                addressOf(level, uint32_t(x * texture.texelBytes), y, slice));
}

struct Vector {
  float x, y, z;
};

/// The faces are +x, -x, +y, -y, +z and -z. Of axes that tie, the last wins.
inline int faceOf(Vector v) {
  const float x = fabs(v.x), y = fabs(v.y), z = fabs(v.z);
  return select((z >= x) & (z >= y), 4 + (v.z < 0), select(y >= x, 2 + (v.y < 0), v.x < 0));
}

/// `v` as the face sees it: x runs along its rows, y down its columns and z out of the cube.
inline Vector onFace(int face, Vector v) {
  const auto sign = float(1 - 2 * (face & 1));
  const bool isX = face < 2, isY = face >> 1 == 1;
  return {select(isX, -sign * v.z, select(isY, v.x, sign * v.x)), select(isY, sign * v.z, -v.y),
          sign * select(isX, v.x, select(isY, v.y, v.z))};
}

/// The inverse of `onFace`.
inline Vector offFace(int face, Vector v) {
  const auto sign = float(1 - 2 * (face & 1));
  const bool isX = face < 2, isY = face >> 1 == 1;
  return {select(isX, sign * v.z, select(isY, v.x, sign * v.x)), select(isY, sign * v.z, -v.y),
          select(isX, -sign * v.x, sign * select(isY, v.y, v.z))};
}

/// Where a sample falls, whatever the geometry.
struct Point {
  float x, y, z;
  int slice; ///< Unless it is in a volume.
};

inline Point locate(const Descriptor &texture, Geometry geometry, Vector at, unsigned layer) {
  const int perLayer = geometry == Geometry::Cube ? 6 : 1;
  const int first =
      perLayer * int(std::min<unsigned>(layer & 0xffff, texture.levels[0].slices / perLayer - 1));
  if (geometry != Geometry::Cube)
    return {at.x, at.y, at.z, first};
  const int face = faceOf(at);
  const Vector seen = onFace(face, at);
  const float scale = select(seen.z == 0, 0.0f, 0.5f / seen.z);
  return {seen.x * scale + 0.5f, seen.y * scale + 0.5f, 0, first + face};
}

/// The texel at x, y of a cube's face, or that of the neighbouring face if it is over one edge.
inline const char *texelAroundCube(const Descriptor &texture, const Level &level, int x, int y,
                                   int slice) {
  // In half texels from the face's centre, one step over an edge is further out than the face is.
  const auto last = float(level.size[0] - 1);
  const int face = slice - 6 * int((float(slice) + 0.5f) * (1.0f / 6));
  const Vector direction = offFace(face, {float(2 * x) - last, float(2 * y) - last, last + 0.5f});
  const int next = faceOf(direction);
  const Vector seen = onFace(next, direction);
  const auto toIndex = [&](float half) { return int((clampNumber(half, -last, last) + last) / 2); };
  return texelAt(texture, level, toIndex(seen.x), toIndex(seen.y), slice - face + next);
}

} // namespace softwarp::devicelib::texture
