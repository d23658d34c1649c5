// SplitAtBarriers: ends the loop over warps at each barrier that the whole block reaches.
//   before:  a(w); for (i...) { barrier(); b(w, i); }
//   after:   for w { a(w); }  for (i...) { for w { b(w, i); } }
// A region is what a warp can run from one barrier without passing another. Each is copied into a
// loop of its own, and says which region is next. A value that crosses a barrier is kept once if it
// is the same for the whole block, is computed again if it is cheap arithmetic on such values and
// the warp's index, and otherwise has a slot for each warp. A warp that returns sits out the rest.
// A step also starts a region, for just the warps that wait there, which runs before any barrier's.
#include "passes/warp/SplitAtBarriers.h"

#include "ir/Ops.h"
#include "passes/analysis/Linearization.h"
#include "passes/lower/NativeCalls.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

bool isBarrier(const Instruction &instruction) {
  return ir::isOfClass(instruction, ir::OpClass::BlockSync);
}

bool endsInBarrier(const BasicBlock *block) {
  const Instruction *last = lastOperation(block);
  return last && isBarrier(*last);
}

bool endsRegion(const BasicBlock *block) {
  const Instruction *last = lastOperation(block);
  return last && (isBarrier(*last) || isStep(*last));
}

/// Which values differ between the warps of a block, and whether their barriers can.
class WarpVariation {
public:
  explicit WarpVariation(Function &function) : flow(function), varying{function.getArg(1)} {
    auto diverges = [&](const BasicBlock *block) {
      return any_of(block->getTerminator()->operand_values(), std::cref(*this));
    };
    for (bool changed = true; changed; changed |= flow.update(diverges)) {
      changed = false;
      for (const Linearization::Node &node : flow.nodes())
        for (const Instruction &instruction : *node.block)
          if (!varying.contains(&instruction) && varies(instruction))
            changed = varying.insert(&instruction).second;
    }
    const DenseSet<const BasicBlock *> beforeBarrier = blocksReaching(function, endsInBarrier);
    auto reachesBarrier = [&](const BasicBlock *block) { return beforeBarrier.contains(block); };
    for (const Linearization::Node &node : flow.nodes()) {
      if (!node.nextTrip && endsInBarrier(node.block))
        barriersAgree &= none_of(node.pending, [&](unsigned other) {
          return reachesBarrier(flow.nodes()[other].block);
        });
      // A branch that warps take as one still parts them from those that are elsewhere.
      someReturnEarly |= (node.diverges || !node.pending.empty()) &&
                         any_of(successors(node.block), reachesBarrier) &&
                         !all_of(successors(node.block), reachesBarrier);
    }
  }

  bool operator()(const Value *value) const { return varying.contains(value); }
  void copy(const Value *from, const Value *to) {
    if (varying.contains(from))
      varying.insert(to);
  }

  bool barriersAgree = true, someReturnEarly = false;

private:
  bool varies(const Instruction &instruction) const {
    if (isBarrier(instruction))
      return false;
    if (isa<PHINode>(instruction) && flow[instruction.getParent()].isJoin)
      return true;
    // All warps that read one address between two barriers get one value, or the program has a
    // race. The stack's temporaries are the exception, as each warp fills them anew.
    const bool isPlainRead =
        isa<LoadInst>(instruction) && !instruction.isVolatile() && !instruction.isAtomic();
    return isa<AllocaInst>(instruction) || (instruction.mayReadOrWriteMemory() && !isPlainRead) ||
           any_of(instruction.operand_values(), std::cref(*this));
  }

  Linearization flow;
  DenseSet<const Value *> varying;
};

/// The block at whose end, or in which, the value is needed.
BasicBlock *blockOf(const Use &use) {
  auto *user = cast<Instruction>(use.getUser());
  auto *phi = dyn_cast<PHINode>(user);
  return phi ? phi->getIncomingBlock(use) : user->getParent();
}

Instruction *placeBefore(const Use &use) {
  return isa<PHINode>(use.getUser()) ? blockOf(use)->getTerminator()
                                     : cast<Instruction>(use.getUser());
}

void replaceUse(Use &use, Value *replacement) {
  if (auto *phi = dyn_cast<PHINode>(use.getUser()))
    phi->setIncomingValueForBlock(phi->getIncomingBlock(use), replacement);
  else
    use = replacement;
}

