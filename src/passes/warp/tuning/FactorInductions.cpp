// FactorInductions: takes the start out of an address that a loop steps.
//   before:  %p = phi [%start, %p + %step]
//   after:   %p = %start + phi [0, %n + %step]
// Only the start differs by lane, so the loop then carries one scalar instead of 32 pointers. Code
// that NVIDIA's compiler has optimised is full of such loops.
// Needs:  flat addresses.
#include "passes/warp/tuning/Tuning.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

void factor(PHINode &phi, const Loop &loop) {
  BasicBlock *preheader = loop.getLoopPreheader(), *latch = loop.getLoopLatch();
  Value *start = phi.getIncomingValueForBlock(preheader);
  auto *next = dyn_cast<Instruction>(phi.getIncomingValueForBlock(latch));
  if (isa<Constant>(start) || !isa_and_present<AddOperator, GetElementPtrInst>(next) ||
      !is_contained(next->operand_values(), &phi))
    return;
  Value *step = next->getOperand(next->getOperand(0) == &phi);
  if (!step->getType()->isIntegerTy(64) || !loop.isLoopInvariant(step))
    return;

  IRBuilder<> builder(&phi);
  PHINode *moved = builder.CreatePHI(step->getType(), 2);
  moved->addIncoming(builder.getInt64(0), preheader);
  builder.SetInsertPoint(latch->getTerminator());
  moved->addIncoming(builder.CreateAdd(moved, step), latch);
  builder.SetInsertPoint(loop.getHeader()->getFirstInsertionPt());
  replaceAndErase(phi, phi.getType()->isPointerTy() ? builder.CreatePtrAdd(start, moved)
                                                    : builder.CreateAdd(start, moved));
}

} // namespace

void factorInductions(Unit &unit) {
  unit.stock.run(*unit.kernel, "loop-simplify");
  const DominatorTree dominators(*unit.kernel);
  const LoopInfo loops(dominators);
  for (const Loop *loop : loops.getLoopsInPreorder())
    for (PHINode &phi : make_early_inc_range(loop->getHeader()->phis()))
      factor(phi, *loop);
}

} // namespace softwarp::passes
