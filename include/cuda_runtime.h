/* The runtime API, with C++ overloads that take typed pointers, kernels and variables. */
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__

#include "builtin_types.h"
#include "channel_descriptor.h"
#include "cuda_runtime_api.h"
#include "cuda_surface_types.h"
#include "cuda_texture_types.h"
#include "driver_functions.h"
#include "host_defines.h"
#include "library_types.h"
#include "softwarp/runtime_legacy.h"
#include "vector_functions.h"

#ifdef __cplusplus
extern "C++" {

/* Allocation */

template <class T> __SOFTWARP_NESTED inline cudaError_t cudaMalloc(T **pointer, size_t bytes) {
  return ::cudaMalloc((void **)pointer, bytes);
}

template <class T>
inline cudaError_t cudaMallocPitch(T **pointer, size_t *pitch, size_t width, size_t height) {
  return ::cudaMallocPitch((void **)pointer, pitch, width, height);
}

template <class T>
inline cudaError_t cudaMallocManaged(T **pointer, size_t bytes,
                                     unsigned int flags = cudaMemAttachGlobal) {
  return ::cudaMallocManaged((void **)pointer, bytes, flags);
}

template <class T>
inline cudaError_t cudaMallocAsync(T **pointer, size_t bytes, cudaStream_t stream) {
  return ::cudaMallocAsync((void **)pointer, bytes, stream);
}

template <class T> inline cudaError_t cudaHostAlloc(T **pointer, size_t bytes, unsigned int flags) {
  return ::cudaHostAlloc((void **)pointer, bytes, flags);
}

template <class T>
inline cudaError_t cudaMallocHost(T **pointer, size_t bytes, unsigned int flags = 0) {
  return ::cudaHostAlloc((void **)pointer, bytes, flags);
}

template <class T>
inline cudaError_t cudaHostGetDevicePointer(T **device, void *host, unsigned int flags) {
  return ::cudaHostGetDevicePointer((void **)device, host, flags);
}

template <class T>
inline cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, T *pointer, size_t bytes = 0,
                                            unsigned int flags = cudaMemAttachSingle) {
  return ::cudaStreamAttachMemAsync(stream, (void *)pointer, bytes, flags);
}

inline cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned int flags) {
  return ::cudaEventCreateWithFlags(event, flags);
}

/* Batches. The shorter forms take one description for all of the operations. */

template <class T, class U>
inline cudaError_t cudaMemcpyBatchAsync(const T *const *to, const U *const *from,
                                        const size_t *bytes, size_t count,
                                        cudaMemcpyAttributes *attributes, size_t *firsts,
                                        size_t attributeCount, cudaStream_t stream) {
  return ::cudaMemcpyBatchAsync((void *const *)to, (const void *const *)from, bytes, count,
                                attributes, firsts, attributeCount, stream);
}

template <class T, class U>
inline cudaError_t cudaMemcpyBatchAsync(const T *const *to, const U *const *from,
                                        const size_t *bytes, size_t count,
                                        cudaMemcpyAttributes attributes, cudaStream_t stream) {
  size_t first = 0;
  return ::cudaMemcpyBatchAsync(to, from, bytes, count, &attributes, &first, 1, stream);
}

template <class T>
inline cudaError_t cudaMemPrefetchBatchAsync(T **starts, size_t *bytes, size_t count,
                                             cudaMemLocation *locations, size_t *firsts,
                                             size_t locationCount, unsigned long long flags,
                                             cudaStream_t stream) {
  return ::cudaMemPrefetchBatchAsync((void **)starts, bytes, count, locations, firsts,
                                     locationCount, flags, stream);
}

template <class T>
inline cudaError_t cudaMemPrefetchBatchAsync(T **starts, size_t *bytes, size_t count,
                                             cudaMemLocation location, unsigned long long flags,
                                             cudaStream_t stream) {
  size_t first = 0;
  return ::cudaMemPrefetchBatchAsync(starts, bytes, count, &location, &first, 1, flags, stream);
}

/* Before CUDA 13, a device's number stood for a location. */

