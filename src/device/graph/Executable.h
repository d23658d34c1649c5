// An instantiated graph. Changes to it affect later launches only.
#pragma once

#include "device/graph/Plan.h"

#include "llvm/ADT/DenseMap.h"

namespace softwarp::device {

class Executable {
public:
  static Error instantiate(cudaGraphExec_t *result, cudaGraph_t graph, uint64_t flags);
  /// `uploadStream` is what `parameters` names, and matters only under the flag for uploading.
  static Error instantiate(cudaGraphExec_t *result, cudaGraph_t graph,
                           cudaGraphInstantiateParams *parameters,
                           Expected<std::shared_ptr<Stream>> (*findStream)(cudaStream_t));
  Executable(Plan plan, uint64_t flags);

  Error launch(Stream &stream);
  /// Compiles the kernels, which the first launch would do otherwise.
  Error upload(Stream &stream);

  Error update(cudaGraph_t graph, cudaGraphExecUpdateResultInfo *outcome);
  /// `node` is of the graph that was instantiated.
  Error change(cudaGraphNode_t node, Expected<Operation> operation);
  Error setEnabled(cudaGraphNode_t node, bool enabled);
  Expected<bool> isEnabled(cudaGraphNode_t node);

  const uint64_t flags;

private:
  Expected<Step &> find(cudaGraphNode_t node);
  Expected<Step &> findSwitchable(cudaGraphNode_t node);
  void survey();
  Error checkMemoryNodes() const;

  std::mutex mutex; ///< Taken before the lock on graphs.
  Plan plan;
  llvm::DenseMap<cudaGraphNode_t, Step *> stepsByNode;
  /// Each buffer that the plan names, and whether it first frees it, and so expects it allocated.
  llvm::DenseMap<GraphBuffer *, bool> buffers;
  /// Those of the bodies too. Null if there are none.
  std::shared_ptr<const std::vector<std::shared_ptr<Condition>>> conditions;
  Marks lastLaunch;
};

} // namespace softwarp::device
