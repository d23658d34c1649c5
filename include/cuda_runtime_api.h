/* The runtime API, as C functions. cuda_runtime.h adds the C++ overloads. */
#ifndef __CUDA_RUNTIME_API_H__
#define __CUDA_RUNTIME_API_H__

#include "builtin_types.h"
#include "host_defines.h"

#define CUDART_VERSION 13000

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define __SOFTWARP_PRAGMA(words) _Pragma(#words)
#define __SOFTWARP_PER_THREAD(call, suffix) __SOFTWARP_PRAGMA(redefine_extname call call##suffix)
#include "softwarp/runtime_per_thread.def"
#undef __SOFTWARP_PER_THREAD
#endif

/* With -rdc=true, kernels can make these calls too: see softwarp/device_runtime.h. */
#if defined(__CUDA__) && defined(__CUDACC_RDC__)
#define __SOFTWARP_NESTED __host__ __device__
#else
#define __SOFTWARP_NESTED
#endif

#define __SOFTWARP_STREAM cudaStream_t stream __SOFTWARP_DEFAULT(0)

#ifdef __cplusplus
extern "C" {
#endif

/* Errors and versions */
__SOFTWARP_NESTED cudaError_t cudaGetLastError(void);
__SOFTWARP_NESTED cudaError_t cudaPeekAtLastError(void);
__SOFTWARP_NESTED const char *cudaGetErrorName(cudaError_t error);
__SOFTWARP_NESTED const char *cudaGetErrorString(cudaError_t error);
cudaError_t cudaDriverGetVersion(int *version);
__SOFTWARP_NESTED cudaError_t cudaRuntimeGetVersion(int *version);

/* Devices */
__SOFTWARP_NESTED cudaError_t cudaGetDeviceCount(int *count);
__SOFTWARP_NESTED cudaError_t cudaGetDevice(int *device);
cudaError_t cudaSetDevice(int device);
cudaError_t cudaInitDevice(int device, unsigned int deviceFlags, unsigned int flags);
cudaError_t cudaSetValidDevices(int *devices, int count);
cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted);
cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device);
__SOFTWARP_NESTED cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute,
                                                     int device);
cudaError_t cudaDeviceGetPCIBusId(char *busId, int length, int device);
cudaError_t cudaDeviceGetByPCIBusId(int *device, const char *busId);
cudaError_t cudaGetDeviceFlags(unsigned int *flags);
cudaError_t cudaSetDeviceFlags(unsigned int flags);
cudaError_t cudaDeviceSynchronize(void);
cudaError_t cudaDeviceReset(void);
__SOFTWARP_NESTED cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit);
cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value);
__SOFTWARP_NESTED cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *config);
cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache config);
cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *config);
cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig config);
cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest);
cudaError_t cudaDeviceCanAccessPeer(int *canAccess, int device, int peer);
cudaError_t cudaDeviceGetP2PAttribute(int *value, enum cudaDeviceP2PAttr attribute, int from,
                                      int to);
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned int flags);
cudaError_t cudaDeviceDisablePeerAccess(int peer);
cudaError_t cudaCtxResetPersistingL2Cache(void);

/* Older names for some of those, which CUDA 13 dropped */
cudaError_t cudaThreadSynchronize(void);
cudaError_t cudaThreadExit(void);
cudaError_t cudaThreadGetLimit(size_t *value, enum cudaLimit limit);
cudaError_t cudaThreadSetLimit(enum cudaLimit limit, size_t value);
cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache *config);
cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache config);

/* Streams */
cudaError_t cudaStreamCreate(cudaStream_t *stream);
__SOFTWARP_NESTED cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned int flags);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned int flags, int priority);
__SOFTWARP_NESTED cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned int *flags);
cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority);
cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   cudaStreamAttrValue *value);
cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   const cudaStreamAttrValue *value);
cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from);
cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long *id);
cudaError_t cudaStreamGetDevice(cudaStream_t stream, int *device);
cudaError_t cudaStreamQuery(cudaStream_t stream);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
__SOFTWARP_NESTED cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event,
                                                  unsigned int flags __SOFTWARP_DEFAULT(0));
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback,
                                  void *userData, unsigned int flags);
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *userData);
cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status);

/* Events */
cudaError_t cudaEventCreate(cudaEvent_t *event);
__SOFTWARP_NESTED cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned int flags);
__SOFTWARP_NESTED cudaError_t cudaEventDestroy(cudaEvent_t event);
__SOFTWARP_NESTED cudaError_t cudaEventRecord(cudaEvent_t event, __SOFTWARP_STREAM);
__SOFTWARP_NESTED cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, __SOFTWARP_STREAM,
                                                       unsigned int flags __SOFTWARP_DEFAULT(0));
