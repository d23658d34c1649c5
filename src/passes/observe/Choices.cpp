#include "passes/observe/Choices.h"

#include "ir/Ops.h"
#include "passes/analysis/Reach.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

/// Of the blocks or the addresses in one choice.
constexpr unsigned maxParts = 64;

bool hasEffect(const Instruction &instruction) {
  return ir::opOf(instruction) != ir::Op::Observe && !isAssumeLikeIntrinsic(&instruction) &&
         (instruction.mayWriteToMemory() || !instruction.willReturn() || synchronises(instruction));
}

bool onlyComputes(BasicBlock &start, const BasicBlock *join, const LoopInfo &loops) {
  SmallSetVector<BasicBlock *, 8> between;
  between.insert(&start);
  for (unsigned i = 0; i < between.size(); ++i)
    for (BasicBlock *next : successors(between[i]))
      if (next != join &&
          (loops.isLoopHeader(next) ||
           (between.insert(next) && (between.size() > maxParts || any_of(*next, hasEffect)))))
        return false;
  return true;
}

} // namespace

DenseMap<const BranchInst *, BasicBlock *> findChoices(Function &function) {
  const PostDominatorTree joins(function);
  const LoopInfo loops{DominatorTree(function)};
  DenseMap<const BranchInst *, BasicBlock *> choices;
  for (BasicBlock &block : function) {
    const auto *branch = dyn_cast<BranchInst>(block.getTerminator());
    BasicBlock *join =
        branch && branch->isConditional() ? joins[&block]->getIDom()->getBlock() : nullptr;
    if (join && !loops.isLoopHeader(join) && onlyComputes(block, join, loops))
      choices[branch] = join;
  }
  return choices;
}

bool choosesLocal(const Value *address) {
  SmallSetVector<const Value *, 8> parts;
  parts.insert(address->stripInBoundsConstantOffsets());
  for (unsigned i = 0; i < parts.size(); ++i) {
    const Value *part = parts[i];
    if (isa<AllocaInst>(part))
      continue;
    if (!isa<PHINode, SelectInst>(part) || parts.size() > maxParts)
      return false;
    for (const Value *way : drop_begin(cast<User>(part)->operand_values(), isa<SelectInst>(part)))
      parts.insert(way->stripInBoundsConstantOffsets());
  }
  return true;
}

} // namespace softwarp::passes
