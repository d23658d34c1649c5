#include "device/graph/Operation.h"

#include "device/Context.h"
#include "device/graph/GraphMemory.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace softwarp::device {
namespace {

Error checkNodeAttribute(int id) {
  return require(
      is_contained({cudaLaunchAttributeAccessPolicyWindow, cudaLaunchAttributeCooperative,
                    cudaLaunchAttributeClusterDimension,
                    cudaLaunchAttributeClusterSchedulingPolicyPreference,
                    cudaLaunchAttributePriority, cudaLaunchAttributeMemSyncDomainMap,
                    cudaLaunchAttributeMemSyncDomain, cudaLaunchAttributePreferredClusterDimension,
                    cudaLaunchAttributeDeviceUpdatableKernelNode,
                    cudaLaunchAttributePreferredSharedMemoryCarveout,
                    cudaLaunchAttributeNvlinkUtilCentricScheduling},
                   id),
      "kernel nodes have no such attribute");
}

Error checkNotEmpty(Extent extent) {
  return require(extent.width && extent.height && extent.depth, "a node's extent is empty");
}

bool isOneRow(Extent extent) { return extent.height == 1 && extent.depth == 1; }

bool isOnDevice(const Memory &memory, const Place &place) {
  const AllocationRef allocation = memory.find(place.start);
  return allocation && !allocation->isOnHost();
}

} // namespace

Expected<KernelOp> KernelOp::make(const Function &function, const LaunchConfig &config,
                                  ParameterBuffer parameters) {
  TRY(function.check(config));
  return KernelOp{function.context.shared_from_this(), std::make_shared<Function>(function), config,
                  std::move(parameters)};
}

void **KernelOp::argumentAddresses() {
  addresses.clear();
  for (const auto &parameter : function->kernel.info.parameters)
    addresses.push_back(parameters.data() + parameter.offset);
  return addresses.data();
}

Expected<cudaLaunchAttributeValue> KernelOp::attribute(int id) const {
  TRY(checkNodeAttribute(id));
  cudaLaunchAttributeValue value = {};
  if (id == cudaLaunchAttributeCooperative)
    value.cooperative = config.cooperative;
  else if (id == cudaLaunchAttributeClusterDimension && config.cluster)
    value.clusterDim = {config.cluster->x, config.cluster->y, config.cluster->z};
  else if (const auto found = hints.find(id); found != hints.end())
    value = found->second;
  return value;
}

Error KernelOp::setAttribute(int id, const cudaLaunchAttributeValue *value) {
  TRY(checkNodeAttribute(id));
  TRY(require(value, "the value is null"));
  const cudaLaunchAttribute attribute = {.id = cudaLaunchAttributeID(id), .val = *value};
  LaunchConfig changed = config;
  TRY(changed.apply(&attribute, 1));
  TRY(function->check(changed));
  config = changed;
  hints[id] = *value;
  return Error::success();
}

void KernelOp::takeAttributesOf(const KernelOp &other) {
  config.cooperative = other.config.cooperative;
  config.cluster = other.config.cluster;
  hints = other.hints;
}

Expected<CopyOp> CopyOp::make(const Memory &memory, Place to, Place from, Extent extent,
                              std::any given) {
  TRY(checkNotEmpty(extent));
  TRY(checkCopy(memory, to, from, extent));
  return CopyOp{
      to, from, extent, isOnDevice(memory, to), isOnDevice(memory, from), std::move(given)};
}

Expected<FillOp> FillOp::make(const Memory &memory, Place to, Pattern pattern, Extent extent) {
  TRY(checkNotEmpty(extent));
  TRY(checkFill(memory, to, pattern, extent));
  return FillOp{to, pattern, extent};
}

Expected<FillOp> FillOp::make(const Memory &memory, const cudaMemsetParams &given) {
  TRY(require(is_contained({1u, 2u, 4u}, given.elementSize), "an element has 1, 2 or 4 bytes"));
  return make(memory, {toAddress(given.dst), true, given.height > 1 ? given.pitch : 0},
              {given.value, given.elementSize},
              {SaturatingMultiply<uint64_t>(given.width, given.elementSize), given.height});
}

cudaMemsetParams FillOp::describe() const {
  return {toPointer(to.start),
          to.pitch,
          pattern.value,
          pattern.bytes,
          extent.width / pattern.bytes,
          extent.height * extent.depth};
}

Expected<HostOp> HostOp::make(cudaHostFn_t function, void *userData) {
  TRY(require(function, "the function is null"));
  return HostOp{function, userData};
}

Expected<ConditionalOp> ConditionalOp::make(cudaGraphConditionalHandle handle, int kind,
                                            unsigned size) {
  constexpr unsigned mostBodies[] = {2, 1, UINT_MAX}, mostCases = 1 << 16;
  TRY(require(unsigned(kind) < std::size(mostBodies), "unknown type of conditional"));
  TRY(require(size > 0 && size <= mostBodies[kind], "the number of bodies does not suit the type"));
  if (size > mostCases)
    return unsupported("a switch with more than " + Twine(mostCases) + " cases");
  return ConditionalOp{handle, cudaGraphConditionalNodeType(kind),
                       std::vector<std::shared_ptr<Graph>>(size)};
}

