// SpecialiseStrides: makes a copy of some code for each small power of two that an index uses.
//   before:  partner = t ^ stride;  ... keys[partner] ...
//   after:   switch (stride) { case 1: ... keys[t ^ 1] ...; case 2: ...; default: as before }
// Sorting networks, transforms and trees double a stride in each round. Within a warp such an index
// is a fixed pattern for each stride below 32, and so a shuffle, and is contiguous for the others.
#include "ir/Ops.h"
#include "passes/analysis/Addresses.h"
#include "passes/analysis/Reach.h"
#include "passes/warp/LaneShapes.h"
#include "passes/warp/tuning/Tuning.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace softwarp::passes {
namespace {

/// In instructions, for one copy, and the most places in a kernel that are copied.
constexpr unsigned maxRegionSize = 200, maxRegions = 3;

bool reachesAddress(Instruction &index, unsigned depth = 0) {
  return depth < 8 && any_of(
                          index.uses(),
                          [&](Use &use) {
                            auto *user = cast<Instruction>(use.getUser());
                            return addressUse(*user) == &use ||
                                   (isa<BinaryOperator, CastInst, GetElementPtrInst>(user) &&
                                    reachesAddress(*user, depth + 1));
                          });
}

/// `lanes & (stride - 1)` or `lanes ^ stride`, where a loop changes the stride.
struct Choice {
  Instruction *index;
  unsigned operand; ///< The one that the warp shares.
};

std::optional<Choice> choiceOf(Instruction &instruction, const LaneShapes &shapes,
                               const Loop &loop) {
  if (!instruction.getType()->isIntegerTy(32) ||
      (instruction.getOpcode() != Instruction::And && instruction.getOpcode() != Instruction::Xor))
    return std::nullopt;
  for (const unsigned side : {0, 1}) {
    Value *shared = instruction.getOperand(side);
    const Shape lanes = shapes[instruction.getOperand(!side)];
    const bool isStride =
        instruction.getOpcode() == Instruction::Xor ||
        match(shared, m_CombineOr(m_Add(m_Value(), m_AllOnes()), m_Not(m_Value())));
    if (isStride && !loop.isLoopInvariant(shared) && shapes[shared].isUniform() &&
        (lanes.isDisjoint() || lanes.isConstant()) && lanes.runWithStride(1) == warpSize &&
        reachesAddress(instruction))
      return Choice{&instruction, side};
  }
  return std::nullopt;
}

/// The blocks that follow `first` alone, up to where the loop goes round or lanes wait.
SetVector<BasicBlock *> regionFrom(BasicBlock *first, const Loop &loop, const LoopInfo &loops) {
  SetVector<BasicBlock *> region;
  region.insert(first);
  unsigned size = first->size();
  for (size_t i = 0; i < region.size(); ++i)
    for (BasicBlock *next : successors(region[i]))
      if (loops.getLoopFor(next) == &loop && next != loop.getHeader() &&
          next != loop.getLoopLatch() && none_of(*next, synchronises) &&
          all_of(predecessors(next), [&](BasicBlock *before) { return region.contains(before); }) &&
          region.insert(next))
        size += next->size();
  return size <= maxRegionSize ? region : SetVector<BasicBlock *>();
}

/// Sends through memory whatever leaves the region, so that a copy of it needs no phis.
void isolate(const SetVector<BasicBlock *> &region) {
  for (BasicBlock *block : region)
    for (BasicBlock *next : SmallVector<BasicBlock *>(successors(block)))
      while (!region.contains(next) && isa<PHINode>(next->front()))
        DemotePHIToStack(cast<PHINode>(&next->front()));
  SmallVector<Instruction *> escaping;
  for (BasicBlock *block : region)
    for (Instruction &instruction : *block)
      if (any_of(instruction.users(), [&](User *user) {
            return !region.contains(cast<Instruction>(user)->getParent());
          }))
        escaping.push_back(&instruction);
  for (Instruction *value : escaping)
    DemoteRegToStack(*value);
}

/// A copy of the region, in which `shared` is `known`.
BasicBlock *copyRegion(const SetVector<BasicBlock *> &region, Value *shared, Value *known) {
  ValueToValueMapTy copies;
  copies[shared] = known;
  Value *stride;
  if (isa<Constant>(known) && match(shared, m_Add(m_Value(stride), m_AllOnes())))
    copies[stride] =
        ConstantExpr::getAdd(cast<Constant>(known), ConstantInt::get(known->getType(), 1));
  SmallVector<BasicBlock *> blocks;
  for (BasicBlock *block : region) {
    blocks.push_back(CloneBasicBlock(block, copies, "", block->getParent()));
    copies[block] = blocks.back();
  }
  remapInstructionsInBlocks(blocks, copies);
  return blocks.front();
}

void specialise(const Choice &choice, const SetVector<BasicBlock *> &region) {
  isolate(region);
  Value *shared = choice.index->getOperand(choice.operand);
  const bool isMask = choice.index->getOpcode() == Instruction::And;
  BasicBlock *head = region.front()->getSinglePredecessor();
  head->getTerminator()->eraseFromParent();
  IRBuilder<> builder(head);
  // A larger stride leaves a lane's low bits alone, and written so the shapes can see that.
  Value *large = isMask ? builder.CreateOr(shared, warpSize - 1)
                        : builder.CreateAnd(shared, -uint64_t(warpSize));
  BasicBlock *other = BasicBlock::Create(head->getContext(), "", head->getParent());
  SwitchInst *small = builder.CreateSwitch(shared, other);
  for (unsigned stride = 1; stride < warpSize; stride *= 2) {
    ConstantInt *known = builder.getInt32(stride - isMask);
    small->addCase(known, copyRegion(region, shared, known));
  }
  builder.SetInsertPoint(other);
  builder.CreateCondBr(builder.CreateICmpEQ(large, shared), copyRegion(region, shared, large),
                       region.front());
}

/// False if there was nothing more to do.
bool specialiseNext(Unit &unit, SmallPtrSetImpl<const Value *> &done) {
  normaliseForShapes(unit);
  Linearization flow(*unit.kernel);
  const LaneShapes shapes(*unit.kernel, unit.shape.block, flow);
  LoopInfo loops(flow.dominators);
  for (Instruction *instruction : collect<Instruction>(*unit.kernel)) {
    Loop *loop = loops.getLoopFor(instruction->getParent());
    const std::optional<Choice> choice =
        loop ? choiceOf(*instruction, shapes, *loop) : std::nullopt;
    if (!choice || !done.insert(instruction->getOperand(choice->operand)).second)
      continue;
    BasicBlock *first = instruction->getParent()->splitBasicBlock(instruction);
    loop->addBasicBlockToLoop(first, loops);
    if (auto end = find_if(*first, synchronises);
        end != first->end() || first == loop->getLoopLatch())
      loop->addBasicBlockToLoop(
          first->splitBasicBlock(end != first->end() ? &*end : first->getTerminator()), loops);
    if (const SetVector<BasicBlock *> region = regionFrom(first, *loop, loops); !region.empty())
      specialise(*choice, region);
    unit.stock.run(*unit.kernel, "mem2reg,instsimplify,adce");
    return true;
  }
  return false;
}

} // namespace

void specialiseStrides(Unit &unit) {
  auto mayChoose = [](const Instruction *instruction) {
    return instruction->isBitwiseLogicOp() && instruction->getType()->isIntegerTy(32) &&
           !isa<Constant>(instruction->getOperand(1));
  };
  if (none_of(collect<Instruction>(*unit.kernel), mayChoose))
    return;
  SmallPtrSet<const Value *, maxRegions> done;
  while (done.size() < maxRegions && specialiseNext(unit, done)) {
  }
}

} // namespace softwarp::passes
