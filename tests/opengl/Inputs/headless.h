// An OpenGL context from EGL that needs no display, and checks that say where they failed.
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <cuda_gl_interop.h>

#include <string>

#define EXPECT(...) ((__VA_ARGS__) ? 0 : printf("wrong at line %d: %s\n", __LINE__, #__VA_ARGS__))
#define OK(...) EXPECT(int(__VA_ARGS__) == 0)

/// `profile` is "compatibility", "core" or "es".
inline void makeContext(const std::string &profile) {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  eglInitialize(display, nullptr, nullptr);
  eglBindAPI(profile == "es" ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
  const EGLint wishes[] = {EGL_CONTEXT_MAJOR_VERSION,
                           3,
                           EGL_CONTEXT_MINOR_VERSION,
                           2,
                           profile == "es" ? EGL_NONE : EGL_CONTEXT_OPENGL_PROFILE_MASK,
                           profile == "core" ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT
                                             : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
                           EGL_NONE};
  EXPECT(eglMakeCurrent(display, nullptr, nullptr,
                        eglCreateContext(display, nullptr, nullptr, wishes)));
}

inline GLuint makeBuffer(size_t bytes, const void *contents = nullptr) {
  GLuint buffer;
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, bytes, contents, GL_DYNAMIC_DRAW);
  return buffer;
}

inline GLuint makeTexture(GLenum target) {
  GLuint texture;
  glGenTextures(1, &texture);
  glBindTexture(target, texture);
  return texture;
}

inline int *mapInts(cudaGraphicsResource_t resource, cudaStream_t stream = 0) {
  int *pointer = nullptr;
  OK(cudaGraphicsMapResources(1, &resource, stream));
  OK(cudaGraphicsResourceGetMappedPointer((void **)&pointer, nullptr, resource));
  return pointer;
}
