// The graph calls that differ between the APIs only in their names and those of their types, which
// each API's Shared.h gives. The file that includes this also defines `makeKernel`, `makeCopy`,
// `makeValues` and `describe`, for the API's own descriptions of nodes.
namespace {

auto withExecutable(cudaGraphExec_t handle, auto body, const char *name = __builtin_FUNCTION()) {
  return run(
      [&]() -> Error {
        TRY_LET(executable, handles().executables.find(handle));
        return body(*executable);
      },
      name);
}

Dependencies listOf(const cudaGraphNode_t *nodes, const EdgeData *data, size_t count) {
  return {nodes, count, as<const cudaGraphEdgeData>(data)};
}

constexpr auto makeHost = [](const auto &given) { return HostOp::make(given.fn, given.userData); };

constexpr auto makeFill = [](const auto &given) -> Expected<FillOp> {
  TRY_LET(memory, Memory::get());
  return FillOp::make(memory, {reinterpret_cast<void *>(given.dst), given.pitch, given.value,
                               given.elementSize, given.width, given.height});
};

constexpr auto makeAlloc = [](const auto &given) {
  return AllocOp::make(*as<const cudaMemAllocNodeParams>(&given));
};

Expected<FreeOp> makeFree(Pointer start) {
  TRY_LET(memory, Memory::get());
  return FreeOp::make(memory, std::bit_cast<DeviceAddress>(start));
}

Expected<Operation> makeAny(const NodeParameters &given) {
  switch (int(given.type)) {
  case KernelOp::type:
    return makeKernel(given.kernel);
  case CopyOp::type:
    return makeCopy(given.memcpy.copyParams);
  case FillOp::type:
    return makeFill(given.memset);
  case HostOp::type:
    return makeHost(given.host);
  case ChildOp::type:
    return makeChild(given.graph.graph, given.graph.ownership);
  case EmptyOp::type:
    return EmptyOp();
  case WaitOp::type:
    return WaitOp::make(given.eventWait.event);
  case RecordOp::type:
    return RecordOp::make(given.eventRecord.event);
  case AllocOp::type:
    return makeAlloc(given.alloc);
  case FreeOp::type:
    return makeFree(given.free.dptr);
  case ValuesOp::type:
    return makeValues(given);
  case ConditionalOp::type:
    return ConditionalOp::make(given.conditional.handle, given.conditional.type,
                               given.conditional.size);
  case cudaGraphNodeTypeExtSemaphoreSignal:
  case cudaGraphNodeTypeExtSemaphoreWait:
    return unsupported("a node for external semaphores");
  default:
    return fail(cudaErrorInvalidValue, "unknown type of node");
  }
}

Error storeAddress(Pointer *result, cudaGraphNode_t node) {
  return withOperation<AllocOp>(node, [&](AllocOp &op) {
    return store(result, std::bit_cast<Pointer>(op.buffer->range().start));
  });
}

auto submitExecutable(cudaGraphExec_t handle, cudaStream_t streamHandle,
                      Error (Executable::*submit)(Stream &),
                      const char *name = __builtin_FUNCTION()) {
  return withStream(
      streamHandle,
      [&](Stream &stream) -> Error {
        TRY_LET(executable, handles().executables.find(handle));
        return (*executable.*submit)(stream);
      },
      name);
}

} // namespace

// Capture

ENTRY(StreamBeginCapture)(cudaStream_t handle, CaptureMode mode) {
  return withStream(handle, [&](Stream &stream) { return beginCapture(stream, mode); });
}

ENTRY(StreamBeginCaptureToGraph)(cudaStream_t handle, cudaGraph_t graph,
                                 const cudaGraphNode_t *nodes, const EdgeData *data, size_t count,
                                 CaptureMode mode) {
  return withStream(handle, [&](Stream &stream) {
    return beginCapture(stream, mode, graph, listOf(nodes, data, count));
  });
}

