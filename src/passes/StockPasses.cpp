#include "passes/StockPasses.h"

#include "ir/DebugInfo.h"

#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Scalar/LICM.h"
#include "llvm/Transforms/Scalar/Scalarizer.h"

using namespace llvm;

namespace softwarp::passes {

/// What later steps rely on, and what changes nothing that a debugger shows.
static constexpr StringLiteral formingPasses[] = {"FixIrreduciblePass", "LCSSAPass",
                                                  "LoopSimplifyPass", "LowerConstantIntrinsicsPass",
                                                  "LowerSwitchPass"};

namespace {

/// What is hoisted out of a long loop, such as the one over a long kernel's warps, is only spilled,
/// and thousands of values that are live at once take the register allocator quadratic time.
struct HoistFromShortLoops : PassInfoMixin<HoistFromShortLoops> {
  static PreservedAnalyses run(Loop &loop, LoopAnalysisManager &manager,
                               LoopStandardAnalysisResults &analyses, LPMUpdater &updater) {
    constexpr size_t longLoop = 2000;
    size_t length = 0;
    for (const BasicBlock *block : loop.blocks())
      if ((length += block->size()) > longLoop)
        return PreservedAnalyses::all();
    return LICMPass(LICMOptions()).run(loop, manager, analyses, updater);
  }
};

} // namespace

struct StockPasses::Managers {
  explicit Managers(TargetMachine &target) : builder(&target, {}, {}, &callbacks) {
    callbacks.registerShouldRunOptionalPassCallback(
        [this](StringRef pass, Any) { return optimising || is_contained(formingPasses, pass); });
  }

  bool optimising = true;
  PassInstrumentationCallbacks callbacks;
  PassBuilder builder;
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
};

StockPasses::StockPasses(TargetMachine &target)
    : vectors(*target.getMCSubtargetInfo()), managers(std::make_unique<Managers>(target)) {
  PassBuilder &builder = managers->builder;
  builder.registerModuleAnalyses(managers->modules);
  builder.registerCGSCCAnalyses(managers->components);
  builder.registerFunctionAnalyses(managers->functions);
  builder.registerLoopAnalyses(managers->loops);
  builder.crossRegisterProxies(managers->loops, managers->functions, managers->components,
                               managers->modules);
  builder.registerPipelineParsingCallback(
      [](StringRef name, FunctionPassManager &passes, ArrayRef<PassBuilder::PipelineElement>) {
        if (name == "scalarize")
          passes.addPass(ScalarizerPass({.ScalarizeLoadStore = true}));
        return name == "scalarize";
      });
  builder.registerPipelineParsingCallback(
      [](StringRef name, LoopPassManager &passes, ArrayRef<PassBuilder::PipelineElement>) {
        if (name == "hoist-from-short-loops")
          passes.addPass(HoistFromShortLoops());
        return name == "hoist-from-short-loops";
      });
}

StockPasses::~StockPasses() = default;

void StockPasses::run(Function &function, StringRef pipeline) {
  FunctionPassManager passes;
  cantFail(managers->builder.parsePassPipeline(passes, pipeline));
  managers->optimising = !ir::describesVariables(function);
  passes.run(function, managers->functions);
  // Our own passes change the IR without telling the managers.
  managers->functions.clear();
}

} // namespace softwarp::passes