cudaError_t cudaEventQuery(cudaEvent_t event);
cudaError_t cudaEventSynchronize(cudaEvent_t event);
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end);

/* Allocation */
__SOFTWARP_NESTED cudaError_t cudaMalloc(void **pointer, size_t bytes);
cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height);
cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pitched, struct cudaExtent extent);
cudaError_t cudaMallocManaged(void **pointer, size_t bytes,
                              unsigned int flags __SOFTWARP_DEFAULT(cudaMemAttachGlobal));
cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream);
cudaError_t cudaMallocHost(void **pointer, size_t bytes);
cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned int flags);
__SOFTWARP_NESTED cudaError_t cudaFree(void *pointer);
cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream);
cudaError_t cudaFreeHost(void *pointer);
cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned int flags);
cudaError_t cudaHostUnregister(void *pointer);
cudaError_t cudaHostGetDevicePointer(void **device, void *host, unsigned int flags);
cudaError_t cudaHostGetFlags(unsigned int *flags, void *host);
cudaError_t cudaMemGetInfo(size_t *freeBytes, size_t *totalBytes);
cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer);
cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, enum cudaMemoryAdvise advice,
                          struct cudaMemLocation location);
cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, struct cudaMemLocation location,
                                 unsigned int flags, __SOFTWARP_STREAM);
cudaError_t cudaMemPrefetchBatchAsync(void **starts, size_t *bytes, size_t count,
                                      struct cudaMemLocation *locations, size_t *firsts,
                                      size_t locationCount, unsigned long long flags,
                                      cudaStream_t stream);
cudaError_t cudaMemRangeGetAttribute(void *answer, size_t answerBytes,
                                     enum cudaMemRangeAttribute attribute, const void *pointer,
                                     size_t bytes);
cudaError_t cudaMemRangeGetAttributes(void **answers, size_t *answerBytes,
                                      enum cudaMemRangeAttribute *attributes, size_t count,
                                      const void *pointer, size_t bytes);
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer,
                                     size_t bytes __SOFTWARP_DEFAULT(0),
                                     unsigned int flags __SOFTWARP_DEFAULT(cudaMemAttachSingle));

/* Copies */
cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind);
__SOFTWARP_NESTED cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes,
                                              enum cudaMemcpyKind kind, __SOFTWARP_STREAM);
cudaError_t cudaMemcpy2D(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
                         size_t height, enum cudaMemcpyKind kind);
__SOFTWARP_NESTED cudaError_t cudaMemcpy2DAsync(void *to, size_t toPitch, const void *from,
                                                size_t fromPitch, size_t width, size_t height,
                                                enum cudaMemcpyKind kind, __SOFTWARP_STREAM);
cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *copy);
__SOFTWARP_NESTED cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy,
                                                __SOFTWARP_STREAM);
cudaError_t cudaMemcpyPeer(void *to, int toDevice, const void *from, int fromDevice, size_t bytes);
cudaError_t cudaMemcpyPeerAsync(void *to, int toDevice, const void *from, int fromDevice,
                                size_t bytes, __SOFTWARP_STREAM);
cudaError_t cudaMemcpyBatchAsync(void *const *to, const void *const *from, const size_t *bytes,
                                 size_t count, struct cudaMemcpyAttributes *attributes,
                                 size_t *firsts, size_t attributeCount, cudaStream_t stream);
cudaError_t cudaMemcpy3DPeer(const struct cudaMemcpy3DPeerParms *copy);
cudaError_t cudaMemcpy3DPeerAsync(const struct cudaMemcpy3DPeerParms *copy, __SOFTWARP_STREAM);

/* Fills */
cudaError_t cudaMemset(void *to, int value, size_t bytes);
__SOFTWARP_NESTED cudaError_t cudaMemsetAsync(void *to, int value, size_t bytes, __SOFTWARP_STREAM);
cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t width, size_t height);
__SOFTWARP_NESTED cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int value, size_t width,
                                                size_t height, __SOFTWARP_STREAM);
cudaError_t cudaMemset3D(struct cudaPitchedPtr to, int value, struct cudaExtent extent);
__SOFTWARP_NESTED cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr to, int value,
                                                struct cudaExtent extent, __SOFTWARP_STREAM);

/* Device variables */
cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol);
cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol);
cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t bytes,
                               size_t offset __SOFTWARP_DEFAULT(0),
                               enum cudaMemcpyKind kind __SOFTWARP_DEFAULT(cudaMemcpyHostToDevice));
