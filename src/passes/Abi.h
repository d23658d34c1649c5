// What compiled kernels and the engine agree on. None of it is stored anywhere but in the kernel
// cache, so it may change from build to build.
#pragma once

#include <cstdint>

namespace softwarp::abi {

inline constexpr unsigned warpSize = 32;

/// Offsets within the range of device addresses. Nothing is ever mapped within `margin` of either
/// end, so a pointer that passed the range test may move that far without another.
namespace layout {
inline constexpr uint64_t gibibyte = uint64_t(1) << 30;
inline constexpr uint64_t margin = 128 * gibibyte;
inline constexpr uint64_t global = 3 * margin;
inline constexpr uint64_t constant = global + 512 * gibibyte;
inline constexpr uint64_t parameter = constant + 16 * gibibyte;
inline constexpr uint64_t shared = parameter + 16 * gibibyte;
inline constexpr uint64_t local = shared + 64 * gibibyte;
inline constexpr uint64_t end = local + 160 * gibibyte;
inline constexpr uint64_t size = end + margin;

/// Where the guard sends a misaligned pointer. It sends a foreign one to `size`.
inline constexpr uint64_t misaligned = margin;
/// Where the engine sends an access to memory that the launch is denied.
inline constexpr uint64_t denied = end;

/// Mapped bytes on both sides of a block's shared and local memory. Vector code reads and rewrites
/// them for idle lanes, which is cheaper than masking.
inline constexpr uint64_t slack = 1024;

/// A block's parameters and its shared memory are aligned to this.
inline constexpr uint64_t windowAlignment = 1024;
inline constexpr uint64_t parameterWindow = 32 << 10;
} // namespace layout

/// Constant while a block runs. Addresses are device addresses.
struct BlockContext {
  uint64_t frontStart;   ///< Where device addresses start,
  uint64_t backStart;    ///< and where the pages behind them do.
  uint64_t unaskedBytes; ///< How much of them code that `reachesHost` uses without `AdmitHost`.
  uint64_t parameters, shared, local, gridWorkspace;
  uint64_t parameterBytes, sharedBytes; ///< The host addresses behind the first two.
  uint32_t index[3], grid[3];
  uint32_t dynamicSharedBytes, multiprocessor, multiprocessorCount;
  uint32_t cluster[3], hasClusters;
};

inline constexpr unsigned eventOperands = 3;

/// Between compiled code and an observer, by lane.
struct alignas(64) EventValues {
  uint64_t operands[eventOperands][warpSize], results[warpSize];
};

/// Positions that go deeper are cut off, which only lets more lanes count as converged.
inline constexpr unsigned maxPositionDepth = 48;

/// Belongs to whatever runs on one native stack: a thread, a warp or a whole block.
struct StrandContext {
  const BlockContext *block;
  uint64_t nativeStackLimit;
  uint64_t localStackTop, localStackLimit; ///< For the locals of functions that were not inlined.
  uint32_t thread;                         ///< The linear index of the thread in scalar code.
  /// Where the thread is: see passes/thread/TrackPositions.cpp. The last entry takes the overflow.
  uint32_t positionDepth, position[maxPositionDepth + 1];
  /// For a resumable warp: its lanes that have not exited, and the results of their last wait.
  const uint32_t *liveLanes, *results;
  uint32_t isSplit; ///< Whether such a warp has become several strands.
  /// If the kernel `sweepsRows`: how many blocks to run along x, and which of them is running.
  uint32_t blocks, blocksPassed;
  /// Under an observer: see engine/Observer.h.
  EventValues *event;
  const uint64_t *observerWords;
};

/// How a kernel was compiled, which says what one call of its entry point runs.
enum class Form : uint32_t {
  Looped,    ///< The whole block, as loops over warps.
  Resumable, ///< One warp, on a fiber.
  Threads,   ///< One thread, on a fiber.
};

using Entry = void (*)(StrandContext *strand, uint32_t warp);

struct KernelFacts {
  Form form;
  uint32_t staticSharedBytes;
  uint32_t localBytes;     ///< For each thread, in the kernel's own frame.
  uint32_t callFrameBytes; ///< The sum of the other functions' frames.
  uint32_t hasCalls;
  uint32_t flushesSubnormals; ///< Whether it must run in the CPU's flush-to-zero mode.
  uint32_t emulated;          ///< Built with -deviceemu: any host address is valid.
  uint32_t debuggable;        ///< It keeps a debugger informed: see passes/debug/DebugAbi.h.
  uint32_t sweepsRows;        ///< One call can run several blocks.
  uint32_t parksAtStart;      ///< Each thread yields once before its first line.
};

/// Why lanes hand control to the scheduler. The operands are those of the operation.
enum class Wait : uint32_t {
  SyncWarp,
  Shuffle,
  Ballot,
  Match,
  Reduce,
  Multiply,
  Barrier,
  BarrierArrive,
  ClusterArrive,
  ClusterWait,
  Yield,
  Position, ///< Until no lane of the warp is at an earlier position. It returns those at this one.
};

struct CollectiveOperands {
  uint64_t value[warpSize];
  uint32_t members[warpSize], extra[warpSize];
};

inline constexpr char entrySymbol[] = "__softwarp_entry";
/// Before the symbol of each of the program's variables, to keep it apart from the host's symbols.
inline constexpr char variablePrefix[] = "softwarp.variable.";

/// `uint32_t (StrandContext *, Wait, uint32_t, uint64_t, uint32_t)`, returning the result.
inline constexpr char threadWaitSymbol[] = "__softwarp_thread_wait";
/// `uint32_t (StrandContext *, Wait, uint32_t lanes, const CollectiveOperands *)`. This and the
/// next return once for each part that the warp was split into, with the lanes of that part.
inline constexpr char warpCollectiveSymbol[] = "__softwarp_warp_collective";
/// `uint32_t (StrandContext *, Wait, uint32_t lanes, uint32_t id, uint32_t threads, uint32_t
/// votes)`
inline constexpr char warpWaitSymbol[] = "__softwarp_warp_wait";
/// `uint32_t (StrandContext *, Wait, uint32_t lanes, ir::MatrixProduct, ir::Fragments *)`, for both
/// engines. It returns likewise, and the fragments need only hold those lanes.
inline constexpr char multiplySymbol[] = "__softwarp_warp_multiply";
/// `const uint64_t *(StrandContext *, uint32_t site, uint32_t warp, uint32_t lanes, uint32_t
/// group)`, returning the results. The event waits for the other lanes in `group`.
inline constexpr char eventSymbol[] = "__softwarp_event";

} // namespace softwarp::abi
