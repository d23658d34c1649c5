// Textures and renderbuffers.
#include "device/graphics/Object.h"
#include "device/graphics/PixelFormat.h"

#include "llvm/ADT/STLExtras.h"

namespace softwarp::device::gl {
namespace {

enum : Enum {
  TextureWidth = 0x1000,
  TextureHeight = 0x1001,
  TextureDepth = 0x8071,
  TextureInternalFormat = 0x1003,
  TextureMagFilter = 0x2800,
  TextureMinFilter = 0x2801,
  Nearest = 0x2600,
  FirstCubeFace = 0x8515,
  RenderbufferWidth = 0x8D42,
  RenderbufferHeight = 0x8D43,
  RenderbufferInternalFormat = 0x8D44,
  RenderbufferSamples = 0x8CAB,
  ColorAttachment = 0x8CE0,
  FramebufferComplete = 0x8CD5,
  ColorReadType = 0x8B9A,
  ColorReadFormat = 0x8B9B,
};

constexpr BindingPoint renderbuffer{0x8D41, 0x8CA7}, readFramebuffer{0x8CA8, 0x8CAA};

struct TextureKind : BindingPoint {
  bool hasLevels, hasDepth;
  unsigned arrayFlags = 0;
};

constexpr TextureKind flat{{0x0DE1, 0x8069}, true, false};
constexpr TextureKind textureKinds[] = {
    flat,
    {{0x84F5, 0x84F6}, false, false},                  // GL_TEXTURE_RECTANGLE
    {{0x8513, 0x8514}, true, false, cudaArrayCubemap}, // GL_TEXTURE_CUBE_MAP
    {{0x806F, 0x806A}, true, true},                    // GL_TEXTURE_3D
    {{0x8C1A, 0x8C1D}, true, true, cudaArrayLayered},  // GL_TEXTURE_2D_ARRAY
};

/// What OpenGL calls a texture image: one level, and of a cube one face.
struct Part {
  Enum target;
  int level;
  int width, height, depth;
  uint64_t offset;
};

class Texture final : public Object {
public:
  Texture(Name name, const TextureKind &kind) : name(name), kind(kind) {}

  Expected<Layout> inspect(const OpenGL &gl) override {
    ScopedState state(gl);
    TRY(bind(gl, state));
    const auto [extent, internal] = measure(gl, faceTarget(0), 0);
    if (!extent.width || !extent.height)
      return failLoudly(cudaErrorInvalidValue, describe() + " has no storage");
    TRY(PixelFormat::of(internal).moveInto(format));

    Layout layout;
    parts.clear();
    ArrayShape shape{format.inCuda, extent, kind.arrayFlags};
    const unsigned mostLevels = kind.hasLevels ? shape.mostLevels() : 1;
    for (; layout.levels.size() < mostLevels && addLevel(gl, shape, layout); shape = shape.halved())
      layout.levels.push_back(shape);
    if (layout.levels.empty())
      return failLoudly(cudaErrorInvalidValue, "the faces of " + describe() + " differ");
    return layout;
  }

  Error read(const OpenGL &gl, std::byte *to) const override {
    ScopedState state(gl);
    TRY(bind(gl, state));
    state.usePlainPixels();
    for (const Part &part : parts)
      if (gl.isEmbedded)
        TRY(readAsFramebuffer(gl, part, to + part.offset));
      else
        gl.GetTexImage(part.target, part.level, format.channels, format.type, to + part.offset);
    return Error::success();
  }

  Error write(const OpenGL &gl, const std::byte *from) const override {
    ScopedState state(gl);
    TRY(bind(gl, state));
    state.usePlainPixels();
    for (const auto &[target, level, width, height, depth, offset] : parts)
      if (kind.hasDepth)
        gl.TexSubImage3D(target, level, 0, 0, 0, width, height, depth, format.channels, format.type,
                         from + offset);
      else
        gl.TexSubImage2D(target, level, 0, 0, width, height, format.channels, format.type,
                         from + offset);
    return Error::success();
  }

private:
  std::string describe() const { return "OpenGL's texture " + std::to_string(name); }
  bool isCube() const { return kind.arrayFlags & cudaArrayCubemap; }
  unsigned faces() const { return isCube() ? cubeFaces : 1; }
  Enum faceTarget(unsigned face) const { return isCube() ? FirstCubeFace + face : kind.target; }

  Error bind(const OpenGL &gl, ScopedState &state) const {
    if (!gl.IsTexture(name))
      return failLoudly(cudaErrorInvalidValue, describe() + " does not exist");
    if (!state.bind(gl.BindTexture, kind, name))
      return failLoudly(cudaErrorInvalidValue, describe() + " has another target");
    return Error::success();
  }

  /// The extent, as CUDA gives it, and the internal format.
  std::pair<cudaExtent, Enum> measure(const OpenGL &gl, Enum target, int level) const {
    const auto parameter = [&](Enum which) {
      int value = 0;
      gl.GetTexLevelParameteriv(target, level, which, &value);
      return unsigned(value);
    };
    const unsigned depth = kind.hasDepth ? parameter(TextureDepth) : isCube() ? cubeFaces : 0;
    return {{parameter(TextureWidth), parameter(TextureHeight), depth},
            parameter(TextureInternalFormat)};
  }

