// Stream-ordered allocation, and the memory of graphs.
#include "api/common/Layouts.h"
#include "api/runtime/Shared.h"
#include "device/graph/GraphMemory.h"
#include "device/memory/Pool.h"

using namespace softwarp::api;
using namespace softwarp::api::runtime;

#include "api/common/Pools.inc"

cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t handle) {
  return withStream(handle, [&](Stream &stream) -> Error {
    TRY(store(pointer, nullptr));
    return store(as<DeviceAddress>(pointer), allocateInOrder(stream, bytes));
  });
}

cudaError_t cudaMallocFromPoolAsync(void **pointer, size_t bytes, cudaMemPool_t pool,
                                    cudaStream_t handle) {
  return withStream(handle, [&](Stream &stream) -> Error {
    TRY(store(pointer, nullptr));
    return store(as<DeviceAddress>(pointer), allocateInOrder(stream, bytes, pool));
  });
}
