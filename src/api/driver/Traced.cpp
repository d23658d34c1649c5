// The driver's entry points as programs see them: see api/trace/Trace.h.
#define __SOFTWARP_NEWEST_FORMS_ONLY
#include "api/trace/Trace.h"
#include "device/code/Library.h"

#include <cuda.h>
#include <cudaProfiler.h>
#include <softwarp/gl_driver_api.h>

#include "Wrappers.inc"

std::string softwarp::api::trace::nameOf(const void *address) {
  const auto kernel = llvm::expectedToStdOptional(
      device::handles().kernels.find(static_cast<cudaKernel_t>(const_cast<void *>(address))));
  return kernel ? (*kernel)->displayName() : "";
}