cudaError_t
cudaMemcpyFromSymbol(void *to, const void *symbol, size_t bytes,
                     size_t offset __SOFTWARP_DEFAULT(0),
                     enum cudaMemcpyKind kind __SOFTWARP_DEFAULT(cudaMemcpyDeviceToHost));
cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t bytes,
                                    size_t offset, enum cudaMemcpyKind kind, __SOFTWARP_STREAM);
cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t bytes, size_t offset,
                                      enum cudaMemcpyKind kind, __SOFTWARP_STREAM);

/* Kernels */
cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t sharedBytes, cudaStream_t stream);
cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t sharedBytes, cudaStream_t stream);
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *kernel,
                                void **arguments);
__SOFTWARP_NESTED cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes,
                                                    const void *kernel);
cudaError_t cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute attribute, int value);
cudaError_t cudaFuncSetCacheConfig(const void *kernel, enum cudaFuncCache config);
cudaError_t cudaFuncSetSharedMemConfig(const void *kernel, enum cudaSharedMemConfig config);
cudaError_t cudaFuncGetName(const char **name, const void *kernel);
cudaError_t cudaFuncGetParamInfo(const void *kernel, size_t index, size_t *offset, size_t *bytes);
__SOFTWARP_NESTED cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks,
                                                                            const void *kernel,
                                                                            int blockSize,
                                                                            size_t sharedBytes);
__SOFTWARP_NESTED cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, const void *kernel, int blockSize, size_t sharedBytes, unsigned int flags);
cudaError_t cudaOccupancyMaxActiveClusters(int *clusters, const void *kernel,
                                           const cudaLaunchConfig_t *config);
cudaError_t cudaOccupancyMaxPotentialClusterSize(int *blocks, const void *kernel,
                                                 const cudaLaunchConfig_t *config);
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *sharedBytes, const void *kernel,
                                                      int blocks, int blockSize);

#include "softwarp/graph_runtime_api.h"

/* Loading code */
cudaError_t cudaLibraryLoadData(cudaLibrary_t *library, const void *image,
                                enum cudaJitOption *options, void **values,
                                unsigned int optionCount, enum cudaLibraryOption *libraryOptions,
                                void **libraryValues, unsigned int libraryOptionCount);
cudaError_t cudaLibraryLoadFromFile(cudaLibrary_t *library, const char *path,
                                    enum cudaJitOption *options, void **values,
                                    unsigned int optionCount,
                                    enum cudaLibraryOption *libraryOptions, void **libraryValues,
                                    unsigned int libraryOptionCount);
cudaError_t cudaLibraryUnload(cudaLibrary_t library);
cudaError_t cudaLibraryGetKernel(cudaKernel_t *kernel, cudaLibrary_t library, const char *name);
cudaError_t cudaLibraryGetKernelCount(unsigned int *count, cudaLibrary_t library);
cudaError_t cudaLibraryEnumerateKernels(cudaKernel_t *kernels, unsigned int count,
                                        cudaLibrary_t library);
cudaError_t cudaLibraryGetGlobal(void **address, size_t *bytes, cudaLibrary_t library,
                                 const char *name);
cudaError_t cudaLibraryGetManaged(void **address, size_t *bytes, cudaLibrary_t library,
                                  const char *name);
cudaError_t cudaKernelSetAttributeForDevice(cudaKernel_t kernel, enum cudaFuncAttribute attribute,
                                            int value, int device);

/* Working with the driver API */
cudaError_t cudaGetFuncBySymbol(cudaFunction_t *function, const void *kernel);
cudaError_t cudaGetKernel(cudaKernel_t *handle, const void *kernel);
cudaError_t
cudaGetDriverEntryPoint(const char *name, void **function, unsigned long long flags,
                        enum cudaDriverEntryPointQueryResult *status __SOFTWARP_DEFAULT(0));
cudaError_t cudaGetDriverEntryPointByVersion(
    const char *name, void **function, unsigned int version, unsigned long long flags,
    enum cudaDriverEntryPointQueryResult *status __SOFTWARP_DEFAULT(0));

#include "softwarp/graphics_runtime_api.h"
#include "softwarp/texture_runtime_api.h"

/* What the compiler calls for kernel<<<grid, block, sharedBytes, stream>>>. */
__SOFTWARP_NESTED unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block,
                                                       size_t sharedBytes __SOFTWARP_DEFAULT(0),
                                                       __SOFTWARP_STREAM);

#ifdef __cplusplus
}
#endif

#undef __SOFTWARP_STREAM

#endif
