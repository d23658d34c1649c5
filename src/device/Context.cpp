#include "device/Context.h"

#include "device/Observer.h"
#include "device/Peers.h"
#include "device/Process.h"
#include "device/code/Module.h"
#include "device/graph/Capture.h"
#include "device/graphics/Resource.h"
#include "device/memory/Pool.h"
#include "device/mpi/CudaAware.h"
#include "device/stream/Event.h"
#include "device/texture/Texture.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace softwarp::device {
namespace {

/// In the order of cudaLimit.
constexpr size_t defaultLimits[] = {1024, 8650752, 8 << 20, 0, 2048, 64, 0};
constexpr size_t largestStack = 512 << 10, smallestFifo = 512 << 10, smallestHeap = 4 << 20;
constexpr size_t largestBuffer = size_t(1) << 40;

Error checkLimitExists(int which) {
  TRY(require(size_t(which) < std::size(defaultLimits), "unknown limit"));
  return require(which != cudaLimitDevRuntimeSyncDepth, "the device has no such limit",
                 cudaErrorUnsupportedLimit);
}

} // namespace

std::shared_ptr<Context> Context::create(Device &device) {
  auto context = std::make_shared<Context>(device);
  context->handle = handles().contexts.add(context);
  return context;
}

Context::Context(Device &device) : device(device), memory(device.memory), services(*this) {
  restoreDefaults();
}

void Context::restoreDefaults() {
  llvm::copy(defaultLimits, limits.begin());
  cachePreference = cudaFuncCachePreferNone;
  firstFault = surfacedFault = cudaSuccess;
}

void Context::activate() {
  watchProcess([] {
    handles().contexts.forEach([](Context &context) { context.services.flushOutputIfStale(); });
  });
  mpi::makeCudaAware();
  active = true;
}

Error Context::reset() {
  TRY(checkNotInCallback());
  consumeError(drain()); // a fault is what a reset is for
  active = false;
  if (observer) {
    observer->resetting(*this);
    const std::lock_guard lock(streamsMutex);
    keptStreams.clear();
  }

  const auto isOurs = [this](const auto &object) { return &object.context == this; };
  handles().events.takeIf(isOurs);
  for (const auto &stream : handles().streams.takeIf(isOurs))
    stream->close();
  if (const std::lock_guard lock(streamsMutex); legacy)
    std::exchange(legacy, nullptr)->close();

  for (const auto &library :
       handles().libraries.takeIf([this](const Library &each) { return each.owner == this; }))
    library->unloadEverywhere();
  if (const std::lock_guard lock(modulesMutex); !modules.empty())
    modules.clear();

  forgetPeers(*this);
  handles().graphicsResources.takeIf(isOurs);
  dropTextures(*this);
  services.reset();
  memory.retireAllOf(*this);
  restoreDefaults();
  return Error::success();
}

Error Context::checkUsable() const {
  TRY(checkNotInCallback());
  TRY(require(active, "the context was destroyed", cudaErrorContextIsDestroyed));
  const cudaError_t code = surfacedFault;
  return require(code == cudaSuccess, "an earlier kernel failed", code);
}

void Context::recordFault(cudaError_t code) {
  cudaError_t none = cudaSuccess;
  firstFault.compare_exchange_strong(none, code);
}

void Context::noteAwaited(ArrayRef<Mark> marks) {
  for (const Mark &mark : marks)
    if (mark.tracker && !mark.tracker->isAwaited) {
      mark.tracker->awaited(); // first, as other threads skip the mark once the flag is set
      mark.tracker->isAwaited = true;
    }
}

Error Context::await(ArrayRef<Mark> marks) {
  TRY(checkNotInCallback());
  if (observer)
    observer->waiting(true);
  for (const Mark &mark : marks)
    while (!mark.waitFor(KernelServices::flushInterval))
      services.flushOutput();
  if (observer)
    observer->waiting(false);
  noteAwaited(marks);
  services.flushOutput();
  Pool::releaseSurplus();
  return poll({});
}

Error Context::synchronize() {
  TRY(checkNotCaptured(*this));
  return drain();
}

Error Context::poll(ArrayRef<Mark> marks) {
  // In this order, so that work which ends with a fault is never seen to have succeeded.
  const bool done = all_of(marks, std::mem_fn(&Mark::reached));
  if (done)
    noteAwaited(marks);
  const cudaError_t code = firstFault;
  if (code == cudaSuccess)
    return done ? checkUsable() : fail(cudaErrorNotReady);
  services.flushOutput();
  surfacedFault = code;
  return checkUsable();
}

std::shared_ptr<Stream> Context::addStream(Stream::Order order, int priority) {
  std::erase_if(keptStreams,
                [](const auto &kept) { return kept.use_count() == 1 && !kept->unfinished(); });
  std::erase_if(streams, std::mem_fn(&std::weak_ptr<Stream>::expired));
  auto stream = std::make_shared<Stream>(shared_from_this(), order, priority);
  streams.push_back(stream);
  if (observer)
    keptStreams.push_back(stream);
  return stream;
}

