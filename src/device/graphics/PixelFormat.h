// The formats of OpenGL's images that CUDA can share.
#pragma once

#include "device/graphics/OpenGL.h"
#include "device/texture/Format.h"

namespace softwarp::device::gl {

struct PixelFormat {
  static Expected<PixelFormat> of(Enum internal);

  bool isPlainRgba8() const;

  Enum internal;
  /// The `format` and `type` with which OpenGL moves these texels bit for bit.
  Enum channels, type;
  Format inCuda;
};

} // namespace softwarp::device::gl