ENTRY(StreamEndCapture)(cudaStream_t handle, cudaGraph_t *graph) {
  return withStream(handle, [&](Stream &stream) { return endCapture(stream, graph); });
}

ENTRY(StreamIsCapturing)(cudaStream_t handle, CaptureStatus *status) {
  return withStream(handle, [&](Stream &stream) {
    return describeCapture(stream, as<cudaStreamCaptureStatus>(status));
  });
}

ENTRY(StreamGetCaptureInfo)(cudaStream_t handle, CaptureStatus *status, Uint64 *id,
                            cudaGraph_t *graph, const cudaGraphNode_t **nodes,
                            const EdgeData **data, size_t *count) {
  return withStream(handle, [&](Stream &stream) {
    return describeCapture(stream, as<cudaStreamCaptureStatus>(status), as<unsigned long long>(id),
                           graph, nodes, reinterpret_cast<const cudaGraphEdgeData **>(data), count);
  });
}

ENTRY(StreamUpdateCaptureDependencies)(cudaStream_t handle, cudaGraphNode_t *nodes,
                                       const EdgeData *data, size_t count, unsigned flags) {
  return withStream(handle, [&](Stream &stream) {
    return updateFrontier(stream, listOf(nodes, data, count), flags);
  });
}

ENTRY(ThreadExchangeStreamCaptureMode)(CaptureMode *mode) {
  return call([&] { return exchangeCaptureMode(as<cudaStreamCaptureMode>(mode)); });
}

// Graphs and their edges

ENTRY(GraphCreate)(cudaGraph_t *graph, unsigned flags) {
  return run([&] { return createGraph(graph, flags); });
}

ENTRY(GraphDestroy)(cudaGraph_t graph) {
  return run([&] { return destroyGraph(graph); });
}

ENTRY(GraphClone)(cudaGraph_t *clone, cudaGraph_t graph) {
  return run([&] { return cloneGraph(clone, graph); });
}

ENTRY(GraphNodeFindInClone)(cudaGraphNode_t *node, cudaGraphNode_t original, cudaGraph_t clone) {
  return run([&] { return findInClone(node, original, clone); });
}

ENTRY(GraphDebugDotPrint)(cudaGraph_t graph, const char *path, unsigned flags) {
  return run([&] { return printDot(graph, path, flags); });
}

ENTRY(GraphGetNodes)(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
  return run([&] { return listNodes(graph, nodes, count); });
}

ENTRY(GraphGetRootNodes)(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
  return run([&] { return listRoots(graph, nodes, count); });
}

ENTRY(GraphGetEdges)(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to, EdgeData *data,
                     size_t *count) {
  return run([&] { return listEdges(graph, from, to, as<cudaGraphEdgeData>(data), count); });
}

ENTRY(GraphNodeGetDependencies)(cudaGraphNode_t node, cudaGraphNode_t *nodes, EdgeData *data,
                                size_t *count) {
  return run([&] {
    return listNeighbours(node, &Node::before, nodes, as<cudaGraphEdgeData>(data), count);
  });
}

ENTRY(GraphNodeGetDependentNodes)(cudaGraphNode_t node, cudaGraphNode_t *nodes, EdgeData *data,
                                  size_t *count) {
  return run([&] {
    return listNeighbours(node, &Node::after, nodes, as<cudaGraphEdgeData>(data), count);
  });
}

ENTRY(GraphAddDependencies)(cudaGraph_t graph, const cudaGraphNode_t *from,
                            const cudaGraphNode_t *to, const EdgeData *data, size_t count) {
  return run([&] { return addEdges(graph, from, to, as<const cudaGraphEdgeData>(data), count); });
}

ENTRY(GraphRemoveDependencies)(cudaGraph_t graph, const cudaGraphNode_t *from,
                               const cudaGraphNode_t *to, const EdgeData *, size_t count) {
  return run([&] { return removeEdges(graph, from, to, count); });
}

