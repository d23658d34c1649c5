#include "device/graph/Executable.h"

#include "device/graph/Capture.h"
#include "device/graph/Condition.h"
#include "device/graph/GraphMemory.h"

using namespace llvm;

namespace softwarp::device {
namespace {

Expected<Plan> planOf(cudaGraph_t handle) {
  const auto lock = lockGraphs();
  TRY_LET(graph, handles().graphs.find(handle));
  return Plan::of(*graph);
}

/// Every handle needs a node, and a body holds only what a device can run without the host.
Error checkConditionals(const Graph &graph, bool inBody, cudaGraphInstantiateParams &outcome) {
  if (!all_of(graph.conditions, std::mem_fn(&Condition::hasNode))) {
    outcome.result_out = cudaGraphInstantiateConditionalHandleUnused;
    return fail(cudaErrorInvalidValue, "no node has one of the graph's conditional handles");
  }
  for (const auto &node : graph.nodes) {
    const cudaGraphNodeType type = node->operation.type();
    if (inBody && !is_contained({KernelOp::type, CopyOp::type, FillOp::type, EmptyOp::type,
                                 ChildOp::type, ConditionalOp::type},
                                type)) {
      outcome.result_out = cudaGraphInstantiateNodeOperationNotSupported;
      outcome.errNode_out = node->handle;
      return fail(cudaErrorInvalidValue, "a conditional's body cannot hold a node of this type");
    }
    for (const auto &inner : node->operation.graphs())
      TRY(checkConditionals(*inner, inBody || type == ConditionalOp::type, outcome));
  }
  return Error::success();
}

Expected<std::shared_ptr<Executable>> create(cudaGraph_t handle, uint64_t flags,
                                             cudaGraphInstantiateParams &outcome) {
  TRY(requireFlags(flags, cudaGraphInstantiateFlagAutoFreeOnLaunch |
                              cudaGraphInstantiateFlagDeviceLaunch |
                              cudaGraphInstantiateFlagUseNodePriority));
  if (flags & cudaGraphInstantiateFlagDeviceLaunch)
    return unsupported("launching a graph from the device");
  const auto lock = lockGraphs();
  TRY_LET(graph, handles().graphs.find(handle));
  TRY(require(!graph->isBody, "the graph is the body of a conditional", cudaErrorNotSupported));
  TRY(require(graph->executable.expired() || !(graph->hasMemoryNodes() || graph->hasConditions()),
              "a graph with memory or conditional nodes has one executable at a time",
              cudaErrorNotSupported));
  TRY(checkConditionals(*graph, /*inBody=*/false, outcome));
  Expected<Plan> plan = Plan::of(*graph);
  if (!plan) {
    outcome.result_out = cudaGraphInstantiateInvalidStructure;
    return plan.takeError();
  }
  auto executable = std::make_shared<Executable>(std::move(*plan),
                                                 flags & cudaGraphInstantiateFlagAutoFreeOnLaunch);
  graph->executable = executable;
  return executable;
}

} // namespace

Error Executable::instantiate(cudaGraphExec_t *result, cudaGraph_t graph, uint64_t flags) {
  TRY(require(result, "the pointer for the result is null"));
  cudaGraphInstantiateParams unused;
  TRY_LET(executable, create(graph, flags, unused));
  return store(result, handles().executables.add(executable));
}

Error Executable::instantiate(cudaGraphExec_t *result, cudaGraph_t graph,
                              cudaGraphInstantiateParams *parameters,
                              Expected<std::shared_ptr<Stream>> (*findStream)(cudaStream_t)) {
  TRY(require(result && parameters, "the parameters or the pointer for the result are null"));
  parameters->errNode_out = nullptr;
  parameters->result_out = cudaGraphInstantiateError;
  const uint64_t upload = parameters->flags & cudaGraphInstantiateFlagUpload;
  TRY_LET(executable, create(graph, parameters->flags ^ upload, *parameters));
  if (upload) {
    TRY_LET(stream, findStream(parameters->uploadStream));
    TRY(executable->upload(*stream));
  }
  parameters->result_out = cudaGraphInstantiateSuccess;
  return store(result, handles().executables.add(executable));
}

Executable::Executable(Plan given, uint64_t flags) : flags(flags), plan(std::move(given)) {
  plan.forEachStep([&](Step &step) { stepsByNode[step.node] = &step; });
  survey();
}

void Executable::survey() {
  buffers.clear();
  auto found = plan.conditions;
  plan.forEachStep([&](Step &step) {
    for (const Plan &inner : step.inner)
      append_range(found, inner.conditions);
    if (const AllocOp *op = step.operation.as<AllocOp>())
      buffers.try_emplace(op->buffer.get(), false);
    if (const FreeOp *op = step.operation.as<FreeOp>())
      buffers.try_emplace(op->buffer.get(), true);
  });
  conditions = found.empty() ? nullptr : std::make_shared<decltype(found)>(std::move(found));
}

Error Executable::checkMemoryNodes() const {
  for (const auto &[buffer, expectedAllocated] : buffers)
    if (expectedAllocated)
      TRY(require(buffer->isAllocated(), "the graph frees memory that is not allocated"));
    else
      TRY(require(!buffer->isAllocated() || flags & cudaGraphInstantiateFlagAutoFreeOnLaunch,
                  "an allocation of the previous launch has not been freed"));
  return Error::success();
}

Error Executable::launch(Stream &stream) {
  TRY(checkNotCaptured(stream));
  const std::lock_guard lock(mutex);
  TRY(checkMemoryNodes());
  const auto uninterrupted = stream.excludeOtherThreads();
  // An executable never runs beside itself.
  erase_if(lastLaunch, [&](const Mark &mark) { return mark.stream.get() == &stream; });
  TRY(stream.waitFor(std::move(lastLaunch)));
  if (conditions)
    TRY(stream.submit([all = conditions] { for_each(*all, std::mem_fn(&Condition::reset)); }));
  Error error = plan.submit(stream);
  if (conditions) // a kernel may set one after its node
    error = joinErrors(std::move(error), stream.keepAlive(conditions));
  lastLaunch = stream.prerequisites();
  return error;
}

Error Executable::upload(Stream &stream) {
  TRY(checkNotCaptured(stream));
  const std::lock_guard lock(mutex);
  for (const auto &[node, step] : stepsByNode)
    if (const KernelOp *op = step->operation.as<KernelOp>())
      TRY(op->function->compile(op->config).takeError());
  return Error::success();
}

Error Executable::update(cudaGraph_t graph, cudaGraphExecUpdateResultInfo *outcome) {
  TRY(store(outcome, cudaGraphExecUpdateResultInfo{cudaGraphExecUpdateError}));
  TRY_LET(next, planOf(graph));
  const std::lock_guard lock(mutex);
  *outcome = plan.checkUpdate(next);
  TRY(require(!outcome->result, "the graphs differ too much", cudaErrorGraphExecUpdateFailure));
  plan.update(std::move(next));
  survey();
  return Error::success();
}

Expected<Step &> Executable::find(cudaGraphNode_t node) {
  TRY(handles().nodes.find(node).takeError());
  Step *step = stepsByNode.lookup(node);
  TRY(require(step, "the node is not of the graph that was instantiated"));
  return *step;
}

Error Executable::change(cudaGraphNode_t node, Expected<Operation> operation) {
  TRY(operation.takeError());
  const std::lock_guard lock(mutex);
  TRY_LET(step, find(node));
  if (auto *next = operation->as<KernelOp>(), *old = step.operation.as<KernelOp>(); next && old) {
    next->takeAttributesOf(*old);
    TRY(next->function->check(next->config));
  }
  TRY(require(!step.operation.checkUpdate(*operation), "the node cannot change in that way"));
  TRY(operation->checkReplaceable());
  if (const ChildOp *child = operation->as<ChildOp>()) {
    TRY_LET(next, planOf(child->graph->handle));
    TRY(require(!step.inner.front().checkUpdate(next).result, "the graphs differ too much",
                cudaErrorGraphExecUpdateFailure));
    step.inner.front().update(std::move(next));
    survey();
  } else {
    step.operation = std::move(*operation);
  }
  return Error::success();
}

Expected<Step &> Executable::findSwitchable(cudaGraphNode_t node) {
  TRY_LET(step, find(node));
  TRY(require(step.operation.type() <= cudaGraphNodeTypeMemset,
              "only kernels, copies and fills can be disabled"));
  return step;
}

Error Executable::setEnabled(cudaGraphNode_t node, bool enabled) {
  const std::lock_guard lock(mutex);
  TRY_LET(step, findSwitchable(node));
  return store(&step.enabled, enabled);
}

Expected<bool> Executable::isEnabled(cudaGraphNode_t node) {
  const std::lock_guard lock(mutex);
  TRY_LET(step, findSwitchable(node));
  return step.enabled;
}

} // namespace softwarp::device
