// Sharing with other processes.
#include "api/common/Layouts.h"
#include "api/driver/Shared.h"
#include "device/ipc/SharedMemory.h"
#include "device/ipc/SharedPool.h"
#include "device/memory/Pool.h"
#include "device/stream/Event.h"

using namespace softwarp::api;
using namespace softwarp::api::driver;

namespace {

using BlockHandle = CUmemPoolPtrExportData;
using EventHandle = CUipcEventHandle;
using MemoryHandle = CUipcMemHandle;
using ShareableFlags = unsigned long long;
using ShareableType = CUmemAllocationHandleType;

} // namespace

#include "api/common/Sharing.inc"
