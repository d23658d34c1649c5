#include "jit/Pipeline.h"

#include "ir/Symbols.h"
#include "jit/Extract.h"
#include "jit/Target.h"
#include "passes/Passes.h"
#include "passes/debug/DebugPasses.h"
#include "passes/observe/Checks.h"
#include "passes/observe/CountWork.h"
#include "passes/warp/tuning/Tuning.h"
#include "support/Messages.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Target/TargetMachine.h"

#include <chrono>

using namespace llvm;

namespace softwarp::jit {
namespace {

using namespace passes;

void linkLibrary(Unit &unit) { linkDeviceLibrary(unit.module); }

void specialiseUnlessCounting(Unit &unit) {
  if (!hasAny(unit.shape.probes, Probes::Counters)) // then countWork does it, when it has finished
    specialiseShape(unit);
}

void tidyUp(Unit &unit) {
  for (Function *function : unit.userFunctions())
    unit.stock.run(*function, "sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,"
                              "loop-mssa(hoist-from-short-loops),adce");
}

// Everything that decides a result's bits comes before the engines part, so that they agree.
constexpr Step scalarSteps[] = {
    {"resolve-function-pointers", resolveFunctionPointers},
    {"apply-gpu-semantics", applyGpuSemantics}, // before any optimiser sees the code
    {"adopt-atomics", adoptAtomics},
    {"link-library", linkLibrary}, // after the semantics, which add calls to it and do not apply
    {"specialise-shape", specialiseUnlessCounting},
    {"mark-unset-locals", markUnsetLocals},
    {"inline-calls", inlineCalls},
    {"expose-accesses", exposeAccesses}, // the checker's, while the accesses are the source's
    {"check-bounds", checkBounds},
    {"watch-waits", watchWaits},
    {"watch-accesses", watchAccesses},
    {"optimise-scalars", optimiseScalars},
    {"fuse-multiply-add", fuseMultiplyAdd}, // once inlining has brought products and sums together
    {"fuse-float16", fuseFloat16},
    {"count-work", countWork}, // before any arithmetic that a GPU would not have is added
    {"simplify-powers", simplifyPowers},
    {"flush-subnormals", flushSubnormals},
    {"canonicalise-nans", canonicaliseNans},
    {"compare-as-integers", compareAsIntegers},
    {"inline-library", inlineLibrary},
    {"expand-memory-copies", expandMemoryCopies}, // now the library's
    {"refuse-unsupported", refuseUnsupported},
    {"mark-polling-loops", markPollingLoops},
};

constexpr Step describingSteps[] = {
    {"step-in-lockstep", stepInLockstep},
    {"describe-globals", describeGlobals},
    {"describe-locals", describeLocals},
};

// From here on, alias analysis no longer knows one object from another.
constexpr Step memorySteps[] = {
    {"place-variables", placeVariables}, {"flatten-addresses", flattenAddresses},
    {"pack-loads", packLoads},           {"place-locals", placeLocals},
    {"guard-memory", guardMemory},
};

constexpr Step threadSteps[] = {
    {"track-positions", trackPositions},
    {"lower-waits", lowerWaits},
    {"lower-ops", lowerOps},
    {"tidy-up", tidyUp},
};

constexpr Step warpSteps[] = {
    {"factor-inductions", factorInductions},
    {"merge-stores", mergeStores},
    {"specialise-strides", specialiseStrides},
    {"outline-lane-loops", outlineLaneLoops},
    {"unroll-rows", unrollRows},
    {"merge-loads", mergeLoads},
    {"prefetch-ahead", prefetchAhead},
    {"step-together", stepTogether},
    {"separate-edges", separateEdges},
    {"lower-to-warps", lowerToWarps},
    {"inline-lane-loops", inlineLaneLoops},
    {"lower-ops", lowerOps},
    {"tidy-up", tidyUp},
    {"keep-masks-in-integers", keepMasksInIntegers}, // last, as LLVM would undo these
    {"order-by-lanes", orderByLanes},
    {"limit-block-size", limitBlockSize},
};

constexpr Step replaySteps[] = {{"suppress-effects", suppressEffects}};
constexpr Step debuggerSteps[] = {{"inform-debugger", informDebugger}};

/// Why the kernel is for the thread engine, or nothing.
std::string whyThreads(const Unit &unit, EngineChoice engine) {
  if (unit.shape.purpose == Purpose::Replay)
    return "this is to find the thread that faulted";
  if (isForDebugger(unit.shape.purpose))
    return "it runs under a debugger";
  if (unit.facts.emulated)
    return "it was built with -deviceemu";
  return engine == EngineChoice::Thread ? "--engine or --seed asks for it" : whyNotWarp(unit);
}

/// The steps after the scalar ones.
SmallVector<Step> loweringSteps(const Unit &unit) {
  const bool debugged = isForDebugger(unit.shape.purpose);
  const bool threads = unit.facts.form == abi::Form::Threads;
  const std::pair<bool, ArrayRef<Step>> stages[] = {
      {debugged, describingSteps},
      {true, memorySteps},
      {unit.shape.purpose == Purpose::Replay, replaySteps},
      {threads, threadSteps},
      {!threads, warpSteps},
      {debugged, debuggerSteps},
  };
  SmallVector<Step> steps;
  for (const auto &[wanted, stage] : stages)
    if (wanted)
      append_range(steps, stage);
  return steps;
}

/// Runs steps, and under --dump-ir writes out, times and verifies each.
class Runner {
public:
  explicit Runner(Unit &unit) : unit(unit) {
    const Dim3 block = unit.shape.block;
    if (const std::string &folder = settings().dumpIr; !folder.empty()) {
      sys::fs::create_directories(folder);
      prefix = formatv("{0}/{1}.{2}x{3}x{4}", folder, unit.kernel->getName().take_front(150),
                       block.x, block.y, block.z);
    }
  }

