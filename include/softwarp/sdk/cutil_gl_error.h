// The check for OpenGL's errors of the SDKs before CUDA 5.
#ifndef CUTIL_GL_ERROR
#define CUTIL_GL_ERROR

#include "cutil.h"

#include <GL/gl.h>

static inline enum CUTBoolean cutCheckErrorGL(const char *file, int line) {
  const GLenum error = glGetError();
  if (error != GL_NO_ERROR)
    fprintf(stderr, "%s:%d: OpenGL's error 0x%x\n", file, line, error);
  return error == GL_NO_ERROR ? CUTTrue : CUTFalse;
}

#ifdef _DEBUG
#define CUT_CHECK_ERROR_GL()                                                                       \
  if (!cutCheckErrorGL(__FILE__, __LINE__))                                                        \
    exit(EXIT_FAILURE);
#else
#define CUT_CHECK_ERROR_GL()
#endif

#endif
