// SweepRows: runs neighbouring blocks together, a warp at a time.
//   before:  for block { for w { body(block, w); } }
//   after:   for w { for block { body(block, w); } }
// A 16 by 16 block takes a cache line or less from each of sixteen rows, which is too many streams
// for a CPU's prefetcher and, at a pitch of 4096, for its cache. A warp's own two rows are not.
// Other short kernels keep their order, and only save the cost of starting each block.
#include "passes/warp/tuning/SweepRows.h"

#include "passes/analysis/Reach.h"
#include "passes/lower/Context.h"
#include "passes/warp/LikelyStride.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace softwarp::passes {

Sweep chooseSweep(const Unit &unit, const Linearization &flow, const LaneShapes &shapes) {
  auto isSelfContained = [](Instruction &instruction) {
    const std::optional<ir::Op> op = ir::opOf(instruction);
    if (op == ir::Op::Special) // those of clusters also follow the block's index
      return ir::kindArgument<ir::Special>(cast<CallInst>(instruction), 0) <= ir::Special::Warp;
    return op ? ir::classOf(*op) < ir::OpClass::Effect
              : !isa<CallInst>(instruction) || isa<IntrinsicInst>(instruction);
  };
  if (!flow.loops.empty() || !all_of(instructions(*unit.kernel), isSelfContained))
    return Sweep::None;

  // In a transposition a block's warps share their cache lines.
  auto keepsToItsRow = [&](Instruction &instruction) {
    constexpr int64_t widestElement = 16;
    const Value *address = getLoadStorePointerOperand(&instruction);
    return !needsLockstep(instruction) && !ir::isOfClass(instruction, ir::OpClass::BlockSync) &&
           (!address ||
            std::abs(likelyStride(address, shapes).value_or(INT64_MAX)) <= widestElement);
  };
  return unit.shape.block.x <= warpSize && all_of(instructions(*unit.kernel), keepsToItsRow)
             ? Sweep::EachWarp
             : Sweep::EachBlock;
}

void sweepRows(Unit &unit, Function &function) {
  unit.facts.sweepsRows = true;
  const SmallVector<ReturnInst *> returns = collect<ReturnInst>(function);
  const SmallVector<CallInst *> calls = collect<CallInst>(function);
  BasicBlock *body = &function.getEntryBlock(),
             *entry = BasicBlock::Create(function.getContext(), "", &function, body),
             *latch = BasicBlock::Create(function.getContext(), "", &function),
             *exit = BasicBlock::Create(function.getContext(), "", &function);
  for (AllocaInst *temporary : collect<AllocaInst>(function))
    temporary->moveBefore(*entry, entry->end());
  IRBuilder<> builder(entry);
  Value *count = loadStrand(builder, builder.getInt32Ty(), offsetof(abi::StrandContext, blocks));
  Value *first = loadBlock(builder, builder.getInt32Ty(), offsetof(abi::BlockContext, index));
  Value *record = strandField(builder, offsetof(abi::StrandContext, blocksPassed));
  builder.CreateBr(body);

  builder.SetInsertPoint(&body->front());
  PHINode *passed = builder.CreatePHI(builder.getInt32Ty(), 2);
  builder.CreateStore(passed, record, /*isVolatile=*/true);
  Value *index = builder.CreateAdd(first, passed, "", true, true);
  for (CallInst *call : calls)
    if (ir::opOf(*call) == ir::Op::Special &&
        ir::kindArgument<ir::Special>(*call, 0) == ir::Special::BlockX)
      replaceAndErase(*call, index);
  for (ReturnInst *leave : returns) {
    BranchInst::Create(latch, leave->getIterator());
    leave->eraseFromParent();
  }

  builder.SetInsertPoint(latch);
  Value *next = builder.CreateAdd(passed, builder.getInt32(1), "", true, true);
  builder.CreateCondBr(builder.CreateICmpULT(next, count), body, exit);
  passed->addIncoming(builder.getInt32(0), entry);
  passed->addIncoming(next, latch);
  ReturnInst::Create(function.getContext(), exit);
}

} // namespace softwarp::passes