  Error run(ArrayRef<Step> steps) {
    for (const Step &step : steps) {
      const auto start = std::chrono::steady_clock::now();
      step.run(unit);
      const std::chrono::duration<double, std::milli> took =
          std::chrono::steady_clock::now() - start;
      if (!prefix.empty()) {
        dump(formatv("{0:d2}-{1}.ll", ++count, step.name), [&](raw_ostream &file) {
          file << formatv("; {0} took {1:f1} ms\n", step.name, took.count()) << unit.module;
        });
        if (Error error = verify(step.name))
          return error;
      }
      if (!unit.errors.empty())
        return createStringError(join(unit.errors, "\n"));
    }
    return Error::success();
  }

  void dump(const std::string &suffix, function_ref<void(raw_ostream &)> write) const {
    if (prefix.empty())
      return;
    if (Error error = writeToOutput(prefix + "." + suffix, [&](raw_ostream &file) {
          write(file);
          return Error::success();
        }))
      reportWarning("--dump-ir: " + toString(std::move(error)));
  }

  Error verify(StringRef after) const {
    std::string problems;
    raw_string_ostream stream(problems);
    if (verifyModule(unit.module, &stream))
      return createStringError("a bug in softwarp left invalid code after " + after + ": " +
                               problems);
    return Error::success();
  }

private:
  Unit &unit;
  std::string prefix;
  unsigned count = 0;
};

} // namespace

SmallVector<Step> allSteps() {
  SmallVector<Step> steps{{"unroll-over-locals", unrollOverLocals},
                          {"limit-unrolling", limitUnrolling}};
  for (ArrayRef<Step> stage :
       std::initializer_list<ArrayRef<Step>>{scalarSteps, memorySteps, threadSteps, warpSteps,
                                             describingSteps, replaySteps, debuggerSteps})
    append_range(steps, stage);
  return steps;
}

Expected<Compiled> compileKernel(Module &module, StringRef kernel, LaunchShape shape,
                                 EngineChoice engine) {
  Expected<std::unique_ptr<TargetMachine>> target = createTarget();
  if (!target)
    return target.takeError();
  StockPasses stock(**target);
  Unit unit{module, module.getFunction(kernel), shape, stock};
  unit.facts.emulated = ir::isEmulated(module);
  if (isForDebugger(shape.purpose))
    (*target)->setOptLevel(CodeGenOptLevel::None);
  // Not otherwise, as it also merges the files within a function, such as those of PTX's `.loc`.
  else if (any_of(module.debug_compile_units(), [](const DICompileUnit *source) {
             return source->getEmissionKind() == DICompileUnit::FullDebug;
           }))
    stripNonLineTableDebugInfo(module);
  Runner runner(unit);
  if (Error error = runner.run(scalarSteps))
    return error;

  const std::string remark = whyThreads(unit, engine);
  if (engine == EngineChoice::Warp && !remark.empty() && shape.purpose != Purpose::Replay)
    return createStringError("the warp engine cannot run it, because " + remark +
                             "; leave out --engine warp");
  unit.facts.form = remark.empty() ? abi::Form::Looped : abi::Form::Threads;
  if (Error error = runner.run(loweringSteps(unit)))
    return error;
  if (Error error = runner.verify("the last step"))
    return error;

  // The good register allocator takes time that grows with the square of the number of blocks. The
  // plain one makes large frames, for which only a worker's own stack has room.
  if (constexpr unsigned tooManyBlocks = 4000;
      unit.facts.form == abi::Form::Looped && unit.kernel->size() > tooManyBlocks)
    (*target)->setOptLevel(CodeGenOptLevel::None);
  unit.kernel->setName(abi::entrySymbol);
  for (Function &function : module) // for the stack in a fault's report
    function.setUWTableKind(UWTableKind::Async);
  std::string object = emitObject(module, **target);
  runner.dump("o", [&](raw_ostream &file) { file << object; });
  return Compiled{unit.facts, std::move(object), remark, std::move(unit.sites)};
}

} // namespace softwarp::jit
