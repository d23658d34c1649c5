#include "engine/block/Block.h"

#include "devicelib/tensor/Multiply.h"
#include "engine/debug/Debugger.h"
#include "jit/CompiledKernel.h"
#include "support/Settings.h"

#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <utility>

namespace softwarp::engine {
namespace {

using abi::Form;
using abi::Wait;
using abi::warpSize;

/// How often the spinning lanes get another try before other blocks get theirs.
constexpr unsigned spinRounds = 8;

/// The native stack that a kernel's own frame may take: vector code spills 32 lanes at a time.
constexpr uint64_t threadFrameBytes = 64 << 10, warpFrameBytes = 4 << 20;

/// Host functions, and unoptimised code, get what a host thread has.
constexpr uint64_t hostStackBytes = 8 << 20;

uint64_t frameBytes(const abi::KernelFacts &facts) {
  if (facts.emulated || facts.debuggable)
    return hostStackBytes;
  return facts.form == Form::Threads ? threadFrameBytes : warpFrameBytes;
}

/// The stack for calls. A CPU's frames are larger than a GPU's, and a program that fits the limit
/// there must fit here.
uint64_t callStackBytes(const Launch &launch) {
  const abi::KernelFacts &facts = launch.kernel->facts;
  if (!facts.hasCalls)
    return 0;
  return llvm::alignTo(facts.callFrameBytes + std::max<uint64_t>(8 * launch.stackBytes, 64 << 10),
                       64);
}

uint64_t linearIndex(Dim3 at, Dim3 grid) {
  return (uint64_t(at.z) * grid.y + at.y) * grid.x + at.x;
}

void copyLanes(const ir::Fragments::Registers &from, ir::Fragments::Registers &to, LaneMask lanes) {
  forEachBit(lanes, [&](unsigned lane) {
    for (unsigned index = 0; index < ir::fragmentRegisters; ++index)
      to[index][lane] = from[index][lane];
  });
}

} // namespace

bool Block::prepare(const Launch &next, uint64_t stackLimit) {
  launch = &next;
  const abi::KernelFacts &facts = next.kernel->facts;
  threads = next.kernel->block.volume();
  warpCount = llvm::divideCeil(threads, warpSize);
  const bool perThread = facts.form == Form::Threads, looped = facts.form == Form::Looped;
  seats.resize(looped ? 1 : perThread ? threads : warpCount);

  const uint64_t frames = uint64_t(facts.localBytes) * warpCount * warpSize;
  const uint64_t callStack = callStackBytes(next);
  const std::optional<DeviceAddress> local = memory->local(frames + seats.size() * callStack);
  const uint64_t nativeStack = callStack + frameBytes(facts);
  if (!local || (!looped && !stacks.resize(seats.size(), nativeStack)))
    return false;

  const AddressSpace &space = llvm::cantFail(AddressSpace::get());
  std::ranges::copy(next.parameters, space.bytesAt(memory->parameters()));
  const Dim3 cluster = next.cluster.value_or(Dim3());
  context = {
      .frontStart = uint64_t(space.front().start),
      .backStart = uint64_t(space.bytesAt(space.front().start)),
      .unaskedBytes = next.denied.empty() ? space.front().size : 0,
      .parameters = uint64_t(memory->parameters()),
      .shared = uint64_t(memory->shared(facts.staticSharedBytes + next.dynamicSharedBytes)),
      .local = uint64_t(*local),
      .gridWorkspace = uint64_t(next.gridWorkspace),
      .grid = {next.grid.x, next.grid.y, next.grid.z},
      .dynamicSharedBytes = next.dynamicSharedBytes,
      .multiprocessorCount = next.multiprocessors,
      .cluster = {cluster.x, cluster.y, cluster.z},
      .hasClusters = next.cluster.has_value(),
  };
  context.parameterBytes = context.parameters + space.distance();
  context.sharedBytes = context.shared + space.distance();
  lastSeat = seats.data();
  deadlocked = false;
  if (next.observer)
    watch.emplace(*next.observer);
  for (unsigned i = 0; i < seats.size(); ++i) {
    Seat &seat = seats[i];
    seat.owner = this;
    seat.block = &context;
    seat.warp = perThread ? i / warpSize : i;
    seat.thread = i;
    seat.nativeStackLimit = looped ? stackLimit : stacks.limit(i);
    seat.localStackLimit = context.local + frames + i * callStack;
    seat.localStackTop = seat.localStackLimit + callStack;
    seat.liveLanes = &rendezvous.live(seat.warp);
    seat.results = rendezvous.results(seat.warp);
    seat.event = watch ? &watch->values : nullptr;
    seat.observerWords = watch ? next.observer->words.data() : nullptr;
  }
  return true;
}

void Block::start(Dim3 at, unsigned count, unsigned multiprocessor) {
  seats[0].blocks = count;
  seats[0].blocksPassed = 0;
  context.index[0] = at.x;
  context.index[1] = at.y;
  context.index[2] = at.z;
  context.multiprocessor = multiprocessor;
  if (launch->kernel->facts.form != Form::Looped)
    startStrands();
  if (watch) {
    const AddressRange shared{DeviceAddress(context.shared),
                              launch->kernel->facts.staticSharedBytes + context.dynamicSharedBytes};
    polling = {};
    observer()->started({at, linearIndex(at, launch->grid), shared, multiprocessor});
  }
}

void Block::startStrands() {
  rendezvous.reset(threads);
  spins = 0;
  shuffle = {settings().seed, linearIndex(position(), launch->grid)};
  const bool perThread = launch->kernel->facts.form == Form::Threads;
  strands.resize(seats.size());
  for (unsigned i = 0; i < seats.size(); ++i) {
    Warp &warp = warps[seats[i].warp];
    warp.spinning = warp.atPosition = warp.idle = warp.unmultiplied = 0;
    if (perThread)
      warp.strandOf[i % warpSize] = i;
    else
      warp.strandOf.fill(i);
    strands[i].lanes = perThread ? 1U << i % warpSize : rendezvous.live(i);
    strands[i].seat = seats[i].occupant = i;
    strands[i].resumeAt = nullptr;
    seats[i].positionDepth = seats[i].isSplit = 0;
  }
}

Block::Outcome Block::run() {
  Outcome outcome = Outcome::Finished;
  if (launch->kernel->facts.form == Form::Looped)
    launch->kernel->entry(seats.data(), 0);
  else
    outcome = runStrands();
  if (watch && outcome == Outcome::Finished)
    observer()->finished();
  return outcome;
}

Stall Block::judgeStall(bool moreBlocks) {
  if (!watch)
    return Stall::Unknown;
  const auto lanes = std::exchange(polling, {});
  return observer()->stalled({lanes.data(), warpCount}, moreBlocks);
}

Block::Outcome Block::runStrands() {
  for (;;) {
    bool ran = false;
    uint8_t order[Rendezvous::maxWarps];
    for (unsigned warp : shuffle.arrange({order, warpCount}))
      ran |= runWarp(warp);
    if (rendezvous.finished())
      return Outcome::Finished;
    if (ran)
      continue;
    LaneMask spinning = 0;
    for (unsigned warp = 0; warp < warpCount; ++warp)
      spinning |= std::exchange(warps[warp].spinning, 0);
    if (!spinning)
      return Outcome::Deadlocked;
    if (++spins == 1 && launch->kernel->facts.parksAtStart) {
      polling = {};
      return Outcome::Spinning;
    }
    if (spins % spinRounds == 0)
      return Outcome::Spinning;
  }
}

LaneMask Block::readyLanes(unsigned warp) const {
  return rendezvous.live(warp) &
         ~(rendezvous.blocked(warp) | warps[warp].spinning | warps[warp].atPosition);
}

/// Runs the warp until all of its lanes wait. False if they did already.
bool Block::runWarp(unsigned index) {
  Warp &warp = warps[index];
  for (bool ran = false;; ran = true) {
    LaneMask ready = readyLanes(index);
    if (!ready && warp.atPosition) {
      ready = earliestLanes(index);
      warp.atPosition &= ~ready;
      forEachBit(ready,
                 [&](unsigned lane) { rendezvous.setResult(index, lane, ready & ~warp.idle); });
      warp.idle &= ~ready;
    }
    if (!ready)
      return ran;
    while (ready) {
      unsigned strand = warp.strandOf[shuffle.pick(ready)];
      // Since `ready` was taken, more lanes of this strand may have been released.
      const LaneMask lanes = strands[strand].lanes & readyLanes(index);
      if (lanes != strands[strand].lanes)
        strand = split(strand, lanes);
      ready &= ~lanes;
      resume(strand);
    }
  }
}

std::span<const uint32_t> Block::positionOf(const Strand &strand) const {
  if (launch->kernel->facts.form != Form::Threads)
    return {&strand.place, 1};
  const Seat &seat = seats[strand.seat];
  return {seat.position, std::min(seat.positionDepth, abi::maxPositionDepth)};
}

LaneMask Block::earliestLanes(unsigned warp) const {
  LaneMask earliest = 0;
  std::span<const uint32_t> best;
  forEachBit(warps[warp].atPosition, [&](unsigned lane) {
    const std::span position = positionOf(strands[warps[warp].strandOf[lane]]);
    const auto order = std::lexicographical_compare_three_way(position.begin(), position.end(),
                                                              best.begin(), best.end());
    if (!earliest || order < 0) {
      earliest = 1U << lane;
      best = position;
    } else if (order == 0) {
      earliest |= 1U << lane;
    }
  });
  return earliest;
}

void Block::saveFrames(Strand &strand) {
  strand.frames.assign(static_cast<std::byte *>(strand.resumeAt), stacks.top(strand.seat));
}

/// Moves the lanes `leaving` to a copy of the strand, and returns the copy.
unsigned Block::split(unsigned index, LaneMask leaving) {
  Seat &seat = seats[strands[index].seat];
  seat.isSplit = true;
  if (seat.occupant == index)
    saveFrames(strands[index]);
  strands[index].lanes &= ~leaving;
  strands.push_back(strands[index]);
  strands.back().lanes = leaving;
  const unsigned copy = strands.size() - 1;
  forEachBit(leaving, [&](unsigned lane) { warps[seat.warp].strandOf[lane] = copy; });
  return copy;
}

void Block::resume(unsigned index) {
  Strand &strand = strands[index];
  Seat &seat = seats[strand.seat];
  if (!strand.resumeAt) {
    strand.resumeAt = stacks.start(strand.seat, fiberMain);
  } else if (seat.occupant != index) {
    if (strands[seat.occupant].lanes)
      saveFrames(strands[seat.occupant]);
    std::ranges::copy(strand.frames, static_cast<std::byte *>(strand.resumeAt));
    seat.occupant = index;
  }
  lastSeat = &seat;
  const transfer_t back = jump_fcontext(strand.resumeAt, &seat);
  strand.resumeAt = back.fctx;
  if (!back.data)
    rendezvous.exit(seat.warp, std::exchange(strand.lanes, 0));
}

void Block::fiberMain(transfer_t from) {
  Seat &seat = *static_cast<Seat *>(from.data);
  Block &block = *seat.owner;
  block.scheduler = from.fctx;
  block.launch->kernel->entry(&seat, seat.warp);
  threadExit(&seat);
}

void Block::threadExit(abi::StrandContext *strand) {
  jump_fcontext(static_cast<Seat *>(strand)->owner->scheduler, nullptr);
  llvm_unreachable("a strand that has exited is never resumed");
}

void Block::failInDeadlock() {
  deadlocked = true;
  unsigned warp = 0;
  while (!rendezvous.live(warp))
    ++warp;
  const unsigned lane = std::countr_zero(rendezvous.live(warp));
  const unsigned strand = warps[warp].strandOf[lane];
  seats[strands[strand].seat].thread = warp * warpSize + lane;
  resume(strand);
  llvm_unreachable("the thread has raised the fault");
}

/// Hands control to the scheduler, and returns the lanes that it comes back with.
LaneMask Block::suspend(Seat &seat) {
  scheduler = jump_fcontext(scheduler, &seat).fctx;
  if (deadlocked) [[unlikely]]
    raiseFault(Fault::Deadlock);
  return strands[seat.occupant].lanes;
}

void Block::wait(unsigned warp, Wait kind, LaneMask lanes, uint32_t id, uint32_t count,
                 LaneMask votes) {
  if (kind == Wait::Yield)
    polling[warp] |= warps[warp].spinning |= lanes;
  else if (kind == Wait::Position)
    warps[warp].atPosition |= lanes;
  else if (kind == Wait::ClusterArrive)
    rendezvous.arriveAtCluster(warp, lanes);
  else if (kind == Wait::ClusterWait)
    rendezvous.waitForCluster(warp, lanes);
  else
    rendezvous.arriveAtBarrier(warp, lanes, kind, id, count, votes);
}

uint32_t Block::threadWait(abi::StrandContext *strand, Wait kind, uint32_t first, uint64_t second,
                           uint32_t third) {
  Seat &seat = *static_cast<Seat *>(strand);
  Block &block = *seat.owner;
  const unsigned lane = seat.thread % warpSize;
  if (kind < Wait::Barrier)
    block.rendezvous.arriveAtCollective(seat.warp, lane, {kind, first, second, third});
  else
    block.wait(seat.warp, kind, 1U << lane, first, second, LaneMask(third != 0) << lane);
  block.suspend(seat);
  return seat.results[lane];
}

LaneMask Block::warpCollective(abi::StrandContext *strand, Wait kind, LaneMask lanes,
                               const abi::CollectiveOperands *operands) {
  Seat &seat = *static_cast<Seat *>(strand);
  forEachBit(lanes, [&](unsigned lane) {
    seat.owner->rendezvous.arriveAtCollective(
        seat.warp, lane,
        {kind, operands->members[lane], operands->value[lane], operands->extra[lane]});
  });
  return seat.owner->suspend(seat);
}

LaneMask Block::warpWait(abi::StrandContext *strand, Wait kind, LaneMask lanes, uint32_t id,
                         uint32_t threads, LaneMask votes) {
  Seat &seat = *static_cast<Seat *>(strand);
  if (kind == Wait::Position) {
    // The strand's other lanes wait too: this is no reason to split it further.
    Strand &whole = seat.owner->strands[seat.occupant];
    whole.place = id;
    seat.owner->warps[seat.warp].idle |= whole.lanes & ~lanes;
    lanes = whole.lanes;
  }
  seat.owner->wait(seat.warp, kind, lanes, id, threads, votes);
  return seat.owner->suspend(seat);
}

LaneMask Block::multiply(abi::StrandContext *strand, Wait kind, LaneMask lanes, uint32_t product,
                         ir::Fragments *own) {
  Seat &seat = *static_cast<Seat *>(strand);
  Block &block = *seat.owner;
  if (block.launch->kernel->facts.form == Form::Looped || lanes == *seat.liveLanes) {
    devicelib::multiply(ir::MatrixProduct::fromBits(product), *own);
    return ~0U;
  }
  Warp &warp = block.warps[seat.warp];
  if (!warp.fragments)
    warp.fragments = std::make_unique<ir::Fragments>();
  for (auto operand : {&ir::Fragments::a, &ir::Fragments::b, &ir::Fragments::c})
    copyLanes(own->*operand, *warp.fragments.*operand, lanes);
  warp.unmultiplied |= lanes;
  forEachBit(lanes, [&](unsigned lane) {
    block.rendezvous.arriveAtCollective(seat.warp, lane, {kind, ~0U});
  });

  const LaneMask kept = block.suspend(seat);
  if (warp.unmultiplied & lanes & kept) { // the first to go on does the work
    devicelib::multiply(ir::MatrixProduct::fromBits(product), *warp.fragments);
    warp.unmultiplied = 0;
  }
  copyLanes(warp.fragments->d, own->d, lanes & kept);
  return kept;
}

const uint64_t *Block::event(abi::StrandContext *strand, uint32_t site, uint32_t warp,
                             LaneMask lanes, LaneMask group) {
  return static_cast<Seat *>(strand)->owner->watch->deliver(site, warp, lanes, group);
}

} // namespace softwarp::engine
