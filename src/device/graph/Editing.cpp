#include "device/graph/Editing.h"

#include "device/graph/Condition.h"

using namespace llvm;

namespace softwarp::device {
namespace {

Error withGraph(cudaGraph_t handle, function_ref<Error(Graph &)> body) {
  const auto lock = lockGraphs();
  TRY_LET(graph, handles().graphs.find(handle));
  return body(*graph);
}

Error withNode(cudaGraphNode_t handle, function_ref<Error(Node &)> body) {
  const auto lock = lockGraphs();
  TRY_LET(node, handles().nodes.find(handle));
  return body(*node);
}

Error forEachPair(cudaGraph_t handle, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                  size_t count, function_ref<Error(Node &, Node &, size_t)> body) {
  return withGraph(handle, [&](Graph &graph) -> Error {
    TRY(require(count == 0 || (from && to), "a list of nodes is null"));
    for (size_t i = 0; i < count; ++i) {
      TRY_LET(source, graph.resolve({from + i, 1}));
      TRY_LET(target, graph.resolve({to + i, 1}));
      TRY(body(*source[0].node, *target[0].node, i));
    }
    return Error::success();
  });
}

Error storeEdges(ArrayRef<Edge> edges, cudaGraphNode_t *nodes, cudaGraphEdgeData *data,
                 size_t *count) {
  TRY(require(count && (nodes ? *count > 0 : !data), "a pointer is null, or there is no room"));
  if (!nodes)
    return store(count, edges.size());
  edges = edges.take_front(*count);
  TRY(require(data || all_of(edges, [](const Edge &edge) { return isDefault(edge.data); }),
              "an edge has data that the call has no room for", cudaErrorLossyQuery));
  for (size_t i = 0; i < *count; ++i) {
    nodes[i] = i < edges.size() ? edges[i].node->handle : nullptr;
    if (data)
      data[i] = i < edges.size() ? edges[i].data : cudaGraphEdgeData();
  }
  return store(count, edges.size());
}

Error listNodesIf(cudaGraph_t handle, cudaGraphNode_t *nodes, size_t *count, bool onlyRoots) {
  return withGraph(handle, [&](Graph &graph) {
    std::vector<Edge> found;
    for (const auto &node : graph.nodes)
      if (!onlyRoots || node->before.empty())
        found.push_back({node.get()});
    return storeEdges(found, nodes, nullptr, count);
  });
}

} // namespace

Error createGraph(cudaGraph_t *result, unsigned flags) {
  TRY(require(result && flags == 0, "the pointer for the result is null, or there are flags"));
  const auto lock = lockGraphs();
  return store(result, Graph::create()->handle);
}

Error destroyGraph(cudaGraph_t handle) {
  return withGraph(handle, [](Graph &graph) -> Error {
    TRY(require(!graph.parent, "a node owns the graph"));
    TRY(require(!graph.beingCaptured, "the graph is being captured", cudaErrorIllegalState));
    graph.retire();
    return Error::success();
  });
}

Error cloneGraph(cudaGraph_t *result, cudaGraph_t handle) {
  return withGraph(handle, [&](Graph &graph) -> Error {
    TRY(require(result, "the pointer for the result is null"));
    TRY_LET(clone, graph.clone());
    return store(result, clone->handle);
  });
}

Error findInClone(cudaGraphNode_t *result, cudaGraphNode_t original, cudaGraph_t clone) {
  return withGraph(clone, [&](Graph &graph) -> Error {
    TRY(handles().nodes.find(original).takeError());
    for (const auto &node : graph.nodes)
      if (node->original == original)
        return store(result, node->handle);
    return fail(cudaErrorInvalidValue, "the graph has no clone of the node");
  });
}

Expected<ChildOp> makeChild(cudaGraph_t handle, int ownership) {
  TRY(require(unsigned(ownership) <= cudaGraphChildGraphOwnershipMove, "unknown ownership"));
  TRY_LET(graph, handles().graphs.find(handle));
  return ChildOp{graph, ownership == cudaGraphChildGraphOwnershipMove};
}

Expected<cudaGraphConditionalHandle> createCondition(cudaGraph_t handle, Context &context,
                                                     unsigned initial, unsigned flags) {
  const auto lock = lockGraphs();
  TRY_LET(graph, handles().graphs.find(handle));
  TRY_LET(condition, Condition::create(context, initial, flags));
  return graph->conditions.emplace_back(condition)->handle();
}

Error addNode(cudaGraphNode_t *result, cudaGraph_t handle, Dependencies dependencies,
              Expected<Operation> operation) {
  TRY(operation.takeError());
  TRY(require(result, "the pointer for the result is null"));
  return withGraph(handle, [&](Graph &graph) -> Error {
    TRY_LET(node, graph.add(std::move(*operation), dependencies));
    return store(result, node.handle);
  });
}

Error changeNode(cudaGraphNode_t handle, Expected<Operation> operation) {
  TRY(operation.takeError());
  return withNode(handle,
                  [&](Node &node) { return node.graph.replace(node, std::move(*operation)); });
}

Error destroyNode(cudaGraphNode_t handle) {
  return withNode(handle, [](Node &node) { return node.graph.remove(node); });
}

Expected<cudaGraphNodeType> nodeType(cudaGraphNode_t handle) {
  const auto lock = lockGraphs();
  TRY_LET(node, handles().nodes.find(handle));
  return node->operation.type();
}

Error copyKernelAttributes(cudaGraphNode_t to, cudaGraphNode_t from) {
  return withOperation<KernelOp>(from, [&](const KernelOp &source) {
    return withOperation<KernelOp>(to, [&](KernelOp &target) -> Error {
      target.takeAttributesOf(source);
      return Error::success();
    });
  });
}

Error getKernelAttribute(cudaGraphNode_t node, int id, cudaLaunchAttributeValue *value) {
  return withOperation<KernelOp>(node,
                                 [&](KernelOp &op) { return store(value, op.attribute(id)); });
}

Error setKernelAttribute(cudaGraphNode_t node, int id, const cudaLaunchAttributeValue *value) {
  return withOperation<KernelOp>(node, [&](KernelOp &op) { return op.setAttribute(id, value); });
}

Error addEdges(cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
               const cudaGraphEdgeData *data, size_t count) {
  return forEachPair(graph, from, to, count, [&](Node &source, Node &target, size_t i) {
    return source.graph.connect(source, target, data ? data[i] : cudaGraphEdgeData());
  });
}

Error removeEdges(cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                  size_t count) {
  return forEachPair(graph, from, to, count, [](Node &source, Node &target, size_t) {
    return source.graph.disconnect(source, target);
  });
}

Error listNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
  return listNodesIf(graph, nodes, count, /*onlyRoots=*/false);
}

