// The program's own OpenGL. softwarp links no OpenGL library and includes none of its headers: it
// asks whichever window system the program has loaded for the context that is current.
#pragma once

#include "device/Status.h"

#include "llvm/ADT/FunctionExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace softwarp::device::gl {

using Enum = unsigned;
using Name = unsigned;

/// The version of OpenGL, and of OpenGL ES, that first had something, as 43 for 4.3.
struct Since {
  int desktop, embedded;
};

/// The error flag is the program's, so callers find out beforehand whether a call would fail.
class OpenGL {
public:
  /// For the calling thread, and as long as its context stays current.
  static Expected<OpenGL> current();
  static bool isCurrent();

  bool offers(Since since) const {
    return version >= (isEmbedded ? since.embedded : since.desktop);
  }
  bool hasExtension(llvm::StringRef name) const;
  /// Whether it has the state that the core profile dropped.
  bool isCompatibilityProfile() const;
  int integer(Enum what) const;

#define GL_FUNCTION(Result, name, ...) Result (*name)(__VA_ARGS__);
#include "device/graphics/OpenGL.def"

  bool isEmbedded;

private:
  int version;
};

/// A place where an object is bound, and the query for what is bound there.
struct BindingPoint {
  Enum target, query;
};

/// Changes to the context's state, which are undone at the end of the scope.
class ScopedState {
public:
  explicit ScopedState(const OpenGL &gl) : gl(gl) {}
  ~ScopedState();

  /// False if the object is not of the kind that belongs there.
  bool bind(void (*bindFunction)(Enum, Name), BindingPoint point, Name object);
  Name create(void (*generate)(int, Name *), void (*destroy)(int, const Name *));
  /// Makes texels go to and from the program's memory unchanged, in rows without gaps.
  void usePlainPixels();

private:
  const OpenGL &gl;
  llvm::SmallVector<llvm::unique_function<void()>> undo;
};

} // namespace softwarp::device::gl
