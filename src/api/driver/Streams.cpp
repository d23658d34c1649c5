// Streams and events.
#include "api/common/Layouts.h"
#include "api/driver/Shared.h"
#include "device/stream/Event.h"

using namespace softwarp::api;
using namespace softwarp::api::driver;

#include "api/common/Streams.inc"

CUresult cuStreamCreate(CUstream *stream, unsigned flags) {
  return cuStreamCreateWithPriority(stream, flags, 0);
}

CUresult cuStreamGetCtx(CUstream handle, CUcontext *context) {
  return withStream(handle, [&](Stream &stream) { return store(context, stream.context.handle); });
}

CUresult cuStreamGetCtx_v2(CUstream handle, CUcontext *context, CUgreenCtx *greenContext) {
  storeIfAsked(greenContext, nullptr);
  return cuStreamGetCtx(handle, context);
}

CUresult cuEventCreate(CUevent *event, unsigned flags) {
  return withContext([&](Context &context) { return store(event, Event::create(context, flags)); });
}
