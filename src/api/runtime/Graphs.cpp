#include "api/common/GraphCalls.h"
#include "api/runtime/Copies.h"
#include "api/runtime/Registry.h"
#include "api/runtime/Shared.h"

using namespace softwarp::api;
using namespace softwarp::api::runtime;

namespace {

constexpr auto makeKernel = [](const auto &given) -> Expected<KernelOp> {
  TRY_LET(context, currentContext());
  TRY_LET(kernel, Registry::get().kernel(given.func));
  TRY_LET(function, Function::load(context, *kernel));
  TRY_LET(parameters, packArguments(*kernel, given.kernelParams, given.extra));
  const dim3 grid = given.gridDim, block = given.blockDim;
  return KernelOp::make(
      function, {{grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, given.sharedMemBytes},
      std::move(parameters));
};

cudaKernelNodeParams describe(KernelOp &op) {
  const Kernel &kernel = op.function->kernel;
  const void *stub = kernel.hostStub;
  const auto [grid, block] = std::pair(op.config.grid, op.config.block);
  return {stub ? const_cast<void *>(stub) : kernel.handle, dim3(grid.x, grid.y, grid.z),
          dim3(block.x, block.y, block.z), unsigned(op.config.dynamicSharedBytes),
          op.argumentAddresses()};
}

Expected<CopyOp> makeCopyOf(Expected<Box> box, std::any given = {}) {
  TRY(box.takeError());
  TRY_LET(memory, Memory::get());
  return CopyOp::make(memory, box->to, box->from, box->extent, std::move(given));
}

Expected<CopyOp> makeCopy(const cudaMemcpy3DParms &given) {
  return makeCopyOf(boxOf(given), given);
}

Expected<CopyOp> makeVariableCopy(auto boxFor, auto... arguments) {
  TRY_LET(context, currentContext());
  return makeCopyOf(boxFor(context, arguments...));
}

cudaMemcpy3DParms describe(const CopyOp &op) {
  if (const auto *given = std::any_cast<cudaMemcpy3DParms>(&op.given))
    return *given;
  const auto pitched = [&](const Place &place) {
    return cudaPitchedPtr{toPointer(place.start), place.pitch, place.pitch ? op.extent.width : 0,
                          place.rowsPerSlice};
  };
  return {.srcPtr = pitched(op.from),
          .dstPtr = pitched(op.to),
          .extent = {op.extent.width, op.extent.height, op.extent.depth},
          .kind = op.fromDevice ? (op.toDevice ? cudaMemcpyDeviceToDevice : cudaMemcpyDeviceToHost)
                                : (op.toDevice ? cudaMemcpyHostToDevice : cudaMemcpyHostToHost)};
}

Expected<ValuesOp> makeValues(const cudaGraphNodeParams &) {
  return fail(cudaErrorInvalidValue, "only the driver has nodes for values in streams");
}

} // namespace

#include "api/common/Graphs.inc"

// clang-format off
ADD_NODE(GraphAddMemcpyNode, (const cudaMemcpy3DParms *given), described(given, makeCopy))
SET_EXEC_NODE(GraphExecMemcpyNodeSetParams, (const cudaMemcpy3DParms *given),
              described(given, makeCopy))
ADD_NODE(GraphAddMemsetNode, (const cudaMemsetParams *given), described(given, makeFill))
SET_EXEC_NODE(GraphExecMemsetNodeSetParams, (const cudaMemsetParams *given),
              described(given, makeFill))
NODE_CALLS(GraphAddMemcpyNode1D, GraphMemcpyNodeSetParams1D, GraphExecMemcpyNodeSetParams1D,
           (void *to, const void *from, size_t bytes, cudaMemcpyKind kind),
           makeCopyOf(boxOf(to, from, bytes, kind)))
NODE_CALLS(GraphAddMemcpyNodeToSymbol, GraphMemcpyNodeSetParamsToSymbol,
           GraphExecMemcpyNodeSetParamsToSymbol,
           (const void *symbol, const void *from, size_t bytes, size_t offset, cudaMemcpyKind kind),
           makeVariableCopy(boxToVariable, symbol, from, bytes, offset, kind))
NODE_CALLS(GraphAddMemcpyNodeFromSymbol, GraphMemcpyNodeSetParamsFromSymbol,
           GraphExecMemcpyNodeSetParamsFromSymbol,
           (void *to, const void *symbol, size_t bytes, size_t offset, cudaMemcpyKind kind),
           makeVariableCopy(boxFromVariable, to, symbol, bytes, offset, kind))

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *exec, cudaGraph_t graph, Uint64 flags) {
  return run([&] { return Executable::instantiate(exec, graph, flags); });
}
// clang-format on

cudaError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle *handle, cudaGraph_t graph,
                                             unsigned initial, unsigned flags) {
  return withContext([&](Context &context) -> Error {
    TRY(require(handle, "the pointer for the result is null"));
    return store(handle, createCondition(graph, context, initial, flags));
  });
}

cudaError_t cudaGraphMemFreeNodeGetParams(cudaGraphNode_t node, void *result) {
  return run([&] {
    return withOperation<FreeOp>(node, [&](FreeOp &op) {
      return store(static_cast<DeviceAddress *>(result), op.buffer->range().start);
    });
  });
}