Error listRoots(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
  return listNodesIf(graph, nodes, count, /*onlyRoots=*/true);
}

Error listEdges(cudaGraph_t handle, cudaGraphNode_t *from, cudaGraphNode_t *to,
                cudaGraphEdgeData *data, size_t *count) {
  return withGraph(handle, [&](Graph &graph) -> Error {
    TRY(require(count && !from == !to, "the count or just one of the lists is null"));
    std::vector<Edge> sources, targets;
    for (const auto &node : graph.nodes) {
      append_range(sources, node->before);
      targets.resize(sources.size(), {node.get()});
    }
    size_t room = from ? *count : 0;
    TRY(storeEdges(sources, from, data, count));
    return storeEdges(targets, to, nullptr, &room);
  });
}

Error listNeighbours(cudaGraphNode_t handle, std::vector<Edge> Node::*side, cudaGraphNode_t *nodes,
                     cudaGraphEdgeData *data, size_t *count) {
  return withNode(handle, [&](Node &node) { return storeEdges(node.*side, nodes, data, count); });
}

Error retainForGraph(cudaGraph_t handle, cudaUserObject_t objectHandle, unsigned count,
                     unsigned flags) {
  return withGraph(handle, [&](Graph &graph) -> Error {
    TRY(checkReferenceCount(count));
    TRY(requireFlags(flags, cudaGraphUserObjectMove));
    TRY_LET(object, UserObject::find(objectHandle));
    if (flags)
      TRY(UserObject::release(objectHandle, count));
    graph.userObjects[object] += count;
    return Error::success();
  });
}

Error releaseFromGraph(cudaGraph_t handle, cudaUserObject_t objectHandle, unsigned count) {
  return withGraph(handle, [&](Graph &graph) -> Error {
    TRY(checkReferenceCount(count));
    TRY_LET(object, UserObject::find(objectHandle));
    const auto held = graph.userObjects.find(object);
    if (held != graph.userObjects.end() &&
        (held->second -= std::min<uint64_t>(count, held->second)) == 0)
      graph.userObjects.erase(held);
    return Error::success();
  });
}

} // namespace softwarp::device