// Nodes

ENTRY(GraphAddNode)(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *nodes,
                    const EdgeData *data, size_t count, NodeParameters *given) {
  return run([&]() -> Error {
    TRY(addNode(node, graph, listOf(nodes, data, count), described(given, makeAny)));
    if (int(given->type) == ConditionalOp::type)
      return withOperation<ConditionalOp>(*node, [&](ConditionalOp &op) {
        return store(&given->conditional.phGraph_out, op.bodyHandles.data());
      });
    return int(given->type) == AllocOp::type ? storeAddress(&given->alloc.dptr, *node)
                                             : Error::success();
  });
}

ENTRY(GraphAddEmptyNode)(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *nodes,
                         size_t count) {
  return run([&] { return addNode(node, graph, {nodes, count}, EmptyOp()); });
}

ENTRY(GraphAddMemAllocNode)(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *nodes,
                            size_t count, AllocParameters *given) {
  return run([&]() -> Error {
    TRY(addNode(node, graph, {nodes, count}, described(given, makeAlloc)));
    return storeAddress(&given->dptr, *node);
  });
}

ENTRY(GraphDestroyNode)(cudaGraphNode_t node) {
  return run([&] { return destroyNode(node); });
}

ENTRY(GraphNodeGetType)(cudaGraphNode_t node, NodeType *type) {
  return run([&] { return store(type, nodeType(node)); });
}

// clang-format off
SET_NODE(GraphNodeSetParams, (NodeParameters *given), described(given, makeAny))
SET_EXEC_NODE(GraphExecNodeSetParams, (NodeParameters *given), described(given, makeAny))
NODE_CALLS(GraphAddKernelNode, GraphKernelNodeSetParams, GraphExecKernelNodeSetParams,
           (const KernelParameters *given), described(given, makeKernel))
NODE_CALLS(GraphAddHostNode, GraphHostNodeSetParams, GraphExecHostNodeSetParams,
           (const HostParameters *given), described(given, makeHost))
NODE_CALLS(GraphAddEventRecordNode, GraphEventRecordNodeSetEvent, GraphExecEventRecordNodeSetEvent,
           (cudaEvent_t event), RecordOp::make(event))
NODE_CALLS(GraphAddEventWaitNode, GraphEventWaitNodeSetEvent, GraphExecEventWaitNodeSetEvent,
           (cudaEvent_t event), WaitOp::make(event))
ADD_NODE(GraphAddChildGraphNode, (cudaGraph_t child), makeChild(child))
SET_EXEC_NODE(GraphExecChildGraphNodeSetParams, (cudaGraph_t child), makeChild(child))
SET_NODE(GraphMemcpyNodeSetParams, (const CopyParameters *given), described(given, makeCopy))
SET_NODE(GraphMemsetNodeSetParams, (const FillParameters *given), described(given, makeFill))
ADD_NODE(GraphAddMemFreeNode, (Pointer start), makeFree(start))

GET_NODE(GraphKernelNodeGetParams, KernelOp, KernelParameters, describe(op))
GET_NODE(GraphMemcpyNodeGetParams, CopyOp, CopyParameters, describe(op))
GET_NODE(GraphMemsetNodeGetParams, FillOp, FillParameters,
         std::bit_cast<FillParameters>(op.describe()))
GET_NODE(GraphHostNodeGetParams, HostOp, HostParameters, (HostParameters{op.function, op.userData}))
GET_NODE(GraphChildGraphNodeGetGraph, ChildOp, cudaGraph_t, op.graph->handle)
GET_NODE(GraphEventRecordNodeGetEvent, RecordOp, cudaEvent_t, op.handle)
GET_NODE(GraphEventWaitNodeGetEvent, WaitOp, cudaEvent_t, op.handle)
GET_NODE(GraphMemAllocNodeGetParams, AllocOp, AllocParameters,
         std::bit_cast<AllocParameters>(op.describe()))

