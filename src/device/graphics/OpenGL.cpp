#include "device/graphics/OpenGL.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <dlfcn.h>

using namespace llvm;

namespace softwarp::device::gl {
namespace {

enum : Enum {
  Version = 0x1F02,
  Extensions = 0x1F03,
  NumExtensions = 0x821D,
  ContextFlags = 0x821E,
  ContextProfileMask = 0x9126,
};

constexpr Since oldestSupported{32, 31};
constexpr BindingPoint packBuffer{0x88EB, 0x88ED}, unpackBuffer{0x88EC, 0x88EF};

struct WindowSystem {
  const char *library, *currentContext, *lookUp;
};

constexpr WindowSystem windowSystems[] = {
    {"libGLX.so.0", "glXGetCurrentContext", "glXGetProcAddressARB"},
    {"libEGL.so.1", "eglGetCurrentContext", "eglGetProcAddress"},
    {"libGL.so.1", "glXGetCurrentContext", "glXGetProcAddressARB"}, // from before libglvnd
};

using LookUp = void *(*)(const char *);

/// Null if no context is current. The library may be one that the program opened for itself alone.
LookUp findLookUp() {
  for (const WindowSystem &system : windowSystems) {
    void *library = dlopen(system.library, RTLD_LAZY | RTLD_NOLOAD);
    if (!library)
      continue;
    const auto context = reinterpret_cast<void *(*)()>(dlsym(library, system.currentContext));
    const auto lookUp = reinterpret_cast<LookUp>(dlsym(library, system.lookUp));
    dlclose(library);
    if (context && context())
      return lookUp;
  }
  return nullptr;
}

struct StoreMode {
  Enum name;
  int plain;
  bool inEmbedded;
};

// Each line has GL_UNPACK_NAME and GL_PACK_NAME.
constexpr StoreMode storeModes[] = {
    {0x0CF0, 0, false}, {0x0D00, 0, false}, // SWAP_BYTES
    {0x0CF2, 0, true},  {0x0D02, 0, true},  // ROW_LENGTH
    {0x0CF3, 0, true},  {0x0D03, 0, true},  // SKIP_ROWS
    {0x0CF4, 0, true},  {0x0D04, 0, true},  // SKIP_PIXELS
    {0x0CF5, 1, true},  {0x0D05, 1, true},  // ALIGNMENT
    {0x806D, 0, true},  {0x806B, 0, false}, // SKIP_IMAGES
    {0x806E, 0, true},  {0x806C, 0, false}, // IMAGE_HEIGHT
};

constexpr std::pair<Enum, float> transferModes[] = {
    {0x0D14, 1}, {0x0D15, 0}, // GL_RED_SCALE, GL_RED_BIAS
    {0x0D18, 1}, {0x0D19, 0}, // GREEN
    {0x0D1A, 1}, {0x0D1B, 0}, // BLUE
    {0x0D1C, 1}, {0x0D1D, 0}, // ALPHA
    {0x0D10, 0},              // GL_MAP_COLOR
};

} // namespace

Expected<OpenGL> OpenGL::current() {
  const LookUp lookUp = findLookUp();
  if (!lookUp)
    return failLoudly(cudaErrorInvalidGraphicsContext, "this thread has no current OpenGL context");
  OpenGL gl;
#define GL_FUNCTION(Result, name, ...)                                                             \
  gl.name = reinterpret_cast<decltype(gl.name)>(lookUp("gl" #name));
#include "device/graphics/OpenGL.def"

  // Such as "4.5 (Core Profile) Mesa" or "OpenGL ES 3.2 Mesa".
  const StringRef text = gl.GetString(Version);
  StringRef rest = text;
  gl.isEmbedded = rest.consume_front("OpenGL ES ");
  int major = 0, minor = 0;
  if (!rest.consumeInteger(10, major) && rest.consume_front("."))
    rest.consumeInteger(10, minor);
  gl.version = 10 * major + minor;
  if (!gl.offers(oldestSupported))
    return unsupported("a context from before OpenGL 3.2 or OpenGL ES 3.1, as '" + text + "' is,");
  return gl;
}

bool OpenGL::isCurrent() { return findLookUp(); }

bool OpenGL::hasExtension(StringRef name) const {
  return any_of(seq(integer(NumExtensions)),
                [&](int index) { return name == GetStringi(Extensions, index); });
}

bool OpenGL::isCompatibilityProfile() const {
  constexpr int compatibilityBit = 2, forwardCompatibleBit = 1;
  return !isEmbedded && integer(ContextProfileMask) & compatibilityBit &&
         !(integer(ContextFlags) & forwardCompatibleBit);
}

int OpenGL::integer(Enum what) const {
  int value = 0;
  GetIntegerv(what, &value);
  return value;
}

ScopedState::~ScopedState() {
  for (auto &step : reverse(undo))
    step();
}

bool ScopedState::bind(void (*bindFunction)(Enum, Name), BindingPoint point, Name object) {
  const Name before = gl.integer(point.query);
  if (before == object)
    return true;
  bindFunction(point.target, object);
  if (Name(gl.integer(point.query)) != object) {
    gl.GetError(); // there is no way to learn a texture's kind without causing one
    return false;
  }
  undo.emplace_back([=] { bindFunction(point.target, before); });
  return true;
}

Name ScopedState::create(void (*generate)(int, Name *), void (*destroy)(int, const Name *)) {
  Name object = 0;
  generate(1, &object);
  undo.emplace_back([=] { destroy(1, &object); });
  return object;
}

void ScopedState::usePlainPixels() {
  const auto change = [this](auto set, Enum name, auto before, auto plain) {
    if (before == plain)
      return;
    set(name, plain);
    undo.emplace_back([=] { set(name, before); });
  };
  bind(gl.BindBuffer, packBuffer, 0);
  bind(gl.BindBuffer, unpackBuffer, 0);
  for (const auto &[name, plain, inEmbedded] : storeModes)
    if (inEmbedded || !gl.isEmbedded)
      change(gl.PixelStorei, name, gl.integer(name), plain);
  if (!gl.isCompatibilityProfile())
    return;
  for (const auto &[name, plain] : transferModes) {
    float before = 0;
    gl.GetFloatv(name, &before);
    change(gl.PixelTransferf, name, before, plain);
  }
}

} // namespace softwarp::device::gl
