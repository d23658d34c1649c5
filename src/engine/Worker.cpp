#include "engine/Worker.h"

#include "engine/Faults.h"
#include "engine/block/Cluster.h"
#include "engine/debug/Turn.h"
#include "jit/CompiledKernel.h"
#include "support/Settings.h"
#include "support/X86.h"

#include <algorithm>
#include <mutex>
#include <thread>
#include <utility>

namespace softwarp::engine {
namespace {

constexpr uint64_t workerStackBytes = 64 << 20;

/// Outside a cooperative launch, a worker keeps no more threads than this resident. It is what an
/// H100 holds at once: a program that needs more would hang there too.
constexpr uint64_t maxResidentThreads = 132 * 2048, maxResidentBlocks = 132 * 32;

/// How many clusters may stall before any is tried again.
size_t startedAtOnce(const Launch &launch) {
  constexpr uint64_t visibleBlocks = 32, visibleThreads = 8192;
  if (launch.kernel->facts.parksAtStart) // for a debugger to look at
    return std::min(visibleBlocks, visibleThreads / launch.kernel->block.volume());
  return settings().seed ? Shuffle::blockWindow : 0; // one may wait for the last of its window
}

/// Objects that are costly to set up, and so are kept for the next launch, on any thread. Those of
/// one `kind` are interchangeable.
template <class T> class Spares {
public:
  static std::unique_ptr<T> take(unsigned kind = 0) {
    Spares &spares = instance(kind);
    const std::lock_guard lock(spares.mutex);
    if (spares.items.empty())
      return nullptr;
    std::unique_ptr<T> item = std::move(spares.items.back());
    spares.items.pop_back();
    return item;
  }

  static void give(std::unique_ptr<T> item, unsigned kind = 0) {
    const std::lock_guard lock(instance(kind).mutex);
    instance(kind).items.push_back(std::move(item));
  }

private:
  static Spares &instance(unsigned kind) {
    static Spares spares[Cluster::maxSize + 1];
    return spares[kind];
  }

  std::mutex mutex;
  std::vector<std::unique_ptr<T>> items;
};

class Worker {
public:
  Worker(Grid &grid, unsigned index, uint64_t stackLimit)
      : grid(grid), multiprocessor(index % grid.launch.multiprocessors), stackLimit(stackLimit),
        claimed{index} {}

  ~Worker() {
    for (std::unique_ptr<Cluster> &cluster : clusters) {
      cluster->retire();
      Spares<Cluster>::give(std::move(cluster), clusterSize);
    }
  }

  void run() {
    const jit::CompiledKernel &kernel = *grid.launch.kernel;
    std::optional<Watchdog> watchdog;
    if (grid.launch.timeLimit.count())
      watchdog.emplace(grid.start + grid.launch.timeLimit);
    // The switch to each fiber, and back to the thread's own stack, carries the mode along.
    cpu::setFloatMode(kernel.facts.flushesSubnormals);
    if (std::optional<Interruption> interruption = catchFaults(kernel.code, [&] { runBlocks(); }))
      fail(*interruption);
  }

  bool admits(DeviceAddress address, uint32_t bytes, bool writes);

  const Launch &launch() const { return grid.launch; }
  Running running() const { return {grid.launch, *current}; }

private:
  void fail(const Interruption &interruption);
  void runBlocks();
  bool runNewClusters(size_t mayStall);
  bool retryStalled();
  bool stalledAreIdle(bool moreBlocks);
  [[noreturn]] void endInDeadlock(Cluster &cluster);
  bool advance(Cluster &cluster);
  Cluster *idleCluster();

