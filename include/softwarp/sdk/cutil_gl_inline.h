// How the SDKs from CUDA 2.1 to 4.2 choose a device that shares with OpenGL. Here any can.
#ifndef _CUTIL_GL_INLINE_H_
#define _CUTIL_GL_INLINE_H_

#include "cutil_inline.h"

#include <cuda_gl_interop.h>

inline int cutilGLDeviceInit(int argc, char **argv) { return cutilDeviceInit(argc, argv); }
inline int cutilChooseCudaGLDevice(int argc, char **argv) { return cutilDeviceInit(argc, argv); }

#endif