ENTRY(GraphKernelNodeCopyAttributes)(cudaGraphNode_t to, cudaGraphNode_t from) {
  return run([&] { return copyKernelAttributes(to, from); });
}
// clang-format on

ENTRY(GraphKernelNodeGetAttribute)(cudaGraphNode_t node, AttributeId id, AttributeValue *value) {
  return run([&] { return getKernelAttribute(node, id, as<cudaLaunchAttributeValue>(value)); });
}

ENTRY(GraphKernelNodeSetAttribute)(cudaGraphNode_t node, AttributeId id,
                                   const AttributeValue *value) {
  return run(
      [&] { return setKernelAttribute(node, id, as<const cudaLaunchAttributeValue>(value)); });
}

// Executable graphs

ENTRY(GraphInstantiateWithFlags)(cudaGraphExec_t *exec, cudaGraph_t graph,
                                 unsigned long long flags) {
  return run([&] { return Executable::instantiate(exec, graph, flags); });
}

ENTRY(GraphInstantiateWithParams)(cudaGraphExec_t *exec, cudaGraph_t graph,
                                  InstantiateParameters *parameters) {
  return run([&] {
    return Executable::instantiate(exec, graph, as<cudaGraphInstantiateParams>(parameters),
                                   findStream);
  });
}

ENTRY(GraphExecDestroy)(cudaGraphExec_t handle) {
  return run([&] { return handles().executables.remove(handle); });
}

ENTRY(GraphExecGetFlags)(cudaGraphExec_t handle, Uint64 *flags) {
  return withExecutable(handle, [&](Executable &exec) { return store(flags, exec.flags); });
}

ENTRY(GraphExecUpdate)(cudaGraphExec_t handle, cudaGraph_t graph, UpdateOutcome *outcome) {
  storeIfAsked(as<cudaGraphExecUpdateResultInfo>(outcome),
               cudaGraphExecUpdateResultInfo{cudaGraphExecUpdateError});
  return withExecutable(handle, [&](Executable &exec) {
    return exec.update(graph, as<cudaGraphExecUpdateResultInfo>(outcome));
  });
}

ENTRY(GraphNodeGetEnabled)(cudaGraphExec_t handle, cudaGraphNode_t node, unsigned *enabled) {
  return withExecutable(handle,
                        [&](Executable &exec) { return store(enabled, exec.isEnabled(node)); });
}

ENTRY(GraphNodeSetEnabled)(cudaGraphExec_t handle, cudaGraphNode_t node, unsigned enabled) {
  return withExecutable(handle, [&](Executable &exec) { return exec.setEnabled(node, enabled); });
}

ENTRY(GraphUpload)(cudaGraphExec_t exec, cudaStream_t stream) {
  return submitExecutable(exec, stream, &Executable::upload);
}

ENTRY(GraphLaunch)(cudaGraphExec_t exec, cudaStream_t stream) {
  return submitExecutable(exec, stream, &Executable::launch);
}

// User objects

ENTRY(UserObjectCreate)(cudaUserObject_t *object, void *pointer, cudaHostFn_t destroy,
                        unsigned count, unsigned flags) {
  return run([&] { return UserObject::create(object, pointer, destroy, count, flags); });
}

ENTRY(UserObjectRetain)(cudaUserObject_t object, unsigned count) {
  return run([&] { return UserObject::retain(object, count); });
}

ENTRY(UserObjectRelease)(cudaUserObject_t object, unsigned count) {
  return run([&] { return UserObject::release(object, count); });
}

ENTRY(GraphRetainUserObject)(cudaGraph_t graph, cudaUserObject_t object, unsigned count,
                             unsigned flags) {
  return run([&] { return retainForGraph(graph, object, count, flags); });
}

ENTRY(GraphReleaseUserObject)(cudaGraph_t graph, cudaUserObject_t object, unsigned count) {
  return run([&] { return releaseFromGraph(graph, object, count); });
}