Expected<cudaStream_t> Context::createStream(unsigned flags, int priority) {
  TRY(requireFlags(flags, cudaStreamNonBlocking));
  const std::lock_guard lock(streamsMutex);
  return handles().streams.add(
      addStream(flags ? Stream::Order::NonBlocking : Stream::Order::Blocking, priority));
}

Error destroyStream(cudaStream_t handle) {
  TRY_LET(stream, handles().streams.take(handle));
  stream->close();
  return Error::success();
}

std::shared_ptr<Stream> Context::legacyStream() {
  const std::lock_guard lock(streamsMutex);
  if (!legacy)
    legacy = addStream(Stream::Order::Legacy, 0);
  return legacy;
}

std::shared_ptr<Stream> Context::internalStream() {
  const std::lock_guard lock(streamsMutex);
  return addStream(Stream::Order::NonBlocking, 0);
}

void Context::addImplicitOrder(const Stream &stream, Marks &marks) {
  const auto add = [&](Stream &other) {
    if (std::optional<Mark> mark = other.unfinished())
      marks.push_back(std::move(*mark));
  };
  const std::lock_guard lock(streamsMutex);
  if (stream.order == Stream::Order::Blocking && legacy)
    add(*legacy);
  if (stream.order == Stream::Order::Legacy)
    for (const auto &each : streams)
      if (const auto other = each.lock(); other && other->order == Stream::Order::Blocking)
        add(*other);
}

Marks Context::allUnfinished() {
  Marks marks;
  const std::lock_guard lock(streamsMutex);
  for (const auto &each : streams)
    if (const auto stream = each.lock())
      if (std::optional<Mark> mark = stream->unfinished())
        marks.push_back(std::move(*mark));
  return marks;
}

Expected<std::shared_ptr<Module>> Context::load(Library &library) {
  TRY(require(!library.owner || library.owner == this, "the module is of another context",
              cudaErrorInvalidResourceHandle));
  const std::lock_guard lock(modulesMutex);
  if (const auto found = modules.find(&library); found != modules.end())
    return found->second;
  TRY_LET(module, Module::load(*this, library));
  return modules[&library] = std::move(module);
}

void Context::unload(const Library &library) {
  const std::lock_guard lock(modulesMutex);
  modules.erase(&library);
}

Expected<size_t> Context::limit(int which) const {
  TRY(checkLimitExists(which));
  return limits[which].load();
}

Error Context::setLimit(int which, size_t value) {
  TRY(checkLimitExists(which));
  switch (which) {
  case cudaLimitStackSize:
    TRY(require(value < largestStack, "a thread's stack must be smaller than 512 KiB"));
    value = alignTo(value, 16);
    break;
  case cudaLimitPrintfFifoSize:
    TRY(synchronize());
    TRY(require(!services.hasPrinted(), "a kernel has already printed"));
    value = alignTo(std::clamp(value, smallestFifo, largestBuffer), 256);
    break;
  case cudaLimitMallocHeapSize:
    TRY(synchronize());
    TRY(require(!services.hasHeap(), "a kernel has already used the heap"));
    value = alignTo(std::clamp(value, smallestHeap, largestBuffer), 64 << 10);
    break;
  case cudaLimitMaxL2FetchGranularity:
    TRY(require(value <= 128, "the granularity is at most 128 bytes"));
    break;
  case cudaLimitPersistingL2CacheSize:
    TRY(require(value <= size_t(device[cudaDevAttrMaxPersistingL2CacheSize]),
                "this is more of the L2 cache than can be set aside"));
    break;
  }
  limits[which] = value;
  return Error::success();
}

Error Context::setFlags(unsigned value) {
  TRY(requireFlags(value, cudaDeviceMask));
  TRY(require(popcount(value & cudaDeviceScheduleMask) <= 1, "several ways to wait are chosen"));
  flags = value;
  return Error::success();
}

Error Context::setCachePreference(int value) {
  TRY(checkCachePreference(value));
  cachePreference = value;
  return Error::success();
}

Error switchProfiling(bool on) {
  if (observer)
    observer->profilingSwitched(on);
  return Error::success();
}

Error storePriorityRange(int *least, int *greatest) {
  storeIfAsked(least, StreamAttributes::leastPriority);
  storeIfAsked(greatest, StreamAttributes::greatestPriority);
  return Error::success();
}

Error checkCachePreference(int value) {
  return require(unsigned(value) <= cudaFuncCachePreferEqual, "unknown cache configuration");
}

Error checkBankSize(int value) {
  return require(unsigned(value) <= cudaSharedMemBankSizeEightByte, "unknown bank size");
}

} // namespace softwarp::device