SmallVector<Use *> usesElsewhere(Instruction &value) {
  return SmallVector<Use *>(make_filter_range(make_pointer_range(value.uses()), [&](Use *use) {
    return blockOf(*use) != value.getParent();
  }));
}

class Splitter {
public:
  Splitter(const Unit &unit, Function &function, WarpVariation &variation)
      : warps(unit.warps()), function(function), variation(variation),
        builder(function.getContext()), original(make_pointer_range(function)) {
    regions[original.front()];
    for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function))
      if (endsRegion(block))
        regions[block->getSingleSuccessor()] = {block, !endsInBarrier(block)};
  }

  void run() {
    BasicBlock *entry = BasicBlock::Create(function.getContext(), "", &function, original.front());
    for (AllocaInst *temporary : collect<AllocaInst>(function))
      temporary->moveBefore(*entry, entry->end());
    builder.SetInsertPoint(entry);
    liveWarps = newVariable(builder.getInt32(~0U));
    votes = newVariable(builder.getInt32(0));
    lastVotes = newVariable(builder.getInt32(0));
    nextRegion = newVariable(builder.getInt32(0));
    for (auto [index, region] : enumerate(make_second_range(regions))) {
      region.entry = newBlock();
      region.number = builder.getInt32(index);
      region.waiting = region.followsStep ? newVariable(builder.getInt32(0)) : nullptr;
    }
    builder.CreateBr(regions.front().second.entry);
    finish = newBlock();
    ReturnInst::Create(function.getContext(), finish);

    for (CallInst *call : collect<CallInst>(function))
      if (ir::opOf(*call) == ir::Op::BarrierCount) {
        builder.SetInsertPoint(call->getParent()->getSingleSuccessor()->getFirstNonPHI());
        call->replaceAllUsesWith(read(lastVotes));
      }
    for (auto &[value, starts] : findCrossing())
      if (isCheap(value, 0))
        recomputeAtUses(*value);
    for (auto &[value, starts] : findCrossing())
      carry(*value, starts);
    for (auto &[start, region] : regions)
      emitRegion(start, region);
    removeUnreachableBlocks(function);
  }

