// Stream-ordered allocation, and the memory of graphs.
#include "api/common/Layouts.h"
#include "api/driver/Shared.h"
#include "device/graph/GraphMemory.h"
#include "device/memory/Pool.h"

using namespace softwarp::api;
using namespace softwarp::api::driver;

#include "api/common/Pools.inc"

CUresult cuMemAllocAsync(CUdeviceptr *address, size_t bytes, CUstream handle) {
  return withStream(handle, [&](Stream &stream) -> Error {
    TRY(store(address, 0));
    return store(address, allocateInOrder(stream, bytes));
  });
}

CUresult cuMemAllocFromPoolAsync(CUdeviceptr *address, size_t bytes, CUmemoryPool pool,
                                 CUstream handle) {
  return withStream(handle, [&](Stream &stream) -> Error {
    TRY(store(address, 0));
    return store(address, allocateInOrder(stream, bytes, pool));
  });
}
