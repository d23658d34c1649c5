// A launch's way from the program's call to the engine, and a fault's way back.
#include "device/Context.h"
#include "device/Observer.h"
#include "device/Peers.h"
#include "device/graph/Capture.h"
#include "device/graph/Operation.h"
#include "device/launch/ChildGrids.h"
#include "device/launch/FaultReport.h"
#include "device/launch/Progress.h"
#include "engine/debug/Turn.h"
#include "support/Settings.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

#include <cstdlib>
#include <cstring>
#include <cuda.h>

using namespace llvm;

namespace softwarp::device {
namespace {

using engine::gridWorkspaceBytes;

/// A block of one thread stands for the shape that the kernel requires, if there is one.
LaunchConfig withRequiredBlock(LaunchConfig config, const ir::KernelInfo &kernel) {
  if (kernel.block.x != 0 && config.block == Dim3{1, 1, 1})
    config.block = kernel.block;
  return config;
}

cudaError_t errorFor(engine::Fault fault) {
  switch (fault) {
  case engine::Fault::Assert:
    return cudaErrorAssert;
  case engine::Fault::IllegalAddress:
  case engine::Fault::StackOverflow:
    return cudaErrorIllegalAddress;
  case engine::Fault::MisalignedAddress:
    return cudaErrorMisalignedAddress;
  case engine::Fault::InvalidFunction:
    return cudaErrorInvalidPc;
  case engine::Fault::IllegalInstruction:
    return cudaErrorIllegalInstruction;
  case engine::Fault::Timeout:
  case engine::Fault::Deadlock: // a GPU would hang, until a watchdog gave this
    return cudaErrorLaunchTimeout;
  default:
    return cudaErrorLaunchFailure;
  }
}

bool fitsWithin(Dim3 shape, const Device &device, cudaDeviceAttr limitOfX) {
  const auto limit = [&](int axis) { return uint32_t(device[cudaDeviceAttr(limitOfX + axis)]); };
  return shape.x && shape.y && shape.z && shape.x <= limit(0) && shape.y <= limit(1) &&
         shape.z <= limit(2);
}

bool launchesBlock() {
  static const bool blocking = StringRef(std::getenv("CUDA_LAUNCH_BLOCKING")) == "1";
  return blocking;
}

using Clock = std::chrono::steady_clock;

/// The program may have replaced our signal handlers at any time before it made a launch. Asking
/// the system costs as much as a tiny launch, so a recent answer serves all that were queued
/// before.
void restoreFaultHandlers(Clock::time_point queued) {
  thread_local Clock::time_point asked;
  const Clock::time_point now = Clock::now();
  if (queued < asked && now - asked < std::chrono::microseconds(100))
    return;
  asked = now;
  engine::installFaultHandlers();
}

/// Holds all that the kernel needs until it has run, and its descendants too.
struct PendingLaunch {
  void operator()() {
    ChildGrids children(context, kernel.library);
    launch.runtime = &children;
    launch.denied = denied;
    run(kernel, launch, parameters);
    while (context.fault() == cudaSuccess) {
      const std::optional<ChildGrids::Child> child = children.next();
      if (!child)
        return;
      if (Error error = runChild(*child))
        context.recordFault(conclude("a launch in a kernel", std::move(error)));
    }
  }

  Error runChild(const ChildGrids::Child &child) const {
    const Function &function = *child.function;
    TRY_LET(code, function.compile(child.config, !denied.empty(),
                                   tracker ? tracker->probes() : passes::Probes()));
    if (tracker)
      tracker->descending({function, child.config, child.parameters,
                           uint32_t(function.attributes().sharedSizeBytes)});
    engine::Launch nested = launch;
    nested.kernel = &code;
    nested.grid = child.config.grid;
    nested.cluster = child.config.cluster;
    nested.dynamicSharedBytes = child.config.dynamicSharedBytes;
    nested.gridWorkspace = {};
    run(function.kernel, nested, child.parameters);
    return Error::success();
  }

