// Contexts, and each thread's stack of them.
#include "api/driver/Call.h"
#include "device/Peers.h"

#include <cudaProfiler.h>

using namespace softwarp::api::driver;

namespace {

/// The version of the API at which a context's behaviour last changed.
constexpr unsigned contextApiVersion = 3020;

/// A null handle means the thread's context.
CUresult withContextOrCurrent(CUcontext handle, auto body,
                              const char *name = __builtin_FUNCTION()) {
  return handle ? withObject(handles().contexts, handle, body, name) : withContext(body, name);
}

/// A null handle is a wrong value, and not a wrong context.
CUresult withNamedContext(CUcontext handle, auto body, const char *name = __builtin_FUNCTION()) {
  return handle ? withObject(handles().contexts, handle, body, name)
                : finish(name, fail(cudaErrorInvalidValue, "the context is null"));
}

Error destroy(Context &context) {
  TRY(require(!context.isPrimary(), "a primary context is released, not destroyed",
              cudaErrorDeviceUninitialized));
  TRY(context.reset());
  if (HostThread &thread = HostThread::current(); thread.context() == &context)
    thread.pop();
  return handles().contexts.remove(context.handle);
}

} // namespace

CUresult cuCtxCreate(CUcontext *result, CUctxCreateParams *parameters, unsigned flags,
                     CUdevice ordinal) {
  return withDevice(ordinal, [&](Device &device) -> Error {
    if (parameters && (parameters->numExecAffinityParams || parameters->cigParams))
      return unsupported("a context with an execution affinity or shared with graphics");
    TRY(store(result, nullptr));
    const std::shared_ptr<Context> context = Context::create(device);
    if (Error error = context->setFlags(flags))
      return joinErrors(std::move(error), destroy(*context));
    context->activate();
    HostThread::current().push(*context);
    return store(result, context->handle);
  });
}

CUresult cuCtxCreate_v2(CUcontext *result, unsigned flags, CUdevice ordinal) {
  return cuCtxCreate(result, nullptr, flags, ordinal);
}

extern "C" CUresult cuCtxCreate_v3(CUcontext *result, CUexecAffinityParam *affinities, int count,
                                   unsigned flags, CUdevice ordinal) {
  CUctxCreateParams parameters{affinities, count};
  return cuCtxCreate(result, &parameters, flags, ordinal);
}

CUresult cuCtxDestroy(CUcontext handle) { return withNamedContext(handle, destroy); }

CUresult cuCtxAttach(CUcontext *result, unsigned flags) {
  return withContext([&](Context &context) -> Error {
    TRY(requireFlags(flags, 0));
    TRY(store(result, context.handle));
    ++context.attachments;
    return Error::success();
  });
}

CUresult cuCtxDetach(CUcontext handle) {
  return withObject(handles().contexts, handle, [](Context &context) -> Error {
    return context.isPrimary() || context.attachments-- > 0 ? Error::success() : destroy(context);
  });
}

CUresult cuCtxPushCurrent(CUcontext handle) {
  return withNamedContext(handle, [](Context &context) -> Error {
    HostThread::current().push(context);
    return Error::success();
  });
}

CUresult cuCtxPopCurrent(CUcontext *popped) {
  return call([&]() -> Error {
    HostThread &thread = HostThread::current();
    TRY(require(thread.context(), "the thread has no context", cudaErrorDeviceUninitialized));
    storeIfAsked(popped, thread.context()->handle);
    thread.pop();
    return Error::success();
  });
}

CUresult cuCtxSetCurrent(CUcontext handle) {
  return call([&]() -> Error {
    HostThread &thread = HostThread::current();
    if (handle) {
      TRY_LET(context, handles().contexts.find(handle));
      thread.bind(*context);
    } else if (thread.context()) {
      thread.pop();
    }
    return Error::success();
  });
}

CUresult cuCtxGetCurrent(CUcontext *result) {
  return call([&] {
    const Context *context = HostThread::current().context();
    return store(result, context ? context->handle : nullptr);
  });
}

CUresult cuCtxGetDevice(CUdevice *ordinal) { return cuCtxGetDevice_v2(ordinal, nullptr); }

CUresult cuCtxGetDevice_v2(CUdevice *ordinal, CUcontext handle) {
  return withContextOrCurrent(
      handle, [&](Context &context) { return store(ordinal, context.device.ordinal); });
}

CUresult cuCtxSynchronize() { return cuCtxSynchronize_v2(nullptr); }

CUresult cuCtxSynchronize_v2(CUcontext handle) {
  return withContextOrCurrent(handle, [](Context &context) { return context.synchronize(); });
}

CUresult cuCtxGetId(CUcontext handle, unsigned long long *id) {
  return withContextOrCurrent(
      handle, [&](Context &context) { return store(id, uintptr_t(context.handle)); });
}

CUresult cuCtxGetApiVersion(CUcontext handle, unsigned *version) {
  return withContextOrCurrent(handle, [&](Context &) { return store(version, contextApiVersion); });
}

CUresult cuCtxGetFlags(unsigned *flags) {
  return withContext([&](Context &context) { return store(flags, context.flags.load()); });
}

CUresult cuCtxSetFlags(unsigned flags) {
  return withContext([&](Context &context) { return context.setFlags(flags); });
}

CUresult cuCtxGetLimit(size_t *value, CUlimit limit) {
  return withContext([&](Context &context) { return store(value, context.limit(limit)); });
}

CUresult cuCtxSetLimit(CUlimit limit, size_t value) {
  return withContext([&](Context &context) { return context.setLimit(limit, value); });
}

CUresult cuCtxGetCacheConfig(CUfunc_cache *config) {
  return withContext(
      [&](Context &context) { return store(config, context.cachePreference.load()); });
}

CUresult cuCtxSetCacheConfig(CUfunc_cache config) {
  return withContext([&](Context &context) { return context.setCachePreference(config); });
}

CUresult cuCtxGetSharedMemConfig(CUsharedconfig *config) {
  return withContext(
      [&](Context &) { return store(config, CU_SHARED_MEM_CONFIG_FOUR_BYTE_BANK_SIZE); });
}

CUresult cuCtxSetSharedMemConfig(CUsharedconfig config) {
  return withContext([&](Context &) { return checkBankSize(config); });
}

CUresult cuCtxGetStreamPriorityRange(int *least, int *greatest) {
  return withContext([&](Context &) { return storePriorityRange(least, greatest); });
}

CUresult cuCtxEnablePeerAccess(CUcontext handle, unsigned flags) {
  return withContext([&](Context &context) -> Error {
    TRY_LET(peer, handles().contexts.find(handle));
    return enablePeerAccess(context, *peer, flags);
  });
}

CUresult cuCtxDisablePeerAccess(CUcontext handle) {
  return withContext([&](Context &context) -> Error {
    TRY_LET(peer, handles().contexts.find(handle));
    return disablePeerAccess(context, *peer);
  });
}

// There is no L2 cache, so nothing persists in it.
CUresult cuCtxResetPersistingL2Cache() { return finish(__func__, currentContext().takeError()); }

CUresult cuProfilerStart() {
  return withContext([](Context &) { return switchProfiling(true); });
}

CUresult cuProfilerStop() {
  return withContext([](Context &) { return switchProfiling(false); });
}