  /// False unless each face has a next level of that shape.
  bool addLevel(const OpenGL &gl, const ArrayShape &shape, Layout &layout) {
    const int level = int(layout.levels.size());
    for (unsigned face = 0; face < faces(); ++face)
      if (const auto [extent, internal] = measure(gl, faceTarget(face), level);
          internal != format.internal || ArrayShape{shape.format, extent, shape.flags} != shape)
        return false;
    for (unsigned face = 0; face < faces(); ++face) {
      parts.push_back({faceTarget(face), level, int(shape.extent.width), int(shape.extent.height),
                       kind.hasDepth ? int(shape.extent.depth) : 1, layout.bytes});
      layout.bytes += shape.bytes() / faces();
    }
    return true;
  }

  /// OpenGL ES has no other way, and lets only the driver's favourite format out unconverted.
  Error readAsFramebuffer(const OpenGL &gl, const Part &part, std::byte *to) const {
    ScopedState state(gl);
    state.bind(gl.BindFramebuffer, readFramebuffer,
               state.create(gl.GenFramebuffers, gl.DeleteFramebuffers));
    for (int slice = 0; slice < part.depth; ++slice) {
      if (kind.hasDepth)
        gl.FramebufferTextureLayer(readFramebuffer.target, ColorAttachment, name, part.level,
                                   slice);
      else
        gl.FramebufferTexture2D(readFramebuffer.target, ColorAttachment, part.target, name,
                                part.level);
      if (gl.CheckFramebufferStatus(readFramebuffer.target) != FramebufferComplete ||
          !(format.isPlainRgba8() || (Enum(gl.integer(ColorReadFormat)) == format.channels &&
                                      Enum(gl.integer(ColorReadType)) == format.type)))
        return unsupported("an image that OpenGL ES cannot read back");
      gl.ReadPixels(0, 0, part.width, part.height, format.channels, format.type, to);
      to += uint64_t(part.width) * part.height * format.inCuda.texelBytes();
    }
    return Error::success();
  }

  const Name name;
  const TextureKind &kind;
  PixelFormat format{};
  std::vector<Part> parts;
};

/// Its texels pass through a texture. A blit would depend on much of the program's state.
class Renderbuffer final : public Object {
public:
  explicit Renderbuffer(Name name) : name(name) {}

  Expected<Layout> inspect(const OpenGL &gl) override {
    if (!gl.offers({43, 32}) && !gl.hasExtension("GL_ARB_copy_image"))
      return unsupported("sharing a renderbuffer without glCopyImageSubData");
    ScopedState state(gl);
    if (!gl.IsRenderbuffer(name) || !state.bind(gl.BindRenderbuffer, renderbuffer, name))
      return refuse("does not exist");
    const auto parameter = [&](Enum which) {
      int value = 0;
      gl.GetRenderbufferParameteriv(renderbuffer.target, which, &value);
      return value;
    };
    width = parameter(RenderbufferWidth);
    height = parameter(RenderbufferHeight);
    if (!width || !height)
      return refuse("has no storage");
    if (parameter(RenderbufferSamples))
      return refuse("is multisampled, which CUDA cannot share");
    TRY(PixelFormat::of(parameter(RenderbufferInternalFormat)).moveInto(format));
    const ArrayShape shape{format.inCuda, {size_t(width), size_t(height), 0}, 0};
    return Layout{shape.bytes(), {shape}};
  }

  Error read(const OpenGL &gl, std::byte *to) const override {
    ScopedState state(gl);
    const Name twin = createTwin(gl, state, nullptr);
    copy(gl, name, renderbuffer.target, twin, flat.target);
    Texture texture(twin, flat);
    TRY(texture.inspect(gl).takeError());
    return texture.read(gl, to);
  }

  Error write(const OpenGL &gl, const std::byte *from) const override {
    ScopedState state(gl);
    copy(gl, createTwin(gl, state, from), flat.target, name, renderbuffer.target);
    return Error::success();
  }

private:
  Error refuse(const char *why) const {
    return failLoudly(cudaErrorInvalidValue,
                      "OpenGL's renderbuffer " + llvm::Twine(name) + " " + why);
  }

  Name createTwin(const OpenGL &gl, ScopedState &state, const std::byte *texels) const {
    const Name twin = state.create(gl.GenTextures, gl.DeleteTextures);
    state.bind(gl.BindTexture, flat, twin);
    state.usePlainPixels();
    for (const Enum filter : {TextureMinFilter, TextureMagFilter})
      gl.TexParameteri(flat.target, filter, Nearest); // only a complete texture can be copied
    gl.TexImage2D(flat.target, 0, format.internal, width, height, 0, format.channels, format.type,
                  texels);
    return twin;
  }

  void copy(const OpenGL &gl, Name from, Enum fromTarget, Name to, Enum toTarget) const {
    gl.CopyImageSubData(from, fromTarget, 0, 0, 0, 0, to, toTarget, 0, 0, 0, 0, width, height, 1);
  }

  const Name name;
  int width = 0, height = 0;
  PixelFormat format{};
};

} // namespace

Expected<std::unique_ptr<Object>> image(Name name, Enum target) {
  if (target == renderbuffer.target)
    return std::make_unique<Renderbuffer>(name);
  for (const TextureKind &kind : textureKinds)
    if (kind.target == target)
      return std::make_unique<Texture>(name, kind);
  return failLoudly(cudaErrorInvalidValue,
                    "CUDA shares only 2D, rectangle, cube, 3D and 2D array textures, and "
                    "renderbuffers");
}

} // namespace softwarp::device::gl
