// SeparateEdges: gives the warps that pass a kernel's first test whole a copy of their own.
//   before:  if (x < width) body;
//   after:   if (all(x < width)) body; else if (x < width) body;
// That is nearly all warps. In their copy the mask is a constant, so its accesses test nothing and
// are one stretch of code with the arithmetic around them.
#include "ir/Ops.h"
#include "passes/analysis/Reach.h"
#include "passes/lower/Context.h"
#include "passes/warp/LaneShapes.h"
#include "passes/warp/tuning/Tuning.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

/// The copy doubles the time to compile, and pays where accesses are much of the work.
bool isWorthCopying(const Function &kernel) {
  constexpr unsigned longest = 300;
  return kernel.getInstructionCount() <= longest &&
         none_of(instructions(kernel), [](const Instruction &instruction) {
           return synchronises(instruction) || needsLockstep(instruction) ||
                  ir::opOf(instruction) == ir::Op::Observe;
         });
}

} // namespace

void separateEdges(Unit &unit) {
  Function &kernel = *unit.kernel;
  BasicBlock &entry = kernel.getEntryBlock();
  auto *test = dyn_cast<BranchInst>(entry.getTerminator());
  if (!test || !test->isConditional() || unit.threads() % warpSize || !isWorthCopying(kernel))
    return;
  const unsigned passing = isa<ReturnInst>(test->getSuccessor(0)->front());
  if (!isa<ReturnInst>(test->getSuccessor(!passing)->front()) ||
      !test->getSuccessor(passing)->getSinglePredecessor())
    return;

  ValueToValueMapTy copies;
  SmallVector<BasicBlock *> blocks(make_pointer_range(drop_begin(kernel)));
  for (BasicBlock *&block : blocks) {
    BasicBlock *copy = CloneBasicBlock(block, copies, "", &kernel);
    copies[std::exchange(block, copy)] = copy;
  }
  remapInstructionsInBlocks(blocks, copies);
  BasicBlock *edges = entry.splitBasicBlock(test);
  entry.getTerminator()->eraseFromParent();
  IRBuilder<> builder(&entry);
  builder.SetCurrentDebugLocation(test->getDebugLoc());
  Value *passed = ir::createOp(
      builder, ir::Op::Ballot,
      {builder.getInt32(~0U), builder.CreateZExt(test->getCondition(), builder.getInt32Ty())});
  builder.CreateCondBr(builder.CreateICmpEQ(passed, builder.getInt32(passing ? 0 : ~0U)),
                       cast<BasicBlock>(copies[test->getSuccessor(passing)]), edges,
                       likely(builder));
}

} // namespace softwarp::passes
