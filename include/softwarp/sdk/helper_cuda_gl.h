// The samples' helpers for OpenGL, from CUDA 5 to 9. Here any device can share with it.
#ifndef HELPER_CUDA_GL_H
#define HELPER_CUDA_GL_H

#include <cuda_gl_interop.h>
#include <helper_cuda.h>

inline int findCudaGLDevice(int argc, const char **argv) { return findCudaDevice(argc, argv); }
inline int gpuGLDeviceInit(int argc, const char **argv) { return findCudaDevice(argc, argv); }

inline bool sdkCheckErrorGL(const char *file, int line) {
  const GLenum error = glGetError();
  if (error != GL_NO_ERROR)
    fprintf(stderr, "%s:%d: OpenGL's error 0x%x\n", file, line, error);
  return error == GL_NO_ERROR;
}

#define SDK_CHECK_ERROR_GL()                                                                       \
  if (!sdkCheckErrorGL(__FILE__, __LINE__)) {                                                      \
    exit(EXIT_FAILURE);                                                                            \
  }

#endif
