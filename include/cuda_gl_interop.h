/* The runtime's calls for sharing buffers and images with OpenGL. */
#ifndef __CUDA_GL_INTEROP_H__
#define __CUDA_GL_INTEROP_H__

#include "softwarp/gl_runtime_api.h"

#include <GL/gl.h>

#endif
