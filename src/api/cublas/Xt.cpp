// cuBLASXt. All devices share the host's cores, so a routine is one call of the ordinary one, and
// how the program would have it divided changes nothing.
#include "api/cublas/Operations.h"

#include <cublasXt.h>

namespace softwarp::api::cublas {
namespace {

struct XtHandle {
  cublasHandle_t plain;
  int blockSide = 1024;
  cublasXtPinnedMemMode_t pinning = CUBLASXT_PINNING_DISABLED;
};

HandleTable<XtHandle, cublasXtHandle_t, cudaErrorInitializationError> table;

Status withHandle(cublasXtHandle_t handle, auto body, const char *name = __builtin_FUNCTION()) {
  Expected<std::shared_ptr<XtHandle>> found = table.find(handle);
  return finish(name, found ? body(**found) : found.takeError());
}

Error awaitRoutine() {
  TRY_LET(stream, findStream(nullptr));
  return stream->drain();
}

template <class Signature, const char *name, const Types &types, auto operation> struct Blocking;

template <class... Parameters, const char *name, const Types &types, auto operation>
struct Blocking<Status(cublasXtHandle_t, Parameters...), name, types, operation> {
  static Status call(cublasXtHandle_t handle, Parameters... arguments) {
    Expected<std::shared_ptr<XtHandle>> found = table.find(handle);
    if (!found)
      return finish(name, found.takeError());
    const Status status = operation(
        Call{.name = name, .handle = (*found)->plain, .types = types, .takesHostMatrices = true},
        arguments...);
    return status ? status : finish(name, awaitRoutine());
  }
};

} // namespace
} // namespace softwarp::api::cublas

using namespace softwarp::api::cublas;

#define DEFINE(P, name, ...)                                                                       \
  EXPORT_ROUTINE(Blocking, cublasXt##P##name, cublas##P, name,                                     \
                 cublasStatus_t(cublasXtHandle_t, __VA_ARGS__))
__SOFTWARP_XT_ROUTINES(DEFINE)

cublasStatus_t cublasXtCreate(cublasXtHandle_t *handle) {
  const auto create = [&]() -> Error {
    TRY(require(handle, "the pointer for the result is null"));
    TRY_LET(plain, createHandle());
    return store(handle, table.add(std::make_shared<XtHandle>(XtHandle{plain})));
  };
  return finish(__func__, create());
}

cublasStatus_t cublasXtDestroy(cublasXtHandle_t handle) {
  return withHandle(handle, [&](XtHandle &state) {
    return joinErrors(destroyHandle(state.plain), table.remove(handle));
  });
}

cublasStatus_t cublasXtDeviceSelect(cublasXtHandle_t handle, int count, int devices[]) {
  return withHandle(handle, [&](XtHandle &) {
    return require(count > 0 && devices &&
                       std::all_of(devices, devices + count,
                                   [](unsigned each) { return each < unsigned(Device::count()); }),
                   "the list is empty, or names no device");
  });
}

cublasStatus_t cublasXtSetBlockDim(cublasXtHandle_t handle, int side) {
  return withHandle(handle, [&](XtHandle &state) -> Error {
    TRY(require(side > 0, "the side is not positive"));
    return store(&state.blockSide, side);
  });
}

cublasStatus_t cublasXtGetBlockDim(cublasXtHandle_t handle, int *side) {
  return withHandle(handle, [&](XtHandle &state) { return store(side, state.blockSide); });
}

cublasStatus_t cublasXtSetPinningMemMode(cublasXtHandle_t handle, cublasXtPinnedMemMode_t mode) {
  return withHandle(handle, [&](XtHandle &state) -> Error {
    TRY(require(unsigned(mode) <= CUBLASXT_PINNING_ENABLED, "unknown mode"));
    return store(&state.pinning, mode);
  });
}

cublasStatus_t cublasXtGetPinningMemMode(cublasXtHandle_t handle, cublasXtPinnedMemMode_t *mode) {
  return withHandle(handle, [&](XtHandle &state) { return store(mode, state.pinning); });
}