inline cudaMemLocation __softwarp_location(int device) {
  cudaMemLocation location = {
      device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
  return location;
}

inline cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, int device,
                                        cudaStream_t stream = 0) {
  return ::cudaMemPrefetchAsync(pointer, bytes, __softwarp_location(device), 0, stream);
}

inline cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise advice,
                                 int device) {
  return ::cudaMemAdvise(pointer, bytes, advice, __softwarp_location(device));
}

/* Device variables */

#define __SOFTWARP_SYMBOL __softwarp_symbol<T>::of(symbol)

template <class T> inline cudaError_t cudaGetSymbolAddress(void **pointer, const T &symbol) {
  return ::cudaGetSymbolAddress(pointer, __SOFTWARP_SYMBOL);
}

template <class T> inline cudaError_t cudaGetSymbolSize(size_t *bytes, const T &symbol) {
  return ::cudaGetSymbolSize(bytes, __SOFTWARP_SYMBOL);
}

template <class T>
inline cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *from, size_t bytes,
                                      size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return ::cudaMemcpyToSymbol(__SOFTWARP_SYMBOL, from, bytes, offset, kind);
}

template <class T>
inline cudaError_t
cudaMemcpyToSymbolAsync(const T &symbol, const void *from, size_t bytes, size_t offset = 0,
                        cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = 0) {
  return ::cudaMemcpyToSymbolAsync(__SOFTWARP_SYMBOL, from, bytes, offset, kind, stream);
}

template <class T>
inline cudaError_t cudaMemcpyFromSymbol(void *to, const T &symbol, size_t bytes, size_t offset = 0,
                                        cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return ::cudaMemcpyFromSymbol(to, __SOFTWARP_SYMBOL, bytes, offset, kind);
}

template <class T>
inline cudaError_t
cudaMemcpyFromSymbolAsync(void *to, const T &symbol, size_t bytes, size_t offset = 0,
                          cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = 0) {
  return ::cudaMemcpyFromSymbolAsync(to, __SOFTWARP_SYMBOL, bytes, offset, kind, stream);
}

#undef __SOFTWARP_SYMBOL

#include "softwarp/graph_overloads.h"

/* Kernels */

template <class T>
inline cudaError_t cudaLaunchKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                                    size_t sharedBytes = 0, cudaStream_t stream = 0) {
  return ::cudaLaunchKernel((const void *)kernel, grid, block, arguments, sharedBytes, stream);
}

template <class T>
inline cudaError_t cudaLaunchCooperativeKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                                               size_t sharedBytes = 0, cudaStream_t stream = 0) {
  return ::cudaLaunchCooperativeKernel((const void *)kernel, grid, block, arguments, sharedBytes,
                                       stream);
}

#if __cplusplus >= 201103L
template <class... Parameters>
inline cudaError_t __softwarp_launch(const cudaLaunchConfig_t *config, const void *kernel,
                                     Parameters... arguments) {
  void *addresses[] = {(void *)__builtin_addressof(arguments)..., nullptr};
  return ::cudaLaunchKernelExC(config, kernel, addresses);
}

template <class... Parameters, class... Arguments>
inline cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config,
                                      void (*kernel)(Parameters...), Arguments &&...arguments) {
  return __softwarp_launch<Parameters...>(config, (const void *)kernel,
                                          static_cast<Arguments &&>(arguments)...);
}
#endif

template <class T>
__SOFTWARP_NESTED inline cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes,
                                                           T *kernel) {
  return ::cudaFuncGetAttributes(attributes, (const void *)kernel);
}

template <class T>
inline cudaError_t cudaFuncSetAttribute(T *kernel, cudaFuncAttribute attribute, int value) {
  return ::cudaFuncSetAttribute((const void *)kernel, attribute, value);
}

template <class T> inline cudaError_t cudaFuncSetCacheConfig(T *kernel, cudaFuncCache config) {
  return ::cudaFuncSetCacheConfig((const void *)kernel, config);
}

template <class T>
inline cudaError_t cudaFuncSetSharedMemConfig(T *kernel, cudaSharedMemConfig config) {
  return ::cudaFuncSetSharedMemConfig((const void *)kernel, config);
}

template <class T> inline cudaError_t cudaFuncGetName(const char **name, T *kernel) {
  return ::cudaFuncGetName(name, (const void *)kernel);
}