private:
  /// A value that crosses a barrier. Code reads it from `current`, which a region fills from
  /// `kept`.
  struct Carried {
    BasicBlock *definedIn;
    AllocaInst *current, *kept;
    bool perWarp;
  };

  struct Region {
    BasicBlock *before = nullptr; ///< Null for the first.
    bool followsStep = false;
    BasicBlock *entry;
    ConstantInt *number;
    SmallVector<Carried> liveIn;
    AllocaInst *waiting; ///< The warps that are at its step.
  };

  /// Values, with the regions at whose start they are live.
  using Crossing = MapVector<Instruction *, SmallVector<BasicBlock *>>;

  Crossing findCrossing() const {
    Crossing crossing;
    if (regions.size() == 1)
      return crossing;
    for (Instruction *value : collect<Instruction>(function)) {
      if (isa<AllocaInst>(value))
        continue;
      SmallPtrSet<BasicBlock *, 16> seen{value->getParent()};
      SmallVector<BasicBlock *> pending(map_range(value->uses(), blockOf));
      while (!pending.empty()) {
        BasicBlock *block = pending.pop_back_val();
        if (!seen.insert(block).second)
          continue;
        if (regions.contains(block))
          crossing[value].push_back(block);
        append_range(pending, predecessors(block));
      }
    }
    return crossing;
  }

  bool isCheap(const Value *value, unsigned depth) const {
    const auto *instruction = dyn_cast<Instruction>(value);
    if (!instruction || !variation(value))
      return depth > 0;
    return depth < 8 && !isa<PHINode, FreezeInst, AllocaInst>(value) &&
           !instruction->mayReadOrWriteMemory() && isSafeToSpeculativelyExecute(instruction) &&
           !value->getType()->isFPOrFPVectorTy() &&
           all_of(
               instruction->operand_values(),
               [&](const Value *operand) {
                 return isCheap(operand, depth + (value->getType()->isVectorTy() ? 2 : 1));
               });
  }

  Value *recompute(Value *value, Instruction *before) {
    auto *instruction = dyn_cast<Instruction>(value);
    if (!instruction || !variation(value))
      return value;
    Instruction *copy = instruction->clone();
    variation.copy(value, copy);
    for (Use &operand : copy->operands())
      operand = recompute(operand, before);
    copy->insertBefore(before);
    return copy;
  }

  void recomputeAtUses(Instruction &value) {
    SmallDenseMap<BasicBlock *, Value *> copies;
    for (Use *use : usesElsewhere(value)) {
      Value *&copy = copies[blockOf(*use)];
      if (!copy)
        copy = recompute(&value, blockOf(*use)->getFirstNonPHI());
      *use = copy;
    }
  }

  BasicBlock *newBlock() { return BasicBlock::Create(function.getContext(), "", &function); }
  Value *read(AllocaInst *variable) {
    return builder.CreateLoad(variable->getAllocatedType(), variable);
  }

  AllocaInst *newVariable(Value *initial) {
    AllocaInst *variable = createTemporary(builder, initial->getType());
    builder.CreateStore(initial, variable);
    return variable;
  }

  Value *slot(const Carried &carried, Value *warp) {
    return builder.CreateInBoundsGEP(carried.current->getAllocatedType(), carried.kept,
                                     builder.CreateZExt(warp, builder.getInt64Ty()));
  }

  void carry(Instruction &value, ArrayRef<BasicBlock *> starts) {
    Type *type = value.getType();
    const bool perWarp = variation(&value);
    const Carried carried{value.getParent(), createTemporary(builder, type),
                          createTemporary(builder, perWarp ? ArrayType::get(type, warps) : type),
                          perWarp};
    for (Use *use : usesElsewhere(value))
      if (builder.SetInsertPoint(placeBefore(*use)); use->get() == &value)
        replaceUse(*use, read(carried.current));
    builder.SetInsertPoint(*value.getInsertionPointAfterDef());
    builder.CreateAlignedStore(&value, carried.current, carried.current->getAlign());
    if (perWarp)
      builder.CreateAlignedStore(&value, slot(carried, function.getArg(1)),
                                 carried.current->getAlign());
    for (BasicBlock *start : starts)
      regions[start].liveIn.push_back(carried);
  }

  static SetVector<BasicBlock *> blocksFrom(BasicBlock *start) {
    SetVector<BasicBlock *> blocks;
    blocks.insert(start);
    for (size_t i = 0; i < blocks.size(); ++i)
      if (!endsRegion(blocks[i]))
        blocks.insert(succ_begin(blocks[i]), succ_end(blocks[i]));
    return blocks;
  }

  BasicBlock *cloneBlocks(const SetVector<BasicBlock *> &blocks, ValueToValueMapTy &copies) {
    SmallVector<BasicBlock *> clones;
    for (BasicBlock *block : blocks) {
      clones.push_back(CloneBasicBlock(block, copies, "", &function));
      copies[block] = clones.back();
      for (PHINode &phi : clones.back()->phis())
        phi.removeIncomingValueIf(
            [&](unsigned i) { return !blocks.contains(phi.getIncomingBlock(i)); }, false);
    }
    remapInstructionsInBlocks(clones, copies);
    return clones.front();
  }

  void emitRegion(BasicBlock *start, const Region &region) {
    builder.SetInsertPoint(region.entry);
    // Read once, before the first warp overwrites them with the values for the next region.
    Value *waiting = nullptr;
    if (region.followsStep) {
      waiting = read(region.waiting);
      builder.CreateStore(builder.getInt32(0), region.waiting);
    } else {
      builder.CreateStore(read(votes), lastVotes);
      builder.CreateStore(builder.getInt32(0), votes);
      builder.CreateStore(builder.getInt32(0), nextRegion);
    }
    SmallVector<Value *> once;
    for (const Carried &carried : region.liveIn)
      once.push_back(carried.perWarp ? nullptr : read(carried.kept));
    BasicBlock *head = newBlock(), *prologue = newBlock(), *tail = newBlock(), *done = newBlock();
    builder.CreateBr(head);

    builder.SetInsertPoint(head);
    PHINode *warp = builder.CreatePHI(builder.getInt32Ty(), 2);
    warp->addIncoming(builder.getInt32(0), region.entry);
    Value *bit = builder.CreateShl(builder.getInt32(1), warp);
    if (!waiting && variation.someReturnEarly && start != original.front())
      waiting = read(liveWarps);
    builder.CreateCondBr(waiting ? builder.CreateIsNotNull(builder.CreateAnd(waiting, bit))
                                 : builder.getTrue(),
                         prologue, tail);
    builder.SetInsertPoint(tail);
    Value *next = builder.CreateAdd(warp, builder.getInt32(1), "", true, true);
    warp->addIncoming(next, tail);
    builder.CreateCondBr(warps == 1 ? builder.getFalse()
                                    : builder.CreateICmpULT(next, builder.getInt32(warps)),
                         head, done);

    builder.SetInsertPoint(prologue);
    for (auto [carried, value] : zip_equal(region.liveIn, once))
      builder.CreateAlignedStore(
          value ? value
                : builder.CreateAlignedLoad(carried.current->getAllocatedType(),
                                            slot(carried, warp), carried.current->getAlign()),
          carried.current, carried.current->getAlign());
    const SetVector<BasicBlock *> blocks = blocksFrom(start);
    ValueToValueMapTy copies;
    // The identity tells LLVM the index's range, which it would not find without more passes.
    copies[function.getArg(1)] = builder.CreateAnd(warp, PowerOf2Ceil(warps) - 1);
    builder.CreateBr(cloneBlocks(blocks, copies));

    builder.SetInsertPoint(done);
    chooseNext(region, blocks);
    for (BasicBlock *block : blocks)
      if (endsRegion(block) || isa<ReturnInst>(block->getTerminator()))
        leaveRegion(*block, *cast<BasicBlock>(copies[block]), blocks, bit, tail);
  }

  /// The earliest step where warps wait, or else the barrier's region. After a step, those may be
  /// where an earlier region has left other warps.
  void chooseNext(const Region &from, const SetVector<BasicBlock *> &blocks) {
    auto mayFollow = [&](const Region &next) {
      return next.before && (from.followsStep || blocks.contains(next.before));
    };
    for (const Region &region : make_second_range(regions))
      if (region.followsStep && mayFollow(region)) {
        BasicBlock *otherwise = newBlock();
        builder.CreateCondBr(builder.CreateIsNotNull(read(region.waiting)), region.entry,
                             otherwise);
        builder.SetInsertPoint(otherwise);
      }
    SwitchInst *choice = builder.CreateSwitch(read(nextRegion), finish);
    for (const Region &region : make_second_range(regions))
      if (!region.followsStep && mayFollow(region))
        choice->addCase(region.number, region.entry);
  }

  void leaveRegion(BasicBlock &block, BasicBlock &copy, const SetVector<BasicBlock *> &blocks,
                   Value *bit, BasicBlock *tail) {
    copy.getTerminator()->eraseFromParent();
    builder.SetInsertPoint(&copy);
    if (!endsRegion(&block)) {
      builder.CreateStore(builder.CreateAnd(read(liveWarps), builder.CreateNot(bit)), liveWarps);
      builder.CreateBr(tail);
      return;
    }
    auto *barrier = cast<CallInst>(&copy.back());
    if (ir::opOf(*barrier) == ir::Op::BarrierCount)
      builder.CreateStore(builder.CreateAdd(read(votes), barrier->getArgOperand(2)), votes);
    barrier->eraseFromParent();
    const Region &next = regions[block.getSingleSuccessor()];
    for (const Carried &carried : next.liveIn)
      if (!carried.perWarp && blocks.contains(carried.definedIn))
        builder.CreateAlignedStore(read(carried.current), carried.kept, carried.kept->getAlign());
    if (next.followsStep)
      builder.CreateStore(builder.CreateOr(read(next.waiting), bit), next.waiting);
    else
      builder.CreateStore(next.number, nextRegion);
    builder.CreateBr(tail);
  }

  const unsigned warps;
  Function &function;
  WarpVariation &variation;
  IRBuilder<> builder;
  const SmallVector<BasicBlock *> original;
  MapVector<BasicBlock *, Region> regions;
  AllocaInst *liveWarps, *votes, *lastVotes, *nextRegion;
  BasicBlock *finish;
};

} // namespace

const Instruction *lastOperation(const BasicBlock *block) {
  return block->getTerminator()->getPrevNode();
}

void endBlocksAt(Function &function, bool (*matches)(const Instruction &)) {
  const SmallVector<Instruction *> all = collect<Instruction>(function);
  for (Instruction *instruction : reverse(all)) // from the end, as a split moves what follows
    if (matches(*instruction))
      instruction->getParent()->splitBasicBlock(instruction->getNextNode());
}

bool splitAtBarriers(Unit &unit, Function &function) {
  endBlocksAt(function, isBarrier);
  endBlocksAt(function, isStep);
  unit.stock.run(function, "loop-simplify,lcssa");
  WarpVariation variation(function);
  if (!variation.barriersAgree)
    return false;
  Splitter(unit, function, variation).run();
  return true;
}

} // namespace softwarp::passes
