// StepTogether: has a block's warps take each trip of a grid-stride loop in turn.
//   before:  for w { for (i = first(w); i < n; i += gridSize) body(i); }
//   after:   while (any is left) for w { body(i[w]); i[w] += gridSize; }
// Left alone, a warp would take 128 bytes from each of many distant pages, which mostly compete for
// the same places in the cache, before its neighbour came for the next 128. This pass marks the
// loops, and SplitAtBarriers does the rest.
#include "ir/Ops.h"
#include "passes/analysis/Reach.h"
#include "passes/warp/SplitAtBarriers.h"
#include "passes/warp/tuning/Tuning.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

bool growsWithGrid(const Value *step, unsigned depth = 0) {
  if (ir::opOf(*step) == ir::Op::Special)
    return ir::kindArgument<ir::Special>(*cast<CallInst>(step), 0) == ir::Special::GridDimX;
  return depth < 6 && isa<BinaryOperator, CastInst>(step) &&
         any_of(
             cast<User>(step)->operand_values(),
             [&](const Value *part) { return growsWithGrid(part, depth + 1); });
}

bool stridesOverGrid(const Loop &loop) {
  return any_of(loop.getHeader()->phis(), [&](const PHINode &phi) {
    const auto *next = dyn_cast<AddOperator>(phi.getIncomingValueForBlock(loop.getLoopLatch()));
    return next && is_contained(next->operand_values(), &phi) && growsWithGrid(next);
  });
}

} // namespace

void stepTogether(Unit &unit) {
  if (unit.warps() == 1)
    return;
  unit.stock.run(*unit.kernel, "loop-simplify");
  const DominatorTree dominators(*unit.kernel);
  const LoopInfo loops(dominators);
  for (const Loop *loop : loops)
    if (stridesOverGrid(*loop) && none_of(loop->blocks(), [](const BasicBlock *block) {
          return any_of(*block, synchronises);
        }))
      IRBuilder<>(&*loop->getHeader()->getFirstInsertionPt()).CreateIntrinsic(stepMarker, {}, {});
}

} // namespace softwarp::passes
