// A buffer, a texture or a renderbuffer of the program's, as a run of bytes.
#pragma once

#include "device/graphics/OpenGL.h"
#include "device/texture/Array.h"

namespace softwarp::device::gl {

struct Layout {
  bool operator==(const Layout &) const = default;

  uint64_t bytes = 0;
  /// An image's levels, which follow each other without gaps. A buffer has none.
  std::vector<ArrayShape> levels;
};

class Object {
public:
  virtual ~Object() = default;

  /// Looks at it anew, as the program may have given it other storage. It fails unless CUDA can
  /// share the object. The other two go by the latest answer.
  virtual Expected<Layout> inspect(const OpenGL &) = 0;
  virtual Error read(const OpenGL &, std::byte *to) const = 0;
  virtual Error write(const OpenGL &, const std::byte *from) const = 0;
};

std::unique_ptr<Object> buffer(Name name);
/// `target` says what kind of texture it is, or that it is a renderbuffer.
Expected<std::unique_ptr<Object>> image(Name name, Enum target);

} // namespace softwarp::device::gl
