// What the two APIs' graph calls are built from.
#pragma once

#include "api/common/Layouts.h"
#include "device/graph/Capture.h"
#include "device/graph/Editing.h"
#include "device/graph/Executable.h"
#include "device/graph/GraphMemory.h"

namespace softwarp::api {

/// What `make` gives for a description that must not be null.
template <class Description>
llvm::Expected<device::Operation> described(const Description *given, auto make) {
  TRY(device::require(given, "the node's parameters are null"));
  return make(*given);
}

} // namespace softwarp::api

#define UNPARENTHESIZE(...) __VA_ARGS__

// The three calls that give a node its operation: in a new node, an old one, or an executable's.
#define ADD_NODE(name, parameters, operation)                                                      \
  ENTRY(name)(cudaGraphNode_t * node, cudaGraph_t graph, const cudaGraphNode_t *dependencies,      \
              size_t count, UNPARENTHESIZE parameters) {                                           \
    return run([&] { return addNode(node, graph, {dependencies, count}, operation); });            \
  }
#define SET_NODE(name, parameters, operation)                                                      \
  ENTRY(name)(cudaGraphNode_t node, UNPARENTHESIZE parameters) {                                   \
    return run([&] { return changeNode(node, operation); });                                       \
  }
#define SET_EXEC_NODE(name, parameters, operation)                                                 \
  ENTRY(name)(cudaGraphExec_t handle, cudaGraphNode_t node, UNPARENTHESIZE parameters) {           \
    return withExecutable(handle, [&](Executable &exec) { return exec.change(node, operation); }); \
  }
#define NODE_CALLS(add, set, setExec, parameters, operation)                                       \
  ADD_NODE(add, parameters, operation)                                                             \
  SET_NODE(set, parameters, operation)                                                             \
  SET_EXEC_NODE(setExec, parameters, operation)

/// The call that reads a node's operation `op` back, as `value`.
#define GET_NODE(name, Op, Result, value)                                                          \
  ENTRY(name)(cudaGraphNode_t node, Result * result) {                                             \
    return run(                                                                                    \
        [&] { return withOperation<Op>(node, [&](Op &op) { return store(result, value); }); });    \
  }
