// Sharing with other processes.
#include "api/common/Layouts.h"
#include "api/runtime/Shared.h"
#include "device/ipc/SharedMemory.h"
#include "device/ipc/SharedPool.h"
#include "device/memory/Pool.h"
#include "device/stream/Event.h"

using namespace softwarp::api;
using namespace softwarp::api::runtime;

namespace {

using BlockHandle = cudaMemPoolPtrExportData;
using EventHandle = cudaIpcEventHandle_t;
using MemoryHandle = cudaIpcMemHandle_t;
using ShareableFlags = unsigned;
using ShareableType = cudaMemAllocationHandleType;

} // namespace

#include "api/common/Sharing.inc"
