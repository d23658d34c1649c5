// What the calls that build and inspect graphs do in both APIs, for the handles that programs give.
#pragma once

#include "device/graph/Graph.h"

namespace softwarp::device {

Error createGraph(cudaGraph_t *result, unsigned flags);
Error destroyGraph(cudaGraph_t handle);
Error cloneGraph(cudaGraph_t *result, cudaGraph_t handle);
Error findInClone(cudaGraphNode_t *result, cudaGraphNode_t original, cudaGraph_t clone);

/// `ownership` is a cudaGraphChildGraphNodeOwnership.
Expected<ChildOp> makeChild(cudaGraph_t handle, int ownership = cudaGraphChildGraphOwnershipClone);

Expected<cudaGraphConditionalHandle> createCondition(cudaGraph_t graph, Context &context,
                                                     unsigned initial, unsigned flags);

Error addNode(cudaGraphNode_t *result, cudaGraph_t graph, Dependencies dependencies,
              Expected<Operation> operation);
Error changeNode(cudaGraphNode_t handle, Expected<Operation> operation);
Error destroyNode(cudaGraphNode_t handle);
Expected<cudaGraphNodeType> nodeType(cudaGraphNode_t handle);

/// Calls `body` with the node's operation, which must be an Op.
template <class Op> Error withOperation(cudaGraphNode_t handle, auto body) {
  const auto lock = lockGraphs();
  TRY_LET(node, handles().nodes.find(handle));
  if (Op::type == OpaqueOp::type && node->operation.as<OpaqueOp>())
    return unsupported("inspecting a node that holds a library's work");
  Op *op = node->operation.as<Op>();
  TRY(require(op, "the node is of another type"));
  return body(*op);
}

Error copyKernelAttributes(cudaGraphNode_t to, cudaGraphNode_t from);
Error getKernelAttribute(cudaGraphNode_t node, int id, cudaLaunchAttributeValue *value);
Error setKernelAttribute(cudaGraphNode_t node, int id, const cudaLaunchAttributeValue *value);

Error addEdges(cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
               const cudaGraphEdgeData *data, size_t count);
Error removeEdges(cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                  size_t count);

// With null lists these store how many there are. Otherwise `count` gives the room, and gets the
// number that were stored.
Error listNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count);
Error listRoots(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count);
Error listEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                cudaGraphEdgeData *data, size_t *count);
/// `side` is &Node::before or &Node::after.
Error listNeighbours(cudaGraphNode_t node, std::vector<Edge> Node::*side, cudaGraphNode_t *nodes,
                     cudaGraphEdgeData *data, size_t *count);

Error retainForGraph(cudaGraph_t graph, cudaUserObject_t object, unsigned count, unsigned flags);
Error releaseFromGraph(cudaGraph_t graph, cudaUserObject_t object, unsigned count);

/// Writes the graph to a file in Graphviz's language. `flags` are cudaGraphDebugDotFlags.
Error printDot(cudaGraph_t graph, const char *path, unsigned flags);

} // namespace softwarp::device
