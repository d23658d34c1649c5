// Sharing with other processes.
#include "api/common/GraphCalls.h"
#include "api/runtime/Call.h"
#include "device/ipc/SharedMemory.h"
#include "device/ipc/SharedPool.h"

using namespace softwarp::api;
using namespace softwarp::api::runtime;

#define ENTRY(name) cudaError_t cuda##name

namespace {

using BlockHandle = cudaMemPoolPtrExportData;
using EventHandle = cudaIpcEventHandle_t;
using MemoryHandle = cudaIpcMemHandle_t;
using Pointer = void *;
using ShareableFlags = unsigned;
using ShareableType = cudaMemAllocationHandleType;

cudaError_t run(auto body, const char *name = __builtin_FUNCTION()) {
  return withContext([&](Context &) { return body(); }, name);
}

} // namespace

#include "api/common/Sharing.inc"
