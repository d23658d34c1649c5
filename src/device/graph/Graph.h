// A graph as programs build it: nodes in the order of their making, and edges between them.
//
// One lock guards all graphs and captures, as a call may reach from any of them to any other. It is
// never held while work is submitted. The free functions take it; members expect it to be held.
#pragma once

#include "device/graph/Operation.h"
#include "device/graph/UserObject.h"

#include "llvm/ADT/DenseSet.h"

namespace softwarp::device {

class Executable;
struct Node;

[[nodiscard]] std::unique_lock<std::recursive_mutex> lockGraphs();

/// The other end of an edge.
struct Edge {
  Node *node;
  cudaGraphEdgeData data;
};

struct Node {
  Graph &graph;
  Operation operation;
  cudaGraphNode_t handle = nullptr;
  cudaGraphNode_t original = nullptr; ///< What it is a clone of.
  std::vector<Edge> before, after;
};

/// A program's list of nodes, with or without data for the edges from them.
struct Dependencies {
  const cudaGraphNode_t *nodes = nullptr;
  size_t count = 0;
  const cudaGraphEdgeData *data = nullptr;
};

class Graph {
public:
  /// It has a handle, until it is retired.
  static std::shared_ptr<Graph> create();
  /// Ends its handles and those of all that it holds.
  void retire();

  /// Fails unless the nodes are distinct and of this graph.
  Expected<std::vector<Edge>> resolve(Dependencies dependencies) const;
  Expected<Node &> add(Operation operation, Dependencies dependencies);
  Error replace(Node &node, Operation operation);
  Error remove(Node &node);
  Error connect(Node &from, Node &to, cudaGraphEdgeData data);
  Error disconnect(Node &from, Node &to);
  Expected<std::shared_ptr<Graph>> clone() const;

  /// Whether it or a child allocates or frees. Such a graph can only grow.
  bool hasMemoryNodes() const;
  /// A graph with any cannot be copied: each condition is one word of memory.
  bool hasConditions() const;

  cudaGraph_t handle = nullptr;
  Graph *parent = nullptr;
  bool isBody = false; ///< Of a conditional node.
  bool beingCaptured = false;
  std::vector<std::shared_ptr<Node>> nodes;
  std::map<std::shared_ptr<UserObject>, uint64_t> userObjects;
  std::vector<std::shared_ptr<Condition>> conditions;
  /// Whether one is alive matters to a graph with memory nodes or conditions, which may have only
  /// one.
  std::weak_ptr<Executable> executable;

private:
  Node &append(Operation operation);
  Error adopt(ChildOp &child);
  Error adopt(ConditionalOp &conditional);
  Error checkNesting(unsigned levels) const;
  Error placeAllocation(AllocOp &allocation, llvm::ArrayRef<Edge> before);
  Error checkMayShrink() const;
  unsigned depth() const;

  /// Each buffer that a node here allocates, and the node that has freed it since, if one has.
  std::map<GraphBuffer *, Node *> ownBuffers;
};

/// The nodes that `edges` lead to, and all that those depend on.
llvm::DenseSet<const Node *> ancestry(llvm::ArrayRef<Edge> edges);

bool isDefault(cudaGraphEdgeData data);

} // namespace softwarp::device