  Grid &grid;
  const unsigned multiprocessor;
  const uint64_t stackLimit;
  const unsigned clusterSize = grid.launch.cluster.value_or(Dim3()).volume();
  Grid::Claim claimed;
  uint64_t unreported = 0;
  std::vector<std::unique_ptr<Cluster>> clusters;
  std::vector<Cluster *> idle, stalled;
  Cluster *current = nullptr;
  std::vector<HostRange> hostRanges; ///< Those that the launch has used so far.
};

[[gnu::tls_model("initial-exec")]] thread_local Worker *currentWorker;

void Worker::fail(const Interruption &interruption) {
  const jit::CompiledKernel &kernel = *grid.launch.kernel;
  const Block &block = current->current();
  KernelFault fault = describe(interruption, kernel.code, block.position());
  if (kernel.facts.form == abi::Form::Threads || !interruption.inKernelFrame)
    fault.thread = kernel.block.position(block.lastThread());
  grid.fail(std::move(fault));
}

bool Worker::admits(DeviceAddress address, uint32_t bytes, bool writes) {
  if (grid.launch.kernel->facts.emulated)
    return true;
  auto range = std::ranges::find_if(
      hostRanges, [&](const HostRange &known) { return known.contains(address); });
  if (range == hostRanges.end()) {
    const std::optional<HostRange> found = grid.launch.services->findRegistered(address);
    if (!found)
      return false;
    range = hostRanges.insert(range, *found);
  }
  return range->contains(address + (bytes - 1)) && (range->writable || !writes);
}

// A block that polls may be waiting for one that has not started, or may just be in a long loop.
// So more blocks are let in, but ever more slowly, while none of the stalled ones finishes.
void Worker::runBlocks() {
  const bool cooperative = grid.launch.gridWorkspace != DeviceAddress{};
  const uint64_t capacity =
      std::min(maxResidentBlocks, maxResidentThreads / grid.launch.kernel->block.volume()) /
      clusterSize;
  const size_t atOnce = cooperative ? 0 : startedAtOnce(grid.launch);
  bool more = true;
  for (uint64_t vainRounds = 0; !grid.hasFailed() && (more || !stalled.empty());) {
    const size_t patience = cooperative ? 0 : 16 * stalled.size();
    if (more && stalled.size() < atOnce) {
      more = runNewClusters(atOnce - stalled.size());
    } else if (more && vainRounds >= patience && (cooperative || stalled.size() < capacity)) {
      more = runNewClusters(cooperative ? SIZE_MAX : 1 + stalled.size() / 2);
      vainRounds = 0;
    }
    if (retryStalled()) {
      vainRounds = 0;
    } else if (!stalled.empty()) {
      const bool moreBlocks = more && (cooperative || stalled.size() < capacity);
      vainRounds += grid.launch.observer && stalledAreIdle(moreBlocks) ? patience + 1 : 1;
      if (grid.launch.turn)
        grid.launch.turn->offer();
      std::this_thread::yield();
    }
  }
}

/// Starts clusters until `mayStall` of them have stalled. False when the grid has no more.
bool Worker::runNewClusters(size_t mayStall) {
  while (mayStall && !grid.hasFailed()) {
    if (claimed.next == claimed.end) {
      if (grid.launch.progress && unreported)
        *grid.launch.progress += std::exchange(unreported, 0);
      if (!grid.renew(claimed))
        return false;
    }
    Cluster *cluster = idleCluster();
    if (!cluster) {
      grid.fail({Fault::Trap, grid.launch.grid.position(claimed.next),
                 "the host has no memory for the block's stacks and locals"});
      return false;
    }
    const unsigned count = cluster->start(claimed.next, claimed.end - claimed.next, multiprocessor);
    claimed.next += count;
    unreported += count - 1;
    if (!advance(*cluster)) {
      stalled.push_back(cluster);
      idle.pop_back();
      --mayStall;
    }
  }
  return true;
}

/// True if one of them finished.
bool Worker::retryStalled() {
  return std::erase_if(stalled, [&](Cluster *cluster) {
    const bool finished = advance(*cluster);
    if (finished)
      idle.push_back(cluster);
    return finished;
  });
}

bool Worker::stalledAreIdle(bool moreBlocks) {
  bool allIdle = true;
  for (Cluster *cluster : stalled) {
    const Stall stall = cluster->judgeStall(moreBlocks);
    if (stall == Stall::Hopeless)
      endInDeadlock(*cluster);
    allIdle &= stall == Stall::Idle;
  }
  return allIdle;
}

void Worker::endInDeadlock(Cluster &cluster) {
  current = &cluster;
  cluster.announceDeadlock();
  cluster.current().failInDeadlock();
}

/// True if the cluster finished.
bool Worker::advance(Cluster &cluster) {
  current = &cluster;
  const Block::Outcome outcome = cluster.run();
  if (outcome == Block::Outcome::Deadlocked)
    endInDeadlock(cluster);
  unreported += outcome == Block::Outcome::Finished ? clusterSize : 0;
  return outcome == Block::Outcome::Finished;
}

Cluster *Worker::idleCluster() {
  if (idle.empty()) {
    std::unique_ptr<Cluster> cluster = Spares<Cluster>::take(clusterSize);
    if (!cluster)
      cluster = Cluster::create(clusterSize);
    if (!cluster)
      return nullptr;
    clusters.push_back(std::move(cluster));
    if (!clusters.back()->prepare(grid.launch, stackLimit))
      return nullptr;
    idle.push_back(clusters.back().get());
  }
  return idle.back();
}

void workerMain(transfer_t from) {
  static_cast<Worker *>(from.data)->run();
  jump_fcontext(from.fctx, nullptr);
}

} // namespace

void work(Grid &grid, unsigned index) {
  // A stack of our own, since that of the program's threads may have any size.
  std::unique_ptr<Stacks> stack = Spares<Stacks>::take();
  if (!stack)
    stack = std::make_unique<Stacks>();
  if (!stack->resize(1, workerStackBytes))
    return grid.fail({Fault::Trap, {0, 0, 0}, "the host has no memory for a worker's stack"});
  Worker worker(grid, index, stack->limit(0));
  currentWorker = &worker;
  jump_fcontext(stack->start(0, workerMain), &worker);
  Spares<Stacks>::give(std::move(stack));
}

Dim3 Running::block() const { return cluster.current().position(); }

Running running() { return currentWorker->running(); }

const void *admitHost(const void *address, uint32_t bytes, uint32_t writes) {
  // Every texture read and asynchronous copy comes through here.
  static const AddressSpace &space = llvm::cantFail(AddressSpace::get());
  static const AddressRange front = space.front();
  const auto wanted = DeviceAddress(uint64_t(address));
  if (!front.contains(wanted))
    return currentWorker->admits(wanted, bytes, writes) ? address
                                                        : space.bytesAt(front.start + front.size);
  const bool denied = std::ranges::any_of(
      currentWorker->launch().denied, [&](AddressRange range) { return range.contains(wanted); });
  return space.bytesAt(denied ? front.start + abi::layout::denied : wanted);
}

} // namespace softwarp::engine