  void run(const Kernel &running, engine::Launch grid, ArrayRef<std::byte> arguments) const {
    Progress progress(running, grid.grid.volume());
    grid.progress = progress.counter();
    grid.parameters = arguments;
    if (tracker)
      tracker->launching(grid);
    restoreFaultHandlers(queued);
    const std::optional<engine::KernelFault> fault = engine::run(grid);
    if (tracker)
      tracker->launched(fault);
    progress.finish();
    if (!fault)
      return;
    reportFault(running.displayName(), *fault);
    context.recordFault(errorFor(fault->kind));
  }

  Context &context;
  const Kernel &kernel;
  std::shared_ptr<Module> module;
  ParameterBuffer parameters;
  AllocationRef workspace;
  std::vector<engine::AddressRange> denied;
  engine::Launch launch;
  Tracker *tracker;
  Clock::time_point queued = Clock::now();
};

Expected<ParameterBuffer> takeBuffer(const Kernel &kernel, void **extra) {
  const std::byte *buffer = nullptr;
  const size_t *size = nullptr;
  for (; extra[0] != CU_LAUNCH_PARAM_END; extra += 2)
    if (extra[0] == CU_LAUNCH_PARAM_BUFFER_POINTER)
      buffer = static_cast<const std::byte *>(extra[1]);
    else if (extra[0] == CU_LAUNCH_PARAM_BUFFER_SIZE)
      size = static_cast<const size_t *>(extra[1]);
    else
      return fail(cudaErrorInvalidValue, "unknown key among the extra parameters");

  ParameterBuffer parameters(kernel.info.parameterBytes);
  if (parameters.empty())
    return parameters;
  TRY(require(buffer && size && *size > 0, "the buffer of arguments or its size is missing"));
  TRY(require(*size <= alignTo(parameters.size(), sizeof(void *)),
              "the buffer is longer than the kernel's parameters", cudaErrorLaunchOutOfResources));
  std::copy_n(buffer, std::min(*size, parameters.size()), parameters.begin());
  return parameters;
}

Expected<AllocationRef> allocateWorkspace(Context &context) {
  TRY_LET(workspace, context.memory.allocate(
                         {MemoryKind::Device, gridWorkspaceBytes, &context, 0, Origin::Internal}));
  context.memory.retire(*workspace); // only the launch holds it
  std::memset(workspace->contents, 0, gridWorkspaceBytes);
  return workspace;
}

} // namespace

Error LaunchConfig::apply(const cudaLaunchAttribute *attributes, unsigned count) {
  TRY(require(attributes || count == 0, "the launch attributes are null"));
  for (const cudaLaunchAttribute &attribute : ArrayRef(attributes, count)) {
    const auto &value = attribute.val;
    switch (attribute.id) {
    case cudaLaunchAttributeCooperative:
      cooperative = value.cooperative;
      break;
    case cudaLaunchAttributeClusterDimension:
      cluster = Dim3{value.clusterDim.x, value.clusterDim.y, value.clusterDim.z};
      break;
    case cudaLaunchAttributeProgrammaticEvent:
    case cudaLaunchAttributeLaunchCompletionEvent:
    case cudaLaunchAttributeDeviceUpdatableKernelNode:
      return unsupported("launch attribute " + Twine(attribute.id));
    default: // the others only affect speed
      TRY(require(unsigned(attribute.id) <= cudaLaunchAttributeNvlinkUtilCentricScheduling,
                  "unknown launch attribute"));
    }
  }
  return Error::success();
}

Expected<ParameterBuffer> packArguments(const Kernel &kernel, void **addresses, void **extra) {
  TRY(require(!addresses || !extra, "the arguments are given in two ways"));
  if (extra)
    return takeBuffer(kernel, extra);
  ParameterBuffer buffer(kernel.info.parameterBytes);
  for (const auto [index, parameter] : enumerate(kernel.info.parameters)) {
    TRY(require(addresses && addresses[index], "an argument's address is null"));
    std::memcpy(buffer.data() + parameter.offset, addresses[index], parameter.size);
  }
  return buffer;
}

Error Function::checkShape(const LaunchConfig &config) const {
  TRY(require(fitsWithin(config.grid, context.device, cudaDevAttrMaxGridDimX),
              "the grid is empty or too large"));
  TRY(require(fitsWithin(config.block, context.device, cudaDevAttrMaxBlockDimX) &&
                  config.block.volume() <= uint64_t(maxThreads()),
              "the block is empty, or too large for the device or the kernel's launch bounds"));
  TRY(require(kernel.info.block.x == 0 || config.block == kernel.info.block,
              "the block has another shape than the kernel's .reqntid"));
  return require(config.dynamicSharedBytes <= uint64_t(dynamicSharedLimit()),
                 "this is more dynamic shared memory than the kernel's attribute allows");
}

Error Function::checkCooperative(const LaunchConfig &config) const {
  TRY_LET(resident, residentBlocks(int(config.block.volume()), config.dynamicSharedBytes));
  const uint64_t blocks = config.grid.volume();
  const int multiprocessors = context.device[cudaDevAttrMultiProcessorCount];
  if (blocks <= uint64_t(resident) * multiprocessors)
    return Error::success();
  return failLoudly(cudaErrorCooperativeLaunchTooLarge,
                    formatv("{0} blocks of {1} do not fit on {2} multiprocessors at once; "
                            "--multiprocessors or SOFTWARP_MULTIPROCESSORS sets their number",
                            blocks, kernel.displayName(), multiprocessors));
}

Error Function::check(const LaunchConfig &given) const {
  const LaunchConfig config = withRequiredBlock(given, kernel.info);
  TRY(checkShape(config));
  TRY_LET(cluster, clusterOf(config));
  TRY(require(cluster || !kernel.info.needsCluster,
              "the kernel needs clusters, and has no shape for them", cudaErrorInvalidClusterSize));
  return config.cooperative ? checkCooperative(config) : Error::success();
}

Expected<const jit::CompiledKernel &>
Function::compile(const LaunchConfig &config, bool deniesMemory, passes::Probes probes) const {
  return module->prepare(kernel, config.grid, config.block,
                         deniesMemory || context.memory.hasRegistered(), probes);
}

Error Function::launch(Stream &stream, const LaunchConfig &given,
                       ParameterBuffer parameters) const {
  if (stream.capturing)
    return capture(stream, KernelOp::make(*this, given, std::move(parameters)));
  const LaunchConfig config = withRequiredBlock(given, kernel.info);
  TRY(check(config));
  TRY_LET(cluster, clusterOf(config));
  AllocationRef workspace;
  if (config.cooperative)
    TRY(allocateWorkspace(context).moveInto(workspace));
  std::vector<engine::AddressRange> denied = findUnreachable(context, parameters);
  const std::shared_ptr<Tracker> tracker =
      track(stream, activity::Launch{*this, config, parameters, staticSharedBytes});
  TRY_LET(code, compile(config, !denied.empty(), tracker ? tracker->probes() : passes::Probes()));
  const engine::Launch launch{.kernel = &code,
                              .grid = config.grid,
                              .cluster = cluster,
                              .dynamicSharedBytes = uint32_t(config.dynamicSharedBytes),
                              .gridWorkspace = workspace ? workspace->start : DeviceAddress(),
                              .multiprocessors =
                                  uint32_t(context.device[cudaDevAttrMultiProcessorCount]),
                              .stackBytes = context.stackBytes(),
                              .timeLimit = std::chrono::ceil<std::chrono::milliseconds>(
                                  std::chrono::duration<double>(settings().watchdog)),
                              .services = &context.services,
                              .turn = engine::reserveTurn(code)};

  context.services.flushOutputIfFilling();
  TRY(stream.submitToDevice(PendingLaunch{context, kernel, module, std::move(parameters),
                                          std::move(workspace), std::move(denied), launch,
                                          tracker.get()},
                            tracker));
  return launchesBlock() ? stream.drain() : Error::success();
}

} // namespace softwarp::device
