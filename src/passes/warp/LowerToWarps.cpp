// LowerToWarps: replaces the kernel with code for 32 lanes at a time, in one of two forms.
// Looped is the fast one: plain loops over the block's warps. It needs a proof that nobody ever
// waits, except at barriers that the whole block reaches together. Any other kernel is resumable:
// each warp runs on a fiber, and the scheduler sorts out at run time who waits for whom.
#include "passes/Passes.h"
#include "passes/analysis/Reach.h"
#include "passes/warp/SplitAtBarriers.h"
#include "passes/warp/Vectorise.h"
#include "passes/warp/tuning/SweepRows.h"

#include "ir/Ops.h"
#include "support/Text.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

using ir::Op;

/// The operation that makes lanes wait at the end of the block, if there is one.
std::optional<Op> waitIn(const BasicBlock *block) {
  const Instruction *last = lastOperation(block);
  return last && synchronises(*last) && ir::opOf(*last) != Op::ActiveMask ? ir::opOf(*last)
                                                                          : std::nullopt;
}

bool waits(const BasicBlock *block) { return waitIn(block).has_value(); }

bool hasBarrier(const BasicBlock *block) {
  const std::optional<Op> op = waitIn(block);
  return op && ir::classOf(*op) == ir::OpClass::BlockSync;
}

/// Whether each warp can run from barrier to barrier without waiting.
bool neverWaits(const Function &kernel, const Linearization &flow) {
  SmallDenseMap<Op, DenseSet<const BasicBlock *>> reaching;
  for (const Linearization::Node &node : flow.nodes()) {
    const std::optional<Op> op = node.nextTrip ? std::nullopt : waitIn(node.block);
    if (!op)
      continue;
    if (is_contained({Op::Yield, Op::BarrierArrive, Op::ClusterArrive, Op::ClusterWait}, *op))
      return false;
    if (hasBarrier(node.block) && !isa<ConstantInt>(lastOperation(node.block)->getOperand(1)))
      return false;
    if (hasBarrier(node.block) &&
        ir::kindArgument<unsigned>(*cast<CallInst>(lastOperation(node.block)), 1))
      return false;
    if (node.pending.empty())
      continue;
    if (ir::classOf(*op) != ir::OpClass::Exchange)
      return false;
    // Absent lanes matter only if they can still come to a collective that pairs with this one. If
    // they are named and cannot, they will exit, and so do not count.
    if (!reaching.contains(*op))
      reaching[*op] = blocksReaching(
          kernel, [&](const BasicBlock *block) { return waitIn(block) == op; }, hasBarrier);
    if (any_of(node.pending,
               [&](unsigned other) { return reaching[*op].contains(flow.nodes()[other].block); }))
      return false;
  }
  return true;
}

/// For each variable, mem2reg visits all the blocks that its stores dominate, which is quadratic in
/// a long kernel. This visits only those between its loads and its stores.
void promoteFromLoads(Function &function) {
  if (constexpr unsigned manyBlocks = 1000; function.size() < manyBlocks)
    return;
  for (AllocaInst *variable : collect<AllocaInst>(function)) {
    const SmallVector<Instruction *> accesses(
        map_range(variable->users(), [](User *user) { return cast<Instruction>(user); }));
    if (accesses.empty() || !all_of(accesses, IsaPred<LoadInst, StoreInst>) ||
        !isAllocaPromotable(variable))
      continue;
    SSAUpdater updater;
    LoadAndStorePromoter(accesses, updater).run(accesses);
    variable->eraseFromParent();
  }
}

Function *vectoriseAs(abi::Form form, Unit &unit, const Linearization &flow,
                      const LaneShapes &shapes) {
  unit.facts.form = form;
  Function *function = vectorise(unit, flow, shapes);
  promoteFromLoads(*function);
  unit.stock.run(*function, "mem2reg,early-cse,adce,simplifycfg,instsimplify");
  return function;
}

/// Null if the warps might not all reach the same barriers.
Function *vectoriseAsLoops(Unit &unit, const Linearization &flow, const LaneShapes &shapes) {
  Function *function = vectoriseAs(abi::Form::Looped, unit, flow, shapes);
  const Sweep sweep = chooseSweep(unit, flow, shapes);
  if (sweep == Sweep::EachWarp)
    sweepRows(unit, *function);
  if (!splitAtBarriers(unit, *function)) {
    function->eraseFromParent();
    return nullptr;
  }
  if (sweep == Sweep::EachBlock)
    sweepRows(unit, *function);
  return function;
}

} // namespace

std::string whyNotWarp(const Unit &unit) {
  const Reach synchronising(unit.module, synchronises);
  for (const Instruction &instruction : instructions(*unit.kernel)) {
    const auto *call = dyn_cast<CallInst>(&instruction);
    const auto *local = dyn_cast<AllocaInst>(&instruction);
    std::string why;
    if (call && synchronising(*call->getCalledFunction()))
      why = "it synchronises or polls within a recursive call, to " +
            sourceName(call->getCalledFunction()->getName());
    else if (local && !local->isStaticAlloca())
      why = "it uses alloca with a size that is not constant";
    else if (instruction.getType()->isX86_FP80Ty() || instruction.getType()->isFP128Ty())
      why = "it computes with long double";
    if (!why.empty())
      return why + " (" + sourcePosition(instruction) + ")";
  }
  return "";
}

void lowerToWarps(Unit &unit) {
  Function &kernel = *unit.kernel;
  normaliseForShapes(unit);
  endBlocksAt(kernel, synchronises);

  // Lanes that are on their way out go first, so that they are gone when the others synchronise.
  const DenseSet<const BasicBlock *> beforeWait = blocksReaching(kernel, waits);
  Linearization flow(kernel, [&](const BasicBlock *block) { return !beforeWait.contains(block); });
  const LaneShapes shapes(kernel, unit.shape.block, flow);

  Function *warps = neverWaits(kernel, flow) ? vectoriseAsLoops(unit, flow, shapes) : nullptr;
  if (!warps) {
    flow.update([](const BasicBlock *) { return false; }, waits);
    warps = vectoriseAs(abi::Form::Resumable, unit, flow, shapes);
  }
  promoteFromLoads(*warps);
  warps->takeName(&kernel);
  std::exchange(unit.kernel, warps)->eraseFromParent();
}

} // namespace softwarp::passes
