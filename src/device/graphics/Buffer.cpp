#include "device/graphics/Object.h"

#include <cstring>

namespace softwarp::device::gl {
namespace {

enum : Enum {
  BufferSize = 0x8764,
  BufferMapped = 0x88BC,
  BufferAccessFlags = 0x911F,
  BufferImmutableStorage = 0x821F,
  StreamCopy = 0x88E2,
  MapReadBit = 0x01,
  MapPersistentBit = 0x40,
};

// The two binding points that nothing but copies looks at.
constexpr BindingPoint own{0x8F36, 0x8F36}, staging{0x8F37, 0x8F37};

class Buffer final : public Object {
public:
  explicit Buffer(Name name) : name(name) {}

  Expected<Layout> inspect(const OpenGL &gl) override {
    ScopedState state(gl);
    TRY(bind(gl, state));
    bytes = parameter(gl, BufferSize);
    if (bytes == 0)
      return failLoudly(cudaErrorInvalidValue, describe() + " has no storage");
    isImmutable =
        (gl.offers({44, INT_MAX}) ||
         gl.hasExtension(gl.isEmbedded ? "GL_EXT_buffer_storage" : "GL_ARB_buffer_storage")) &&
        parameter(gl, BufferImmutableStorage);
    return Layout{uint64_t(bytes)};
  }

  Error read(const OpenGL &gl, std::byte *to) const override {
    ScopedState state(gl);
    TRY(bindForCopy(gl, state));
    if (isImmutable) {
      stage(gl, state, nullptr);
      gl.CopyBufferSubData(own.target, staging.target, 0, 0, bytes);
    }
    const Enum source = (isImmutable ? staging : own).target;
    const void *view = gl.MapBufferRange(source, 0, bytes, MapReadBit);
    if (!view)
      return failLoudly(cudaErrorMapBufferObjectFailed, describe() + " cannot be read");
    std::memcpy(to, view, bytes);
    gl.UnmapBuffer(source);
    return Error::success();
  }

  Error write(const OpenGL &gl, const std::byte *from) const override {
    ScopedState state(gl);
    TRY(bindForCopy(gl, state));
    if (isImmutable) {
      stage(gl, state, from);
      gl.CopyBufferSubData(staging.target, own.target, 0, 0, bytes);
    } else {
      gl.BufferSubData(own.target, 0, bytes, from);
    }
    return Error::success();
  }

private:
  std::string describe() const { return "OpenGL's buffer " + std::to_string(name); }

  static int64_t parameter(const OpenGL &gl, Enum which) {
    int64_t value = 0;
    gl.GetBufferParameteri64v(own.target, which, &value);
    return value;
  }

  Error bind(const OpenGL &gl, ScopedState &state) const {
    if (gl.IsBuffer(name) && state.bind(gl.BindBuffer, own, name))
      return Error::success();
    return failLoudly(cudaErrorInvalidValue, describe() + " does not exist");
  }

  Error bindForCopy(const OpenGL &gl, ScopedState &state) const {
    TRY(bind(gl, state));
    if (parameter(gl, BufferMapped) && !(parameter(gl, BufferAccessFlags) & MapPersistentBit))
      return failLoudly(cudaErrorAlreadyMapped, describe() + " is mapped by glMapBuffer");
    return Error::success();
  }

  /// Immutable storage may allow nothing but copies to and from another buffer.
  void stage(const OpenGL &gl, ScopedState &state, const std::byte *contents) const {
    state.bind(gl.BindBuffer, staging, state.create(gl.GenBuffers, gl.DeleteBuffers));
    gl.BufferData(staging.target, bytes, contents, StreamCopy);
  }

  const Name name;
  ptrdiff_t bytes = 0;
  bool isImmutable = false;
};

} // namespace

std::unique_ptr<Object> buffer(Name name) { return std::make_unique<Buffer>(name); }

} // namespace softwarp::device::gl
