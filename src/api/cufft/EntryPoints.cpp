#include "api/cufft/Plan.h"
#include "api/library/Job.h"
#include "device/Outcome.h"

#include <cufftXt.h>

namespace softwarp::api::cufft {
namespace {

/// FFTW finds its own room, on the host.
constexpr size_t workAreaBytes = 0;

Error create(cufftHandle *result, Plan plan) {
  static std::atomic<cufftHandle> last = 0;
  TRY(require(result, "the pointer for the plan is null"));
  TRY(currentContext().takeError());
  return store(result, plans.addAs(++last, std::make_shared<Plan>(std::move(plan))));
}

Error createWith(cufftHandle *result, Expected<Shape> shape) {
  return shape ? create(result, {*shape, Transformer::create(*shape)}) : shape.takeError();
}

Error storeSize(size_t *result, Expected<Shape> shape) {
  return shape ? store(result, workAreaBytes) : shape.takeError();
}

/// A plan for several devices has a work area on each.
Error storeSize(const Plan &plan, size_t *result, Expected<Shape> shape) {
  TRY(storeSize(result, std::move(shape)));
  std::fill_n(result, plan.devices.size(), workAreaBytes);
  return Error::success();
}

Error makePlan(Plan &plan, size_t *workSize, Expected<Shape> shape) {
  TRY(shape.takeError());
  TRY(refuseUnless(!plan.shape, CUFFT_INVALID_PLAN, "the plan has been made already"));
  TRY(refuseUnless(plan.devices.empty() || shape->isPlain(), CUFFT_NOT_SUPPORTED,
                   "several devices take no embedding, and no 16-bit floats"));
  TRY(storeSize(plan, workSize, *shape));
  plan.shape = *shape;
  plan.transformer = Transformer::create(*shape);
  return Error::success();
}

Error checkProperty(cufftProperty property) {
  return refuseUnless(property == NVFFT_PLAN_PROPERTY_INT64_PATIENT_JIT ||
                          property == NVFFT_PLAN_PROPERTY_INT64_MAX_NUM_HOST_THREADS,
                      CUFFT_NOT_SUPPORTED, "unknown property");
}

/// `kind` is what the call takes the plan for, if it says.
cufftResult execute(cufftHandle handle, std::optional<cufftType> kind, void *input, void *output,
                    int direction = CUFFT_FORWARD, const char *name = __builtin_FUNCTION()) {
  const auto submit = [&](Plan &plan) -> Error {
    TRY(checkMade(plan));
    TRY(require(plan.devices.empty(), "a plan for several devices takes descriptors"));
    const Shape &shape = *plan.shape;
    if (kind && cantFail(typesOf(*kind)) != std::pair(shape.input.type, shape.output.type))
      explain(name, failLoudly(cudaErrorInvalidValue,
                               "the plan is for another type of transform, which runs instead"));

    TRY(require(shape.input.type != shape.output.type || std::abs(direction) == 1,
                "unknown direction"));
    const unsigned alignment = 2 * sizeOf(partOf(shape.input.type));
    if ((uintptr_t(input) | uintptr_t(output)) % alignment)
      return failLoudly(cudaErrorInvalidValue, "idata or odata is not aligned to a complex number");
    const bool inPlace = input == output;
    const auto operand = [&](llvm::StringRef name, Role role, void *data, const Side &side) {
      return Operand{name,      role,
                     data,      footprintOf(shape.axesOf(side, inPlace)),
                     side.type, Transformer::workingTypeOf(side.type)};
    };
    if (plan.load)
      TRY(plan.load->launch(plan.stream, input, shape.axesOf(shape.input, inPlace)));
    TRY((Job{
        name,
        {operand("idata", Role::Input, plan.load ? plan.load->staging() : input, shape.input),
         operand("odata", Role::Output, plan.store ? plan.store->staging() : output, shape.output)}}
             .submit(plan.stream,
                     [=, transformer = plan.transformer](llvm::ArrayRef<void *> arrays) {
                       transformer->run(arrays[0], arrays[1], inPlace, direction);
                     })));
    return plan.store ? plan.store->launch(plan.stream, output, shape.axesOf(shape.output, inPlace))
                      : Error::success();
  };
  return withPlan(handle, submit, name);
}

} // namespace
} // namespace softwarp::api::cufft

using namespace softwarp::api::cufft;

#define SIDES(inputType, outputType)                                                               \
  {inputType, sizesAt(inembed, rank), istride, idist}, {                                           \
    outputType, sizesAt(onembed, rank), ostride, odist                                             \
  }
#define MANY Shape::make(type, sizesAt(n, rank), batch, SIDES({}, {}))

#define DEFINE_ON_HANDLE(form, shape, ...)                                                         \
  cufftResult cufftMakePlan##form(cufftHandle handle, __VA_ARGS__, size_t *workSize) {             \
    return withPlan(handle, [&](Plan &plan) { return makePlan(plan, workSize, shape); });          \
  }                                                                                                \
  cufftResult cufftGetSize##form(cufftHandle handle, __VA_ARGS__, size_t *workSize) {              \
    return withPlan(handle, [&](Plan &plan) { return storeSize(plan, workSize, shape); });         \
  }