template <class T> inline cudaError_t cudaGetKernel(cudaKernel_t *handle, T *kernel) {
  return ::cudaGetKernel(handle, (const void *)kernel);
}

/* Occupancy */

template <class T>
__SOFTWARP_NESTED inline cudaError_t
cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, T kernel, int blockSize,
                                              size_t sharedBytes) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, blockSize,
                                                         sharedBytes);
}

template <class T>
__SOFTWARP_NESTED inline cudaError_t
cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, T kernel, int blockSize,
                                                       size_t sharedBytes, unsigned int flags) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, (const void *)kernel,
                                                                  blockSize, sharedBytes, flags);
}

template <class T>
inline cudaError_t cudaOccupancyMaxActiveClusters(int *clusters, T *kernel,
                                                  const cudaLaunchConfig_t *config) {
  return ::cudaOccupancyMaxActiveClusters(clusters, (const void *)kernel, config);
}

template <class T>
inline cudaError_t cudaOccupancyMaxPotentialClusterSize(int *blocks, T *kernel,
                                                        const cudaLaunchConfig_t *config) {
  return ::cudaOccupancyMaxPotentialClusterSize(blocks, (const void *)kernel, config);
}

template <class T>
inline cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *sharedBytes, T *kernel,
                                                             int blocks, int blockSize) {
  return ::cudaOccupancyAvailableDynamicSMemPerBlock(sharedBytes, (const void *)kernel, blocks,
                                                     blockSize);
}

/* The largest of the block sizes that keep the most threads on a multiprocessor. */
template <class SharedBytesFor, class T>
inline cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
    int *minGridSize, int *blockSize, T kernel, SharedBytesFor sharedBytesFor,
    int blockSizeLimit = 0, unsigned int flags = 0) {
  if (!minGridSize || !blockSize || !kernel)
    return cudaErrorInvalidValue;
  cudaFuncAttributes attributes;
  int device, multiprocessors;
  cudaError_t status;
  if ((status = ::cudaFuncGetAttributes(&attributes, (const void *)kernel)) ||
      (status = ::cudaGetDevice(&device)) ||
      (status = ::cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device)))
    return status;
  if (blockSizeLimit == 0 || blockSizeLimit > attributes.maxThreadsPerBlock)
    blockSizeLimit = attributes.maxThreadsPerBlock;

  int bestBlocks = 0, bestSize = 0;
  for (int size = blockSizeLimit; size > 0; size = (size - 1) / 32 * 32) {
    int blocks;
    if ((status = ::cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
             &blocks, (const void *)kernel, size, sharedBytesFor(size), flags)))
      return status;
    if (blocks * size > bestBlocks * bestSize) {
      bestBlocks = blocks;
      bestSize = size;
    }
  }
  *minGridSize = bestBlocks * multiprocessors;
  *blockSize = bestSize;
  return cudaSuccess;
}

template <class SharedBytesFor, class T>
inline cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *minGridSize, int *blockSize,
                                                                  T kernel,
                                                                  SharedBytesFor sharedBytesFor,
                                                                  int blockSizeLimit = 0) {
  return cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(minGridSize, blockSize, kernel,
                                                                 sharedBytesFor, blockSizeLimit);
}

struct __softwarp_fixed_shared_bytes {
  size_t bytes;
  size_t operator()(int) const { return bytes; }
};

template <class T>
inline cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int *minGridSize, int *blockSize,
                                                               T kernel, size_t sharedBytes = 0,
                                                               int blockSizeLimit = 0,
                                                               unsigned int flags = 0) {
  __softwarp_fixed_shared_bytes fixed = {sharedBytes};
  return cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(minGridSize, blockSize, kernel,
                                                                 fixed, blockSizeLimit, flags);
}

template <class T>
inline cudaError_t cudaOccupancyMaxPotentialBlockSize(int *minGridSize, int *blockSize, T kernel,
                                                      size_t sharedBytes = 0,
                                                      int blockSizeLimit = 0) {
  return cudaOccupancyMaxPotentialBlockSizeWithFlags(minGridSize, blockSize, kernel, sharedBytes,
                                                     blockSizeLimit);
}
}
#endif

#endif
