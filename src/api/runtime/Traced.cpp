// The runtime's entry points as programs see them: see api/trace/Trace.h.
#include "api/runtime/Registry.h"
#include "api/trace/Trace.h"

#include <cuda_profiler_api.h>
#include <cuda_runtime_api.h>
#include <softwarp/gl_runtime_api.h>

#include "Wrappers.inc"

std::string softwarp::api::trace::nameOf(const void *address) {
  return runtime::Registry::get().nameOf(address);
}
