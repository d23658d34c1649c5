#include "api/cufft/Callback.h"

#include "api/cufft/Plan.h"
#include "ir/Symbols.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MathExtras.h"

#include <cufftXt.h>

namespace softwarp::api::cufft {
namespace {

/// In the order of cufftXtCallbackType, for the loads and again for the stores.
constexpr std::pair<Type, char> elements[] = {
    {CUDA_C_32F, 'C'}, {CUDA_C_64F, 'Z'}, {CUDA_R_32F, 'R'}, {CUDA_R_64F, 'D'}};

constexpr uint32_t blockThreads = 256, mostBlocks = 1 << 16;
constexpr size_t mostSharedBytes = 16 << 10;

bool isLoad(int type) { return type < CUFFT_CB_ST_COMPLEX; }

bool defines(const ir::Container &container, const void *routine) {
  llvm::LLVMContext context;
  const auto module =
      llvm::expectedToStdOptional(llvm::getLazyBitcodeModule({container.bitcode, ""}, context));
  return module && any_of(**module, [&](const llvm::Function &function) {
           return ir::functionToken(function.getName()) == uint64_t(routine);
         });
}

/// Each shared library of a program has device code of its own, and so may have such a kernel.
Expected<Kernel &> findKernel(int type, const void *routine) {
  const std::string name =
      std::string(isLoad(type) ? "__cufftCallbackLoad" : "__cufftCallbackStore") +
      elements[type % std::size(elements)].second;
  Kernel *found = nullptr;
  handles().kernels.forEach([&](Kernel &kernel) {
    if (!found && kernel.info.name == name &&
        llvm::any_of(kernel.library.containers(),
                     [&](const auto &each) { return defines(each, routine); }))
      found = &kernel;
  });
  if (found)
    return *found;
  return failLoudly(cudaErrorInvalidValue,
                    "the callback is not the device's address of a function that was built with "
                    "-rdc=true, and linked with a file that includes cufftXt.h");
}

cufftResult withCallback(cufftHandle handle, cufftXtCallbackType type, auto body,
                         const char *name = __builtin_FUNCTION()) {
  const auto choose = [&](Plan &plan) -> Error {
    TRY(checkMade(plan));
    TRY(refuseUnless(unsigned(type) < CUFFT_CB_UNDEFINED, CUFFT_INVALID_TYPE,
                     "unknown type of callback"));
    if (!plan.devices.empty())
      return unsupported("a callback in a plan for several devices");
    return body(*plan.shape, isLoad(type) ? plan.load : plan.store);
  };
  return withPlan(handle, choose, name);
}

} // namespace

Expected<std::unique_ptr<Callback>> Callback::create(const Shape &shape, int type, void *routine,
                                                     void *callerInfo) {
  const Side &side = isLoad(type) ? shape.input : shape.output;
  TRY(refuseUnless(side.type == elements[type % std::size(elements)].first, CUFFT_INVALID_TYPE,
                   "the callback is for other elements than the plan has"));
  TRY_LET(context, currentContext());
  TRY_LET(kernel, findKernel(type, routine));
  TRY_LET(function, Function::load(context, kernel));
  const uint64_t span = footprintOf(shape.axesOf(side, /*inPlace=*/true)).span();
  Expected<AllocationRef> buffer = context.memory.allocate(
      {MemoryKind::Device, llvm::SaturatingMultiply<uint64_t>(span, sizeOf(side.type)), &context, 0,
       Origin::Internal});
  if (!buffer)
    return refuse(CUFFT_ALLOC_FAILED, toString(buffer.takeError()));
  return std::make_unique<Callback>(function, *buffer, routine, callerInfo);
}

Callback::Callback(Function kernel, AllocationRef buffer, void *routine, void *callerInfo)
    : kernel(std::move(kernel)), buffer(std::move(buffer)), routine(routine),
      callerInfo(callerInfo) {}

Callback::~Callback() {
  consumeError(kernel.context.drain()); // a fault stays for the program's next call
  kernel.context.memory.retire(*buffer);
}

Error Callback::launch(cudaStream_t handle, void *data, const Shape::Axes &axes) const {
  TRY_LET(stream, findStream(handle));
  __cufftCallbackWork work{routine, data, callerInfo, staging(), 1, int(axes.size())};
  for (const auto [index, axis] : enumerate(reverse(axes))) {
    work.counts[index] = axis.count;
    work.strides[index] = axis.stride;
    work.elements *= axis.count;
  }
  void *arguments[] = {&work};
  TRY_LET(parameters, packArguments(kernel.kernel, arguments));
  const uint32_t blocks =
      std::min<uint64_t>(llvm::divideCeil(work.elements, blockThreads), mostBlocks);
  return kernel.launch(*stream, {{blocks}, {blockThreads}, sharedBytes}, parameters);
}

} // namespace softwarp::api::cufft

using namespace softwarp::api::cufft;

cufftResult cufftXtSetCallback(cufftHandle handle, void **routine, cufftXtCallbackType type,
                               void **callerInfo) {
  return withCallback(handle, type, [&](const Shape &shape, auto &callback) -> Error {
    TRY(require(routine, "the list of callbacks is null"));
    return Callback::create(shape, type, *routine, callerInfo ? *callerInfo : nullptr)
        .moveInto(callback);
  });
}

cufftResult cufftXtClearCallback(cufftHandle handle, cufftXtCallbackType type) {
  return withCallback(handle, type, [](const Shape &, auto &callback) -> Error {
    callback.reset();
    return Error::success();
  });
}

cufftResult cufftXtSetCallbackSharedSize(cufftHandle handle, cufftXtCallbackType type,
                                         size_t bytes) {
  return withCallback(handle, type, [&](const Shape &, auto &callback) -> Error {
    TRY(refuseUnless(callback != nullptr, CUFFT_INVALID_PLAN, "the plan has no such callback"));
    TRY(refuseUnless(bytes <= mostSharedBytes, CUFFT_ALLOC_FAILED,
                     "a callback has at most 16 KiB"));
    return store(&callback->sharedBytes, bytes);
  });
}
