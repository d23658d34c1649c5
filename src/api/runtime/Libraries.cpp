// Loading code while the program runs.
#include "api/common/Layouts.h"
#include "api/runtime/Shared.h"
#include "device/code/Image.h"
#include "device/code/JitOptions.h"
#include "device/code/Module.h"

using namespace softwarp::api;
using namespace softwarp::api::runtime;

namespace {

using JitOption = cudaJitOption;
using LibraryOption = cudaLibraryOption;

} // namespace

#include "api/common/Libraries.inc"
