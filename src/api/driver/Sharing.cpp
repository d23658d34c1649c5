// Sharing with other processes.
#include "api/common/GraphCalls.h"
#include "api/driver/Call.h"
#include "device/ipc/SharedMemory.h"
#include "device/ipc/SharedPool.h"

using namespace softwarp::api;
using namespace softwarp::api::driver;

#define ENTRY(name) CUresult cu##name

namespace {

using BlockHandle = CUmemPoolPtrExportData;
using EventHandle = CUipcEventHandle;
using MemoryHandle = CUipcMemHandle;
using Pointer = CUdeviceptr;
using ShareableFlags = unsigned long long;
using ShareableType = CUmemAllocationHandleType;

CUresult run(auto body, const char *name = __builtin_FUNCTION()) { return call(body, name); }

} // namespace

#include "api/common/Sharing.inc"
