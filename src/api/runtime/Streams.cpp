// Streams and events.
#include "api/common/Layouts.h"
#include "api/runtime/Shared.h"
#include "device/stream/Event.h"

using namespace softwarp::api;
using namespace softwarp::api::runtime;

#include "api/common/Streams.inc"

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
  return cudaStreamCreateWithPriority(stream, cudaStreamDefault, 0);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
  return cudaStreamCreateWithPriority(stream, flags, 0);
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
  return withContext([&](Context &context) { return store(event, Event::create(context, flags)); });
}
