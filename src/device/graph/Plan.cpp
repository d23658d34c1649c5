#include "device/graph/Plan.h"

#include "device/graph/Condition.h"

#include "llvm/ADT/DenseMap.h"

#include <queue>

using namespace llvm;

namespace softwarp::device {
namespace {

/// Each is a thread. A GPU has as many queues by default.
constexpr unsigned mostLanes = 8;

using Positions = DenseMap<const Node *, unsigned>;

/// As close to the order of making as the edges allow. A cycle's nodes are left out.
std::vector<unsigned> sortTopologically(const Graph &graph, const Positions &positions) {
  std::vector<unsigned> order, waiting;
  std::priority_queue<unsigned, std::vector<unsigned>, std::greater<>> ready;
  for (const auto &node : graph.nodes) {
    if (node->before.empty())
      ready.push(waiting.size());
    waiting.push_back(node->before.size());
  }
  while (!ready.empty()) {
    order.push_back(ready.top());
    ready.pop();
    for (const Edge &edge : graph.nodes[order.back()]->after)
      if (const unsigned next = positions.at(edge.node); --waiting[next] == 0)
        ready.push(next);
  }
  return order;
}

/// A step follows a dependency that ends a lane, or opens one, or takes the longest unused.
void assignLanes(Plan &plan) {
  SmallVector<unsigned, mostLanes> ends; // the oldest first
  for (const unsigned position : plan.order) {
    Step &step = plan.steps[position];
    auto *end = find_if(ends, [&](unsigned last) { return is_contained(step.before, last); });
    if (end == ends.end() && ends.size() < mostLanes) {
      step.lane = ends.size();
    } else {
      end = end == ends.end() ? ends.begin() : end;
      step.lane = plan.steps[*end].lane;
      ends.erase(end);
    }
    ends.push_back(position);
  }
  plan.lanes = std::max<unsigned>(ends.size(), 1);
}

Error submitStep(const Step &step, Stream &stream) {
  if (!step.enabled)
    return Error::success();
  if (const ConditionalOp *conditional = step.operation.as<ConditionalOp>())
    return submitConditional(stream, *conditional, step.inner);
  return step.inner.empty() ? step.operation.submit(stream) : step.inner.front().submit(stream);
}

Error submitToLanes(const Plan &plan, ArrayRef<Stream *> lanes) {
  const Marks start = lanes[0]->prerequisites();
  std::vector<Marks> ends(plan.steps.size());
  for (const unsigned position : plan.order) {
    const Step &step = plan.steps[position];
    Stream &lane = *lanes[step.lane];
    Marks after = step.before.empty() && step.lane != 0 ? start : Marks();
    for (const unsigned earlier : step.before)
      if (plan.steps[earlier].lane != step.lane)
        after.append(ends[earlier]);
    TRY(lane.waitFor(std::move(after)));
    TRY(submitStep(step, lane));
    ends[position] = lane.prerequisites();
  }
  return Error::success();
}

} // namespace

Expected<Plan> Plan::of(const Graph &graph) {
  Positions positions;
  for (const auto [position, node] : enumerate(graph.nodes))
    positions[node.get()] = position;

  Plan plan;
  plan.order = sortTopologically(graph, positions);
  TRY(require(plan.order.size() == graph.nodes.size(), "the graph has a cycle"));
  for (const auto &node : graph.nodes) {
    Step &step = plan.steps.emplace_back(Step{node->handle, node->operation});
    step.isLeaf = node->after.empty();
    for (const Edge &edge : node->before)
      step.before.push_back(positions[edge.node]);
    for (auto &held : step.operation.graphs())
      TRY(of(*std::exchange(held, nullptr)).moveInto(step.inner.emplace_back()));
  }
  plan.conditions = graph.conditions;
  assignLanes(plan);
  if (!graph.userObjects.empty())
    plan.userObjects = std::make_shared<decltype(graph.userObjects)>(graph.userObjects);
  return plan;
}

Error Plan::submit(Stream &stream) const {
  if (lanes == 1) {
    for (const unsigned position : order)
      TRY(submitStep(steps[position], stream));
  } else {
    SmallVector<Stream *, mostLanes> streams = {&stream};
    while (streams.size() < lanes)
      streams.push_back(&stream.sideStream(streams.size() - 1));
    Error error = submitToLanes(*this, streams);
    Marks ends;
    for (Stream *side : drop_begin(streams))
      ends.append(side->prerequisites());
    TRY(joinErrors(std::move(error), stream.waitFor(std::move(ends))));
  }
  return userObjects ? stream.keepAlive(userObjects) : Error::success();
}

void Plan::forEachStep(function_ref<void(Step &)> visit) {
  for (const unsigned position : order) {
    visit(steps[position]);
    for (Plan &inner : steps[position].inner)
      inner.forEachStep(visit);
  }
}

cudaGraphExecUpdateResultInfo Plan::checkUpdate(const Plan &next) const {
  if (steps.size() != next.steps.size())
    return {cudaGraphExecUpdateErrorTopologyChanged};
  for (const auto [own, other] : zip(steps, next.steps)) {
    if (own.isLeaf != other.isLeaf || own.before.size() != other.before.size())
      return {cudaGraphExecUpdateErrorTopologyChanged, other.node};
    for (const auto [ownSource, otherSource] : zip(own.before, other.before))
      if (ownSource != otherSource)
        return {cudaGraphExecUpdateErrorTopologyChanged, other.node, next.steps[otherSource].node};
  }
  for (const auto [own, other] : zip(steps, next.steps)) {
    if (const cudaGraphExecUpdateResult result = own.operation.checkUpdate(other.operation))
      return {result, other.node};
    for (const auto [ownInner, otherInner] : zip(own.inner, other.inner))
      if (const cudaGraphExecUpdateResultInfo found = ownInner.checkUpdate(otherInner);
          found.result)
        return found;
  }
  return {};
}

void Plan::update(Plan next) {
  for (const auto [own, other] : zip(steps, next.steps)) {
    own.operation = std::move(other.operation);
    for (const auto [ownInner, otherInner] : zip(own.inner, other.inner))
      ownInner.update(std::move(otherInner));
  }
  conditions = std::move(next.conditions);
  userObjects = std::move(next.userObjects);
}

} // namespace softwarp::device
