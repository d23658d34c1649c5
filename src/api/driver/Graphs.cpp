#include "api/common/GraphCalls.h"
#include "api/driver/Copies.h"
#include "api/driver/Shared.h"
#include "api/driver/Values.h"

using namespace softwarp::api;
using namespace softwarp::api::driver;

namespace {

Expected<std::shared_ptr<Context>> contextFor(const Kernel &kernel, CUcontext named) {
  if (kernel.library.owner)
    return kernel.library.owner->shared_from_this();
  if (named)
    return handles().contexts.find(named);
  TRY_LET(current, currentContext());
  return current.shared_from_this();
}

Expected<KernelOp> makeKernel(const CUDA_KERNEL_NODE_PARAMS &given) {
  TRY_LET(kernel, handles().kernels.find(given.func ? asKernel(given.func) : given.kern));
  TRY_LET(context, contextFor(*kernel, given.func ? nullptr : given.ctx));
  TRY_LET(function, Function::load(*context, *kernel));
  TRY_LET(parameters, packArguments(*kernel, given.kernelParams, given.extra));
  return KernelOp::make(function,
                        {{given.gridDimX, given.gridDimY, given.gridDimZ},
                         {given.blockDimX, given.blockDimY, given.blockDimZ},
                         given.sharedMemBytes},
                        std::move(parameters));
}

CUDA_KERNEL_NODE_PARAMS describe(KernelOp &op) {
  const CUkernel kernel = op.function->kernel.handle;
  const auto [grid, block] = std::pair(op.config.grid, op.config.block);
  return {asFunction(kernel),
          grid.x,
          grid.y,
          grid.z,
          block.x,
          block.y,
          block.z,
          unsigned(op.config.dynamicSharedBytes),
          op.argumentAddresses(),
          nullptr,
          kernel,
          op.context->handle};
}

Expected<CopyOp> makeCopy(const CUDA_MEMCPY3D &given) {
  TRY_LET(box, boxOf(given));
  TRY_LET(memory, Memory::get());
  return CopyOp::make(memory, box.to, box.from, box.extent, given);
}

CUDA_MEMCPY3D describe(const CopyOp &op) {
  if (const auto *given = std::any_cast<CUDA_MEMCPY3D>(&op.given))
    return *given;
  return {.srcMemoryType = op.fromDevice ? CU_MEMORYTYPE_DEVICE : CU_MEMORYTYPE_HOST,
          .srcHost = op.fromDevice ? nullptr : toPointer(op.from.start),
          .srcDevice = op.fromDevice ? CUdeviceptr(op.from.start) : 0,
          .srcPitch = op.from.pitch,
          .srcHeight = op.from.rowsPerSlice,
          .dstMemoryType = op.toDevice ? CU_MEMORYTYPE_DEVICE : CU_MEMORYTYPE_HOST,
          .dstHost = op.toDevice ? nullptr : toPointer(op.to.start),
          .dstDevice = op.toDevice ? CUdeviceptr(op.to.start) : 0,
          .dstPitch = op.to.pitch,
          .dstHeight = op.to.rowsPerSlice,
          .WidthInBytes = op.extent.width,
          .Height = op.extent.height,
          .Depth = op.extent.depth};
}

Expected<ValuesOp> makeValues(const CUgraphNodeParams &given) { return makeBatch(given.memOp); }

CUDA_BATCH_MEM_OP_NODE_PARAMS describe(ValuesOp &op) {
  auto &list = std::any_cast<std::vector<CUstreamBatchMemOpParams> &>(op.given);
  const Context *context = HostThread::current().context();
  return {context ? context->handle : nullptr, unsigned(list.size()), list.data()};
}

} // namespace

#include "api/common/Graphs.inc"

// Addresses are unified, so copies and fills have no use for the context that these calls name.
// clang-format off
ADD_NODE(GraphAddMemcpyNode, (const CUDA_MEMCPY3D *given, CUcontext), described(given, makeCopy))
SET_EXEC_NODE(GraphExecMemcpyNodeSetParams, (const CUDA_MEMCPY3D *given, CUcontext),
              described(given, makeCopy))
ADD_NODE(GraphAddMemsetNode, (const FillParameters *given, CUcontext), described(given, makeFill))
SET_EXEC_NODE(GraphExecMemsetNodeSetParams, (const FillParameters *given, CUcontext),
              described(given, makeFill))

NODE_CALLS(GraphAddBatchMemOpNode, GraphBatchMemOpNodeSetParams, GraphExecBatchMemOpNodeSetParams,
           (const CUDA_BATCH_MEM_OP_NODE_PARAMS *given), described(given, makeBatch))
GET_NODE(GraphBatchMemOpNodeGetParams, ValuesOp, CUDA_BATCH_MEM_OP_NODE_PARAMS, describe(op))
GET_NODE(GraphMemFreeNodeGetParams, FreeOp, CUdeviceptr, op.buffer->range().start)
// clang-format on

CUresult cuGraphConditionalHandleCreate(CUgraphConditionalHandle *handle, CUgraph graph,
                                        CUcontext context, unsigned initial, unsigned flags) {
  return withObject(handles().contexts, context, [&](Context &found) -> Error {
    TRY(require(handle, "the pointer for the result is null"));
    return store(handle, createCondition(graph, found, initial, flags));
  });
}
