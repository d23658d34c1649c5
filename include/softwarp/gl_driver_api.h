/* The calls of cudaGL.h, for where OpenGL's header is not to be had. */
#ifndef SOFTWARP_GL_DRIVER_API_H
#define SOFTWARP_GL_DRIVER_API_H

#include "../cuda.h"

#define cuGLCtxCreate cuGLCtxCreate_v2
#define cuGLGetDevices cuGLGetDevices_v2
#define cuGLMapBufferObject cuGLMapBufferObject_v2
#define cuGLMapBufferObjectAsync cuGLMapBufferObjectAsync_v2

#ifdef __cplusplus
extern "C" {
#endif

typedef enum CUGLDeviceList_enum {
  CU_GL_DEVICE_LIST_ALL = 1,
  CU_GL_DEVICE_LIST_CURRENT_FRAME,
  CU_GL_DEVICE_LIST_NEXT_FRAME
} CUGLDeviceList;

CUresult cuGLGetDevices(unsigned int *count, CUdevice *devices, unsigned int capacity,
                        CUGLDeviceList which);
CUresult cuGraphicsGLRegisterBuffer(CUgraphicsResource *resource, unsigned int buffer,
                                    unsigned int flags);
CUresult cuGraphicsGLRegisterImage(CUgraphicsResource *resource, unsigned int image,
                                   unsigned int target, unsigned int flags);

/* As it was before CUDA 3 */
typedef enum CUGLmap_flags_enum {
  CU_GL_MAP_RESOURCE_FLAGS_NONE,
  CU_GL_MAP_RESOURCE_FLAGS_READ_ONLY,
  CU_GL_MAP_RESOURCE_FLAGS_WRITE_DISCARD
} CUGLmap_flags;

CUresult cuGLInit(void);
CUresult cuGLCtxCreate(CUcontext *context, unsigned int flags, CUdevice device);
CUresult cuGLRegisterBufferObject(unsigned int buffer);
CUresult cuGLUnregisterBufferObject(unsigned int buffer);
CUresult cuGLSetBufferObjectMapFlags(unsigned int buffer, unsigned int flags);
CUresult cuGLMapBufferObject(CUdeviceptr *pointer, size_t *bytes, unsigned int buffer);
CUresult cuGLUnmapBufferObject(unsigned int buffer);
CUresult cuGLMapBufferObjectAsync(CUdeviceptr *pointer, size_t *bytes, unsigned int buffer,
                                  CUstream stream);
CUresult cuGLUnmapBufferObjectAsync(unsigned int buffer, CUstream stream);

#ifdef __cplusplus
}
#endif

#endif
