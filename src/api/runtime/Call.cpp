#include "api/runtime/Call.h"

#include "device/Observer.h"

namespace softwarp::api::runtime {
namespace {

thread_local cudaError_t lastError;

const char *orUnrecognized(const char *text) { return text ? text : "unrecognized error code"; }

} // namespace

cudaError_t finish(const char *name, Error error) {
  if (!error && !observer)
    return cudaSuccess;
  const cudaError_t code = conclude(name, std::move(error));
  if (code != cudaSuccess && code != cudaErrorNotReady)
    lastError = code;
  return code;
}

} // namespace softwarp::api::runtime

using namespace softwarp::api::runtime;

cudaError_t cudaGetLastError() { return std::exchange(lastError, cudaSuccess); }
cudaError_t cudaPeekAtLastError() { return lastError; }
const char *cudaGetErrorName(cudaError_t error) { return orUnrecognized(errorName(error)); }
const char *cudaGetErrorString(cudaError_t error) { return orUnrecognized(errorText(error)); }