#define DEFINE(form, shape, ...)                                                                   \
  DEFINE_ON_HANDLE(form, shape, __VA_ARGS__)                                                       \
  cufftResult cufftPlan##form(cufftHandle *handle, __VA_ARGS__) {                                  \
    return finish(__func__, createWith(handle, shape));                                            \
  }                                                                                                \
  cufftResult cufftEstimate##form(__VA_ARGS__, size_t *workSize) {                                 \
    return finish(__func__, storeSize(workSize, shape));                                           \
  }

DEFINE(1d, (Shape::make(type, {nx}, batch)), int nx, cufftType type, int batch)
DEFINE(2d, (Shape::make(type, {nx, ny}, 1)), int nx, int ny, cufftType type)
DEFINE(3d, (Shape::make(type, {nx, ny, nz}, 1)), int nx, int ny, int nz, cufftType type)
DEFINE(Many, (MANY), __SOFTWARP_FFT_MANY(int))
DEFINE_ON_HANDLE(Many64, (MANY), __SOFTWARP_FFT_MANY(long long))

#define TYPED                                                                                      \
  (partOf(executiontype) == partOf(inputtype)                                                      \
       ? Shape::make(sizesAt(n, rank), batch, SIDES(inputtype, outputtype))                        \
       : refuse(CUFFT_INVALID_TYPE, "the execution type has another precision"))

cufftResult cufftXtMakePlanMany(cufftHandle handle, __SOFTWARP_FFT_TYPED) {
  return withPlan(handle, [&](Plan &plan) { return makePlan(plan, workSize, TYPED); });
}

cufftResult cufftXtGetSizeMany(cufftHandle handle, __SOFTWARP_FFT_TYPED) {
  return withPlan(handle, [&](Plan &plan) { return storeSize(plan, workSize, TYPED); });
}

cufftResult cufftCreate(cufftHandle *handle) { return finish(__func__, create(handle, {})); }
cufftResult cufftDestroy(cufftHandle handle) { return finish(__func__, plans.remove(handle)); }

cufftResult cufftSetStream(cufftHandle handle, cudaStream_t stream) {
  return withPlan(handle, [&](Plan &plan) { return store(&plan.stream, stream); });
}

cufftResult cufftGetSize(cufftHandle handle, size_t *workSize) {
  return withPlan(handle, [&](Plan &plan) -> Error {
    TRY(checkMade(plan));
    return storeSize(plan, workSize, *plan.shape);
  });
}

cufftResult cufftSetAutoAllocation(cufftHandle handle, int) {
  return finish(__func__, plans.find(handle).takeError());
}

cufftResult cufftSetWorkArea(cufftHandle handle, void *) {
  return finish(__func__, plans.find(handle).takeError());
}

cufftResult cufftXtSetWorkArea(cufftHandle handle, void **) {
  return finish(__func__, plans.find(handle).takeError());
}

cufftResult cufftXtSetWorkAreaPolicy(cufftHandle handle, cufftXtWorkAreaPolicy, size_t *workSize) {
  storeIfAsked(workSize, workAreaBytes);
  return withPlan(handle, checkMade);
}

cufftResult cufftSetPlanPropertyInt64(cufftHandle handle, cufftProperty property, long long value) {
  return withPlan(handle, [&](Plan &plan) -> Error {
    TRY(checkProperty(property));
    return store(&plan.hints[property], value);
  });
}

cufftResult cufftGetPlanPropertyInt64(cufftHandle handle, cufftProperty property,
                                      long long *value) {
  return withPlan(handle, [&](Plan &plan) -> Error {
    TRY(checkProperty(property));
    return store(value, plan.hints[property]);
  });
}

cufftResult cufftResetPlanProperty(cufftHandle handle, cufftProperty property) {
  return withPlan(handle, [&](Plan &plan) {
    plan.hints.erase(property);
    return checkProperty(property);
  });
}

cufftResult cufftExecC2C(cufftHandle plan, cufftComplex *idata, cufftComplex *odata,
                         int direction) {
  return execute(plan, CUFFT_C2C, idata, odata, direction);
}

cufftResult cufftExecR2C(cufftHandle plan, cufftReal *idata, cufftComplex *odata) {
  return execute(plan, CUFFT_R2C, idata, odata);
}

cufftResult cufftExecC2R(cufftHandle plan, cufftComplex *idata, cufftReal *odata) {
  return execute(plan, CUFFT_C2R, idata, odata);
}

cufftResult cufftExecZ2Z(cufftHandle plan, cufftDoubleComplex *idata, cufftDoubleComplex *odata,
                         int direction) {
  return execute(plan, CUFFT_Z2Z, idata, odata, direction);
}

cufftResult cufftExecD2Z(cufftHandle plan, cufftDoubleReal *idata, cufftDoubleComplex *odata) {
  return execute(plan, CUFFT_D2Z, idata, odata);
}

cufftResult cufftExecZ2D(cufftHandle plan, cufftDoubleComplex *idata, cufftDoubleReal *odata) {
  return execute(plan, CUFFT_Z2D, idata, odata);
}

cufftResult cufftXtExec(cufftHandle plan, void *input, void *output, int direction) {
  return execute(plan, std::nullopt, input, output, direction);
}

cufftResult cufftGetVersion(int *version) {
  return finish(__func__, store(version, CUFFT_VERSION));
}

cufftResult cufftGetProperty(libraryPropertyType type, int *value) {
  return finish(__func__,
                storeProperty(value, type, {CUFFT_VER_MAJOR, CUFFT_VER_MINOR, CUFFT_VER_PATCH}));
}

#include "api/cufft/Unimplemented.def"
