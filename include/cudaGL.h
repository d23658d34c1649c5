/* The driver's calls for sharing buffers and images with OpenGL. */
#ifndef CUDAGL_H
#define CUDAGL_H

#include "softwarp/gl_driver_api.h"

#include <GL/gl.h>

#endif
