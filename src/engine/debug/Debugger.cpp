// Debuggable launches take turns (Turn.h), so nothing here needs a lock.
#include "engine/debug/Debugger.h"

#include "engine/Faults.h"
#include "engine/Worker.h"
#include "engine/block/Block.h"
#include "jit/CompiledKernel.h"
#include "passes/debug/DebugAbi.h"
#include "support/Files.h"
#include "support/Messages.h"
#include "support/Settings.h"

#include <list>
#include <unistd.h>

using namespace llvm;

namespace softwarp::engine {

// src/gdb/softwarp_gdb/state.py reads these three, with no debug information to go by.

struct ThreadRecord {
  enum State : uint32_t { NotStarted, Running, Ready, AtCollective, AtBarrier, Exited };
  const void *resumesAt, *frame, *stack; ///< Unless it is running.
  State state;
  uint32_t betweenLines;
};

struct BlockRecord {
  const BlockRecord *next;
  const ThreadRecord *threads;
  const void *kernel;
  uint64_t shared;
  Dim3 index, shape, grid;
  uint32_t hostThread;
};

struct DebuggerView {
  abi::Focus focus;
  const BlockRecord *blocks;
} debuggerView;

static_assert(sizeof(ThreadRecord) == 32 && sizeof(BlockRecord) == 72 &&
              sizeof(DebuggerView) == 72);

namespace {

struct Resident;

struct Thread {
  Resident *block;
  unsigned index;
};

/// A block that has finished stays until its memory is needed, as its results are worth a look.
struct Resident {
  BlockRecord record;
  const abi::BlockContext *context;
  std::vector<ThreadRecord> records;
  std::vector<Thread> threads;
};

std::list<Resident> residents;
thread_local Thread *current; ///< Null outside a debuggable launch.
std::optional<std::pair<Fault, std::string>> pendingFault;
std::atomic<bool> gdbAttachedAtLoad;

/// Other tracers, such as strace, would pass a breakpoint's signal on to the program.
bool isGdbAttached() {
  return StringRef(readSystemFile("/proc/" + Twine(tracerId()) + "/comm")).contains("gdb");
}

void publishResidents() {
  const BlockRecord **link = &debuggerView.blocks;
  for (Resident &resident : residents)
    *std::exchange(link, &resident.record.next) = &resident.record;
  *link = nullptr;
}

Resident &admit(const abi::BlockContext &context, const void *kernel) {
  const Launch &launch = running().launch;
  const Dim3 shape = launch.kernel->block;
  residents.remove_if([&](const Resident &each) { return each.context == &context; });
  Resident &block = residents.emplace_back();
  block.context = &context;
  block.records.resize(shape.volume());
  for (unsigned i = 0; i < shape.volume(); ++i)
    block.threads.push_back({&block, i});
  block.record = {nullptr,        block.records.data(), kernel,
                  context.shared, running().block(),    shape,
                  launch.grid,    uint32_t(gettid())};
  publishResidents();
  return block;
}

ThreadRecord &recordOf(const Thread &thread) { return thread.block->records[thread.index]; }

ThreadRecord::State stateFor(abi::Wait why) {
  if (why == abi::Wait::Yield || why == abi::Wait::Position)
    return ThreadRecord::Ready;
  return why < abi::Wait::Barrier ? ThreadRecord::AtCollective : ThreadRecord::AtBarrier;
}

// Compiled code calls the rest.

void threadResumes(Thread *thread) {
  current = thread;
  recordOf(*thread).state = ThreadRecord::Running;
  const BlockRecord &block = thread->block->record;
  const Dim3 builtins[] = {block.shape.position(thread->index), block.index, block.shape,
                           block.grid};
  static_assert(sizeof builtins == sizeof abi::Focus::builtins);
  std::memcpy(debuggerView.focus.builtins, builtins, sizeof builtins);
  debuggerView.focus.shared = block.shared;
}

Thread *threadPauses(abi::Wait why, uint32_t betweenLines, const void *resumesAt,
                     const void *frame) {
  recordOf(*current) = {resumesAt, frame, __builtin_frame_address(0), stateFor(why), betweenLines};
  return current;
}

void threadStarts(abi::StrandContext *strand, const void *kernel) {
  const auto known = std::ranges::find(residents, strand->block, &Resident::context);
  Resident &block = known == residents.end() || known->record.index != running().block()
                        ? admit(*strand->block, kernel)
                        : *known;
  threadResumes(&block.threads[strand->thread]);
}

[[noreturn]] void threadEnds(abi::StrandContext *strand) {
  const auto *frame = static_cast<const void *const *>(__builtin_frame_address(0));
  recordOf(*current) = {__builtin_return_address(0), *frame, frame, ThreadRecord::Exited};
  Block::threadExit(strand);
}

void afterStop() {
  debuggerView.focus.mustStop = false;
  if (auto fault = std::exchange(pendingFault, std::nullopt))
    interrupt(fault->first, std::move(fault->second));
}

} // namespace

unsigned tracerId() {
  const std::string status = readSystemFile("/proc/self/status");
  unsigned id = 0;
  StringRef(status).split("TracerPid:").second.ltrim().consumeInteger(10, id);
  return id;
}

void offerDebugging() {
  static const bool attached = !settings().debugger && isGdbAttached();
  if (!attached)
    return;
  if (AddressSpace::flatten())
    gdbAttachedAtLoad = true;
  else
    reportWarning("-G code was loaded after CUDA had started, so gdb cannot debug it; use "
                  "`softwarp debug`, or set SOFTWARP_FLAT_MEMORY=1");
}

bool isDebugging() { return settings().debugger || gdbAttachedAtLoad; }

bool stopInDebugger(const Twine &why) {
  if (!current || !isGdbAttached())
    return false;
  reportLine("stopping in the debugger: " + why);
  debuggerView.focus.mustStop = true;
  return true;
}

void raiseFault(Fault kind, std::string detail) {
  if (!stopInDebugger(explain(kind, detail)))
    interrupt(kind, std::move(detail));
  pendingFault.emplace(kind, std::move(detail));
}

void forgetThreads() {
  current = nullptr;
  debuggerView.focus.mustStop = false;
  residents.remove_if(
      [self = uint32_t(gettid())](const Resident &each) { return each.record.hostThread == self; });
  publishResidents();
}

void addDebuggerSymbols(StringMap<uint64_t> &symbols) {
  const auto add = [&](StringRef name, auto *address) {
    symbols[name] = reinterpret_cast<uint64_t>(address);
  };
  add(abi::focusSymbol, &debuggerView.focus);
  add(abi::threadStartsSymbol, threadStarts);
  add(abi::threadEndsSymbol, threadEnds);
  add(abi::threadPausesSymbol, threadPauses);
  add(abi::threadResumesSymbol, threadResumes);
  add(abi::afterStopSymbol, afterStop);
}

} // namespace softwarp::engine
