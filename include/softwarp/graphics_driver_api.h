/* The driver's calls for what has been registered through cudaGL.h. Part of cuda.h. */
#ifndef SOFTWARP_GRAPHICS_DRIVER_API_H
#define SOFTWARP_GRAPHICS_DRIVER_API_H

#include "driver_api_types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum CUgraphicsRegisterFlags_enum {
  CU_GRAPHICS_REGISTER_FLAGS_NONE = 0,
  CU_GRAPHICS_REGISTER_FLAGS_READ_ONLY = 1,
  CU_GRAPHICS_REGISTER_FLAGS_WRITE_DISCARD = 2,
  CU_GRAPHICS_REGISTER_FLAGS_SURFACE_LDST = 4,
  CU_GRAPHICS_REGISTER_FLAGS_TEXTURE_GATHER = 8
} CUgraphicsRegisterFlags;

typedef enum CUgraphicsMapResourceFlags_enum {
  CU_GRAPHICS_MAP_RESOURCE_FLAGS_NONE,
  CU_GRAPHICS_MAP_RESOURCE_FLAGS_READ_ONLY,
  CU_GRAPHICS_MAP_RESOURCE_FLAGS_WRITE_DISCARD
} CUgraphicsMapResourceFlags;

CUresult cuGraphicsUnregisterResource(CUgraphicsResource resource);
CUresult cuGraphicsResourceSetMapFlags(CUgraphicsResource resource, unsigned int flags);
CUresult cuGraphicsMapResources(unsigned int count, CUgraphicsResource *resources, CUstream stream);
CUresult cuGraphicsUnmapResources(unsigned int count, CUgraphicsResource *resources,
                                  CUstream stream);
CUresult cuGraphicsResourceGetMappedPointer(CUdeviceptr *pointer, size_t *bytes,
                                            CUgraphicsResource resource);
CUresult cuGraphicsSubResourceGetMappedArray(CUarray *array, CUgraphicsResource resource,
                                             unsigned int layer, unsigned int level);
CUresult cuGraphicsResourceGetMappedMipmappedArray(CUmipmappedArray *array,
                                                   CUgraphicsResource resource);

#ifdef __cplusplus
}
#endif

#endif
