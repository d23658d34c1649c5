#include "api/cublas/Call.h"

#include "api/cublas/Complaints.h"

using namespace llvm;

namespace softwarp::api::cublas {
namespace {

using Kind = Argument::Kind;

/// What the handle's mode makes of a product in plain single precision.
cublasComputeType_t computeTypeOf(const Call &call, const Handle &handle) {
  const int mode = handle.math & ~CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION;
  if (call.types.compute != CUBLAS_COMPUTE_32F)
    return call.types.compute;
  return mode == CUBLAS_TF32_TENSOR_OP_MATH ? CUBLAS_COMPUTE_32F_FAST_TF32
         : mode == CUBLAS_TENSOR_OP_MATH    ? CUBLAS_COMPUTE_32F_FAST_16F
                                            : CUBLAS_COMPUTE_32F;
}

Error checkValues(const Call &call, ArrayRef<Argument> arguments) {
  const auto *wrong = find_if_not(arguments, std::mem_fn(&Argument::isValid));
  if (wrong == arguments.end() && call.batchSize >= 0)
    return Error::success();
  const int number = int(wrong - arguments.begin() + 1);
  storeIfAsked(call.info, -number);
  complain(call.name, number);
  return refuse(CUBLAS_STATUS_INVALID_VALUE,
                "parameter " + Twine(number) + " has an illegal value");
}

Operand operandOf(const Argument &argument, const Types &types, bool hasHostScalars) {
  Operand operand = *argument.operand;
  const auto setTypes = [&](Type stored, Type working) {
    operand.type = stored;
    operand.workingType = working;
  };
  if (argument.kind == Kind::Input || argument.kind == Kind::Output)
    setTypes(argument.kind == Kind::Input ? types.input : types.output, types.precision);
  else if (argument.kind == Kind::Scalar)
    setTypes(types.scalar, types.precision);
  else if (argument.kind == Kind::RealScalar)
    setTypes(partOf(types.scalar), partOf(types.precision));
  operand.isOnHost =
      hasHostScalars && is_contained({Kind::Scalar, Kind::RealScalar, Kind::Index}, argument.kind);
  return operand;
}

bool isPageable(const Memory &memory, Data data) {
  const DeviceAddress address = toAddress(data.pointer);
  return data.pointer && !memory.space.front().contains(address) && !memory.find(address);
}

Error submit(const Call &call, const blas::Routine &routine, ArrayRef<Argument> arguments) {
  TRY_LET(handle, findHandle(call.handle));
  TRY_LET(memory, Memory::get());
  TRY(checkValues(call, arguments));
  storeIfAsked(call.info, 0);

  const bool hasHostScalars =
      call.hasHostScalars || handle->pointerMode == CUBLAS_POINTER_MODE_HOST;
  const bool usesTf32 =
      blas::usesTf32(computeTypeOf(call, *handle), call.types.input, call.rows, call.columns);
  Job job{.call = call.name, .batchSize = call.batchSize};
  SmallVector<std::optional<Int>, blas::Routine::argumentLimit> values;
  for (const Argument &argument : arguments) {
    values.push_back(argument.operand ? std::nullopt : std::optional(argument.value));
    if (argument.operand)
      job.operands.push_back(operandOf(argument, call.types, hasHostScalars));
    if (call.takesHostMatrices && argument.operand && isPageable(memory, job.operands.back().data))
      job.operands.back().isOnHost = true;
    if (argument.kind == Kind::Input)
      job.operands.back().roundsToTf32 = usesTf32;
  }
  const blas::Precision precision = call.types.precision;
  return std::move(job).submit(
      handle->stream, [&routine, precision, values](ArrayRef<void *> operands) {
        SmallVector<const void *, blas::Routine::argumentLimit> pointers;
        const auto *operand = operands.begin();
        for (const std::optional<Int> &value : values)
          pointers.push_back(value ? &*value : static_cast<const void *>(*operand++));
        routine.call(precision, pointers);
      });
}

} // namespace

Argument input(StringRef name, Data data, const Footprint &footprint, StringRef factor) {
  return {Kind::Input, {name, Role::Input, data, footprint, {}, {}, factor}};
}

Argument updated(StringRef name, Data data, const Footprint &footprint, StringRef factor) {
  return {Kind::Output, {name, Role::Updated, data, footprint, {}, {}, factor}};
}

Argument output(StringRef name, Data data, const Footprint &footprint) {
  return {Kind::Output, {name, Role::Output, data, footprint}};
}

Argument scalar(StringRef name, const void *pointer, Role role, Int count) {
  return {Kind::Scalar, {name, role, pointer, vector(count, 1)}};
}

Argument realScalar(StringRef name, const void *pointer, Role role) {
  return {Kind::RealScalar, {name, role, pointer}};
}

Argument integers(StringRef name, const int *pointer, Role role, Int count) {
  return {Kind::Integers,
          {name, role, {pointer, count}, vector(pointer ? count : 0, 1), CUDA_R_32I}};
}

Index::operator Argument() const {
  return {Kind::Index, {"result", Role::Output, pointer, {}, type, CUDA_R_64F}};
}

Status Call::run(const blas::Routine &routine, ArrayRef<Argument> arguments) const {
  return blas::finish(name, submit(*this, routine, arguments));
}

Status Call::finish(Error error) const {
  if (Error unknown = findHandle(handle).takeError()) {
    consumeError(std::move(error));
    return blas::finish(name, std::move(unknown));
  }
  return blas::finish(name, std::move(error));
}

Call Call::batchOf(Int count) const {
  Call call = *this;
  call.batchSize = count;
  return call;
}

Call Call::with(Types others) const {
  Call call = *this;
  call.types = others;
  return call;
}

} // namespace softwarp::api::cublas
