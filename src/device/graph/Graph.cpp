#include "device/graph/Graph.h"

#include "device/Device.h"
#include "device/graph/Condition.h"
#include "device/graph/GraphMemory.h"

#include "llvm/ADT/DenseMap.h"

using namespace llvm;

namespace softwarp::device {
namespace {

/// Cloning, planning and launching all recurse into children.
constexpr unsigned deepestNesting = 128;

auto leadsTo(const Node &node) {
  return [&node](const Edge &edge) { return edge.node == &node; };
}

void link(Node &from, Node &to, cudaGraphEdgeData data) {
  from.after.push_back({&to, data});
  to.before.push_back({&from, data});
}

/// Programmatic edges let a kernel start early. Waiting for the end, as we do, is always allowed.
Error checkEdge(const Operation &from, const Operation &to, cudaGraphEdgeData data) {
  const bool programmatic = data.type == cudaGraphDependencyTypeProgrammatic;
  const bool fromKernel = from.type() == cudaGraphNodeTypeKernel;
  return require(isDefault(data) ||
                     (fromKernel && data.to_port == 0 && !any_of(data.reserved, std::identity()) &&
                      data.from_port <= cudaGraphKernelNodePortLaunchCompletion &&
                      (programmatic ? to.type() == cudaGraphNodeTypeKernel : data.type == 0)),
                 "the edge's data does not suit its nodes");
}

void retireNode(Node &node) {
  for (const auto &inner : node.operation.graphs())
    inner->retire();
  if (const ConditionalOp *conditional = node.operation.as<ConditionalOp>())
    conditional->condition->hasNode = false;
  consumeError(handles().nodes.remove(node.handle));
}

} // namespace

std::unique_lock<std::recursive_mutex> lockGraphs() {
  static std::recursive_mutex mutex;
  return std::unique_lock(mutex);
}

bool isDefault(cudaGraphEdgeData data) { return bit_cast<uint64_t>(data) == 0; }

DenseSet<const Node *> ancestry(ArrayRef<Edge> edges) {
  DenseSet<const Node *> found;
  for (SmallVector<Edge> pending(edges); !pending.empty();)
    if (const Node *node = pending.pop_back_val().node; found.insert(node).second)
      append_range(pending, node->before);
  return found;
}

std::shared_ptr<Graph> Graph::create() {
  auto graph = std::make_shared<Graph>();
  graph->handle = handles().graphs.add(graph);
  return graph;
}

void Graph::retire() {
  for (const auto &node : std::exchange(nodes, {})) {
    if (FreeOp *free = node->operation.as<FreeOp>(); free && !ownBuffers.count(free->buffer.get()))
      free->buffer->hasFreeNode = false;
    retireNode(*node);
  }
  userObjects.clear();
  conditions.clear();
  consumeError(handles().graphs.remove(handle));
}

Expected<std::vector<Edge>> Graph::resolve(Dependencies dependencies) const {
  TRY(require(dependencies.count <= nodes.size() && (dependencies.nodes || !dependencies.count),
              "the list of dependencies is null or too long"));
  std::vector<Edge> edges;
  SmallDenseSet<const Node *> seen;
  for (size_t i = 0; i < dependencies.count; ++i) {
    TRY_LET(node, handles().nodes.find(dependencies.nodes[i]));
    TRY(require(&node->graph == this, "a dependency is of another graph"));
    TRY(require(seen.insert(node.get()).second, "a dependency is listed twice"));
    edges.push_back({node.get(), dependencies.data ? dependencies.data[i] : cudaGraphEdgeData()});
  }
  return edges;
}

Node &Graph::append(Operation operation) {
  const auto &node = nodes.emplace_back(std::make_shared<Node>(Node{*this, std::move(operation)}));
  node->handle = handles().nodes.add(node);
  return *node;
}

Expected<Node &> Graph::add(Operation operation, Dependencies dependencies) {
  TRY_LET(edges, resolve(dependencies));
  for (const Edge &edge : edges)
    TRY(checkEdge(edge.node->operation, operation, edge.data));
  if (ChildOp *child = operation.as<ChildOp>())
    TRY(adopt(*child));
  if (ConditionalOp *conditional = operation.as<ConditionalOp>())
    TRY(adopt(*conditional));
  if (AllocOp *allocation = operation.as<AllocOp>())
    TRY(placeAllocation(*allocation, edges));
  if (const FreeOp *free = operation.as<FreeOp>())
    TRY(require(!std::exchange(free->buffer->hasFreeNode, true), "a node frees this already"));

  Node &node = append(std::move(operation));
  for (const Edge &edge : edges)
    link(*edge.node, node, edge.data);
  if (const FreeOp *free = node.operation.as<FreeOp>())
    if (const auto own = ownBuffers.find(free->buffer.get()); own != ownBuffers.end())
      own->second = &node;
  return node;
}

/// Takes the smallest buffer that is sure to be free by then, or else a new one.
Error Graph::placeAllocation(AllocOp &allocation, ArrayRef<Edge> before) {
  TRY_LET(device, Device::get(allocation.properties.location.id));
  std::optional<DenseSet<const Node *>> earlier;
  for (const auto [buffer, freedBy] : ownBuffers) {
    const uint64_t bytes = buffer->range().size;
    if (!freedBy || &buffer->device != &device || bytes < allocation.bytes ||
        (allocation.buffer && allocation.buffer->range().size <= bytes))
      continue;
    if (!earlier)
      earlier = ancestry(before);
    if (earlier->contains(freedBy))
      allocation.buffer = buffer->shared_from_this();
  }
  if (!allocation.buffer)
    TRY(GraphBuffer::create(device, allocation.bytes).moveInto(allocation.buffer));
  allocation.buffer->hasFreeNode = false;
  ownBuffers[allocation.buffer.get()] = nullptr;
  return Error::success();
}

unsigned Graph::depth() const {
  unsigned deepest = 0;
  for (const auto &node : nodes)
    for (const auto &inner : node->operation.graphs())
      deepest = std::max(deepest, inner->depth());
  return deepest + 1;
}

Error Graph::checkNesting(unsigned levels) const {
  for (const Graph *outer = this; outer; outer = outer->parent)
    ++levels;
  return levels > deepestNesting
             ? unsupported("nesting more than " + Twine(deepestNesting) + " graphs")
             : Error::success();
}

Error Graph::adopt(ConditionalOp &conditional) {
  TRY(checkNesting(1));
  for (const Graph *outer = this; outer; outer = outer->parent)
    for (const auto &condition : outer->conditions)
      if (condition->handle() == conditional.handle)
        conditional.condition = condition;
  TRY(require(conditional.condition != nullptr, "the handle is not of this graph or an outer one"));
  TRY(require(!std::exchange(conditional.condition->hasNode, true),
              "a node has the handle already"));
  for (auto &body : conditional.bodies) {
    body = create();
    body->parent = this;
    body->isBody = true;
    conditional.bodyHandles.push_back(body->handle);
  }
  return Error::success();
}

Error Graph::adopt(ChildOp &child) {
  for (const Graph *outer = this; outer; outer = outer->parent)
    TRY(require(outer != child.graph.get(), "a graph cannot hold itself"));
  TRY(checkNesting(child.graph->depth()));
  TRY(require(!child.graph->hasConditions(), "the graph has conditional nodes",
              cudaErrorNotSupported));
  if (child.moved)
    TRY(require(!child.graph->parent && !child.graph->beingCaptured,
                "the graph has another owner"));
  else
    TRY(child.graph->clone().moveInto(child.graph));
  child.graph->parent = this;
  return Error::success();
}

Error Graph::replace(Node &node, Operation operation) {
  TRY(require(node.operation.type() == operation.type(), "the node is of another type"));
  TRY(operation.checkReplaceable());
  if (ChildOp *child = operation.as<ChildOp>()) {
    TRY(adopt(*child));
    node.operation.as<ChildOp>()->graph->retire();
  }
  if (auto *next = operation.as<KernelOp>(), *old = node.operation.as<KernelOp>(); next && old) {
    next->takeAttributesOf(*old);
    TRY(next->function->check(next->config));
  }
  node.operation = std::move(operation);
  return Error::success();
}

Error Graph::checkMayShrink() const {
  return require(!hasMemoryNodes(), "the graph has memory nodes", cudaErrorNotSupported);
}

Error Graph::remove(Node &node) {
  TRY(checkMayShrink());
  TRY(require(!beingCaptured, "the graph is being captured", cudaErrorIllegalState));
  for (const Edge &edge : node.before)
    erase_if(edge.node->after, leadsTo(node));
  for (const Edge &edge : node.after)
    erase_if(edge.node->before, leadsTo(node));
  retireNode(node);
  erase_if(nodes, [&](const auto &each) { return each.get() == &node; });
  return Error::success();
}

Error Graph::connect(Node &from, Node &to, cudaGraphEdgeData data) {
  TRY(require(&from != &to && none_of(to.before, leadsTo(from)), "the edge is a loop, or exists"));
  TRY(checkEdge(from.operation, to.operation, data));
  link(from, to, data);
  return Error::success();
}

Error Graph::disconnect(Node &from, Node &to) {
  TRY(checkMayShrink());
  TRY(require(std::erase_if(to.before, leadsTo(from)), "there is no such edge"));
  erase_if(from.after, leadsTo(to));
  return Error::success();
}

Expected<std::shared_ptr<Graph>> Graph::clone() const {
  TRY(checkMayShrink());
  TRY(require(!isBody && !hasConditions(), "the graph has conditional nodes, or is the body of one",
              cudaErrorNotSupported));
  std::shared_ptr<Graph> copy = create();
  DenseMap<const Node *, Node *> twins;
  for (const auto &node : nodes) {
    Node &twin = copy->append(node->operation);
    twin.original = node->handle;
    twins[node.get()] = &twin;
    if (ChildOp *child = twin.operation.as<ChildOp>()) {
      child->graph = cantFail(child->graph->clone());
      child->graph->parent = copy.get();
    }
  }
  for (const auto &node : nodes)
    for (const Edge &edge : node->before)
      link(*twins[edge.node], *twins[node.get()], edge.data);
  copy->userObjects = userObjects;
  return copy;
}

bool Graph::hasConditions() const {
  return !conditions.empty() || any_of(nodes, [](const std::shared_ptr<Node> &node) {
    return node->operation.as<ConditionalOp>() ||
           any_of(node->operation.graphs(), std::mem_fn(&Graph::hasConditions));
  });
}

bool Graph::hasMemoryNodes() const {
  return any_of(nodes, [](const std::shared_ptr<Node> &node) {
    Operation &operation = node->operation;
    return operation.as<AllocOp>() || operation.as<FreeOp>() ||
           any_of(operation.graphs(), std::mem_fn(&Graph::hasMemoryNodes));
  });
}

} // namespace softwarp::device
