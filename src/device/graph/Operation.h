// What a node of a graph does: a stream operation, kept as a value so that it can be read back,
// changed and submitted any number of times.
#pragma once

#include "device/launch/Function.h"
#include "device/memory/Transfer.h"
#include "device/stream/Event.h"
#include "device/stream/LibraryCall.h"
#include "device/stream/StreamValues.h"

#include <any>
#include <variant>

namespace softwarp::device {

class Condition;
class Graph;
class GraphBuffer;

struct EmptyOp {
  static constexpr auto type = cudaGraphNodeTypeEmpty;
};

struct KernelOp {
  static constexpr auto type = cudaGraphNodeTypeKernel;
  static Expected<KernelOp> make(const Function &function, const LaunchConfig &config,
                                 ParameterBuffer parameters);

  /// The address of each argument, good until the operation changes.
  void **argumentAddresses();
  Expected<cudaLaunchAttributeValue> attribute(int id) const;
  Error setAttribute(int id, const cudaLaunchAttributeValue *value);
  void takeAttributesOf(const KernelOp &other);

  std::shared_ptr<Context> context;
  std::shared_ptr<const Function> function;
  LaunchConfig config;
  ParameterBuffer parameters;
  std::map<int, cudaLaunchAttributeValue> hints; ///< The attributes that `config` has no use for.
  std::vector<void *> addresses;
};

struct CopyOp {
  static constexpr auto type = cudaGraphNodeTypeMemcpy;
  static Expected<CopyOp> make(const Memory &memory, Place to, Place from, Extent extent,
                               std::any given = {});

  Place to, from;
  Extent extent;
  bool toDevice, fromDevice;
  std::any given; ///< The program's own description, if it gave one, for it to read back.
};

struct FillOp {
  static constexpr auto type = cudaGraphNodeTypeMemset;
  static Expected<FillOp> make(const Memory &memory, Place to, Pattern pattern, Extent extent);
  static Expected<FillOp> make(const Memory &memory, const cudaMemsetParams &given);
  cudaMemsetParams describe() const;

  Place to;
  Pattern pattern;
  Extent extent;
};

struct HostOp {
  static constexpr auto type = cudaGraphNodeTypeHost;
  static Expected<HostOp> make(cudaHostFn_t function, void *userData);

  cudaHostFn_t function;
  void *userData;
};

struct ChildOp {
  static constexpr auto type = cudaGraphNodeTypeGraph;

  std::shared_ptr<Graph> graph;
  bool moved = false; ///< Whether the node takes the graph itself, and not a clone.
};

struct ConditionalOp {
  static constexpr auto type = cudaGraphNodeTypeConditional;
  /// `kind` is a cudaGraphConditionalNodeType.
  static Expected<ConditionalOp> make(cudaGraphConditionalHandle handle, int kind, unsigned size);

  cudaGraphConditionalHandle handle;
  cudaGraphConditionalNodeType kind;
  // The graph finds the condition, and makes the bodies.
  std::vector<std::shared_ptr<Graph>> bodies;
  std::vector<cudaGraph_t> bodyHandles;
  std::shared_ptr<Condition> condition;
};

template <cudaGraphNodeType nodeType> struct EventOp {
  static constexpr auto type = nodeType;
  static Expected<EventOp> make(cudaEvent_t handle);

  cudaEvent_t handle;
  std::shared_ptr<Context> context;
  std::shared_ptr<Event> event;
};
using RecordOp = EventOp<cudaGraphNodeTypeEventRecord>;
using WaitOp = EventOp<cudaGraphNodeTypeWaitEvent>;

struct AllocOp {
  static constexpr auto type = cudaGraphNodeTypeMemAlloc;
  static Expected<AllocOp> make(const cudaMemAllocNodeParams &given);
  cudaMemAllocNodeParams describe() const;

  cudaMemPoolProps properties;
  std::vector<cudaMemAccessDesc> access;
  uint64_t bytes;
  std::shared_ptr<GraphBuffer> buffer; ///< The graph chooses it.
};

struct FreeOp {
  static constexpr auto type = cudaGraphNodeTypeMemFree;
  static Expected<FreeOp> make(const Memory &memory, DeviceAddress start);

  std::shared_ptr<GraphBuffer> buffer;
};

struct ValuesOp {
  static constexpr auto type = cudaGraphNodeType(12); // only the driver has a name for it

  std::vector<ValueAccess> accesses;
  std::any given;
};

/// A library's work. On a GPU that would be a kernel.
struct OpaqueOp {
  static constexpr auto type = cudaGraphNodeTypeKernel;

  llvm::StringRef name;
  std::shared_ptr<LibraryWork> work;
};

struct Operation : std::variant<EmptyOp, KernelOp, CopyOp, FillOp, HostOp, ChildOp, RecordOp,
                                WaitOp, AllocOp, FreeOp, ValuesOp, OpaqueOp, ConditionalOp> {
  using variant::variant;

  template <class Op> Op *as() { return std::get_if<Op>(this); }
  template <class Op> const Op *as() const { return std::get_if<Op>(this); }
  auto visit(auto visitor) const {
    return std::visit(visitor, static_cast<const variant &>(*this));
  }

  cudaGraphNodeType type() const;
  /// A child graph, or the bodies of a conditional.
  llvm::MutableArrayRef<std::shared_ptr<Graph>> graphs();
  /// Those that hold graphs submit nothing: the graphs have plans of their own.
  Error submit(Stream &stream) const;
  /// Fails for the types of node whose parameters are final.
  Error checkReplaceable() const;
  /// Whether this may become `next` once it is part of an executable graph.
  cudaGraphExecUpdateResult checkUpdate(const Operation &next) const;
};

} // namespace softwarp::device