template <cudaGraphNodeType nodeType>
Expected<EventOp<nodeType>> EventOp<nodeType>::make(cudaEvent_t handle) {
  TRY(require(handle, "the event is null"));
  TRY_LET(event, handles().events.find(handle));
  return EventOp{handle, event->context.shared_from_this(), event};
}
template struct EventOp<cudaGraphNodeTypeEventRecord>;
template struct EventOp<cudaGraphNodeTypeWaitEvent>;

Expected<AllocOp> AllocOp::make(const cudaMemAllocNodeParams &given) {
  const cudaMemPoolProps &properties = given.poolProps;
  TRY(require(properties.allocType == cudaMemAllocationTypePinned &&
                  properties.location.type == cudaMemLocationTypeDevice && !properties.handleTypes,
              "a graph allocates only device memory that cannot be exported"));
  TRY(require(given.bytesize > 0, "the size is 0"));
  TRY(require(given.accessDescCount <= size_t(Device::count()) &&
                  (given.accessDescs || given.accessDescCount == 0),
              "the list of devices with access is null or too long"));
  return AllocOp{
      properties, {given.accessDescs, given.accessDescs + given.accessDescCount}, given.bytesize};
}

cudaMemAllocNodeParams AllocOp::describe() const {
  return {properties, access.data(), access.size(), bytes, toPointer(buffer->range().start)};
}

Expected<FreeOp> FreeOp::make(const Memory &memory, DeviceAddress start) {
  const AllocationRef allocation = memory.find(start);
  TRY(require(allocation && allocation->start == start && allocation->origin == Origin::Graph,
              "no graph allocates this address"));
  auto buffer = std::static_pointer_cast<GraphBuffer>(allocation->lender.lock());
  TRY(require(buffer != nullptr, "the allocation's graph was destroyed"));
  return FreeOp{std::move(buffer)};
}

cudaGraphNodeType Operation::type() const {
  return visit([](const auto &op) { return op.type; });
}

MutableArrayRef<std::shared_ptr<Graph>> Operation::graphs() {
  if (ChildOp *child = as<ChildOp>())
    return child->graph;
  if (ConditionalOp *conditional = as<ConditionalOp>())
    return conditional->bodies;
  return {};
}

Error Operation::submit(Stream &stream) const {
  return visit(makeVisitor(
      [](const EmptyOp &) -> Error { return Error::success(); },
      [](const ChildOp &) -> Error { return Error::success(); },
      [](const ConditionalOp &) -> Error { return Error::success(); },
      [&](const KernelOp &op) { return op.function->launch(stream, op.config, op.parameters); },
      [&](const CopyOp &op) { return copy(stream, op.to, op.from, op.extent, Timing::InGraph); },
      [&](const FillOp &op) { return fill(stream, op.to, op.pattern, op.extent, Timing::InGraph); },
      [&](const HostOp &op) { return stream.launchOnHost(op.function, op.userData); },
      [&](const RecordOp &op) { return op.event->record(stream); },
      [&](const WaitOp &op) { return op.event->holdBack(stream); },
      [&](const AllocOp &op) { return op.buffer->allocate(stream); },
      [&](const FreeOp &op) { return op.buffer->takeBack(&stream); },
      [&](const ValuesOp &op) { return accessValues(stream, op.accesses); },
      [&](const OpaqueOp &op) {
        return submitLibraryCall(stream, op.name,
                                 [work = op.work](Tracker *tracker) { (*work)(tracker); });
      }));
}

Error Operation::checkReplaceable() const {
  return require(!as<AllocOp>() && !as<FreeOp>() && !as<ConditionalOp>(),
                 "a node of this type cannot change", cudaErrorNotSupported);
}

cudaGraphExecUpdateResult Operation::checkUpdate(const Operation &next) const {
  if (type() != next.type())
    return cudaGraphExecUpdateErrorNodeTypeChanged;
  const auto verdict = [](bool allowed, cudaGraphExecUpdateResult otherwise =
                                            cudaGraphExecUpdateErrorParametersChanged) {
    return allowed ? cudaGraphExecUpdateSuccess : otherwise;
  };
  if (const auto *from = as<KernelOp>(), *to = next.as<KernelOp>(); from && to)
    return from->context != to->context
               ? cudaGraphExecUpdateErrorUnsupportedFunctionChange
               : verdict(from->config.cooperative == to->config.cooperative,
                         cudaGraphExecUpdateErrorAttributesChanged);
  if (const auto *from = as<CopyOp>(), *to = next.as<CopyOp>(); from && to)
    return verdict(isOneRow(from->extent) == isOneRow(to->extent));
  if (const auto *from = as<FillOp>(), *to = next.as<FillOp>(); from && to)
    return verdict(isOneRow(from->extent) == isOneRow(to->extent));
  if (const auto *from = as<ConditionalOp>(), *to = next.as<ConditionalOp>(); from && to)
    return verdict(from->kind == to->kind && from->bodies.size() == to->bodies.size());
  return cudaGraphExecUpdateSuccess;
}

} // namespace softwarp::device
