// A graph laid out for launching.
//
// A launch submits every node to an ordinary stream, so graphs need no scheduler of their own, and
// events, faults and callbacks mean what they mean anywhere. The graph is cut into chains, and each
// chain gets a lane: the launch's own stream, or one of its side streams. Only an edge between
// lanes costs a wait.
//
//       a           lane 0:  a  b  wait(c)  d
//      / \          lane 1:  wait(a)  c
//     b   c
//      \ /          Branches really overlap, so one may spin on what another writes.
//       d
#pragma once

#include "device/graph/Graph.h"

namespace softwarp::device {

struct Plan;

struct Step {
  cudaGraphNode_t node;
  Operation operation;
  std::vector<Plan> inner;               ///< For the operation's graphs.
  llvm::SmallVector<unsigned, 2> before; ///< Positions among the plan's steps.
  bool isLeaf = false;
  unsigned lane = 0;
  bool enabled = true;
};

struct Plan {
  /// Fails if the graph has a cycle. The lock on graphs must be held.
  static Expected<Plan> of(const Graph &graph);

  Error submit(Stream &stream) const;
  /// Visits the steps of inner plans too, in the order of submission.
  void forEachStep(llvm::function_ref<void(Step &)> visit);

  /// Whether this can take the operations of `next`, and if not, which node of that is why.
  cudaGraphExecUpdateResultInfo checkUpdate(const Plan &next) const;
  void update(Plan next);

  std::vector<Step> steps; ///< In the order in which their nodes were made.
  std::vector<unsigned> order;
  unsigned lanes = 1;
  std::vector<std::shared_ptr<Condition>> conditions;
  std::shared_ptr<const void> userObjects; ///< Null if there are none.
};

} // namespace softwarp::device
