// OrderByLanes: computes a crowded block's arithmetic for one register's lanes at a time.
//   before:  a = x * y;  b = x + y;  c = a - b                     each on 32 lanes
//   after:   a0 = ...;  b0 = ...;  c0 = ...;  a1 = ...;  ...       each on 8
// With AVX2 a warp's value fills four of sixteen registers, so a few of them are enough to spill
// nearly everything. Each value is also computed just before its first use. Other blocks are left
// alone, as there the four registers' work is what hides an instruction's latency.
#include "passes/warp/tuning/Tuning.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

/// The CPU runs chains of this many cycles side by side, though they come one after the other.
constexpr unsigned longestOverlapped = 80;

bool spansWarp(const Value *value) {
  const auto *type = dyn_cast<FixedVectorType>(value->getType());
  return type && type->getNumElements() == abi::warpSize;
}

/// Narrower elements already share a register.
bool isWide(const Value *value) {
  return spansWarp(value) && value->getType()->getScalarSizeInBits() >= 32;
}

bool isLanewise(const Instruction &instruction) {
  const auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction);
  auto fits = [](const Value *value) {
    return isWide(value) || (spansWarp(value) && value->getType()->isIntOrIntVectorTy(1));
  };
  if (intrinsic)
    return isTriviallyVectorizable(intrinsic->getIntrinsicID()) && fits(intrinsic) &&
           all_of(intrinsic->args(), fits);
  return isa<BinaryOperator, UnaryOperator, CmpInst, SelectInst, CastInst, FreezeInst>(
             instruction) &&
         fits(&instruction) && all_of(instruction.operand_values(), fits);
}

/// The most bits that the block's own vectors hold at once.
uint64_t pressureIn(const BasicBlock &block) {
  DenseSet<const Value *> live;
  uint64_t bits = 0, most = 0;
  auto sizeOf = [](const Value *value) { return value->getType()->getPrimitiveSizeInBits(); };
  for (const Instruction &instruction : reverse(block)) {
    if (live.erase(&instruction))
      bits -= sizeOf(&instruction);
    if (isLanewise(instruction))
      for (const Value *operand : instruction.operand_values())
        if (isa<Instruction>(operand) && live.insert(operand).second)
          most = std::max(most, bits += sizeOf(operand));
  }
  return most;
}

/// Whether one register's lanes have enough independent work to hide its latency.
bool hidesLatency(const BasicBlock &block) {
  DenseMap<const Value *, unsigned> done;
  unsigned last = 0;
  for (const Instruction &instruction : make_filter_range(block, isLanewise)) {
    unsigned ready = 0;
    for (const Value *operand : instruction.operand_values())
      ready = std::max(ready, done.lookup(operand));
    last = std::max(last, done[&instruction] =
                              ready + (instruction.getType()->isFPOrFPVectorTy() ? 4 : 1));
  }
  return last <= longestOverlapped && done.size() >= 2 * last;
}

const Value *objectOf(const Value *address) {
  return getUnderlyingObject(address, /*MaxLookup=*/0);
}

class Reorderer {
public:
  Reorderer(BasicBlock &block, unsigned lanes) : block(block), lanes(lanes), builder(&block) {}

  void run() {
    const SmallVector<Instruction *> instructions(make_pointer_range(block));
    for (Instruction *instruction : instructions) {
      builder.SetInsertPoint(instruction);
      auto *store = dyn_cast<StoreInst>(instruction);
      if (isLanewise(*instruction)) {
        postponed.insert(instruction);
        replaced.push_back(instruction);
      } else if (store && postponed.contains(store->getValueOperand()) &&
                 isWide(store->getValueOperand()) &&
                 isa<AllocaInst>(objectOf(store->getPointerOperand()))) {
        stores.push_back(store);
        replaced.push_back(store);
      } else if (!isa<PHINode>(instruction)) {
        catchUpFor(*instruction);
      }
    }
    for (Instruction *instruction : reverse(replaced)) {
      if (!instruction->use_empty())
        instruction->replaceAllUsesWith(wholes.at(instruction));
      instruction->eraseFromParent();
    }
  }

private:
  void catchUpFor(Instruction &instruction) {
    SmallVector<Value *> needed(make_filter_range(
        instruction.operand_values(), [&](Value *operand) { return postponed.contains(operand); }));
    if (instruction.isTerminator())
      append_range(needed, make_filter_range(replaced, [&](Instruction *value) {
                     return any_of(value->users(), [&](User *user) {
                       return isa<PHINode>(user) || cast<Instruction>(user)->getParent() != &block;
                     });
                   }));
    SmallVector<StoreInst *> due;
    if (mayMeetStores(instruction))
      due.swap(stores);
    for (unsigned first = 0; first < abi::warpSize; first += lanes) {
      for (StoreInst *store : due) {
        Value *piece = pieceOf(store->getValueOperand(), first);
        builder.CreateAlignedStore(piece,
                                   builder.CreateConstGEP1_32(piece->getType()->getScalarType(),
                                                              store->getPointerOperand(), first),
                                   commonAlignment(store->getAlign(), lanes * 4));
      }
      for (Value *value : needed)
        pieceOf(value, first);
    }
    for (Value *value : needed)
      if (!wholes.contains(value)) {
        SmallVector<Value *, 4> all;
        for (unsigned first = 0; first < abi::warpSize; first += lanes)
          all.push_back(pieceOf(value, first));
        wholes[value] = concatenateVectors(builder, all);
      }
  }

  bool mayMeetStores(const Instruction &instruction) const {
    const Value *address = getLoadStorePointerOperand(&instruction);
    if (!address)
      return instruction.isTerminator() || instruction.mayReadOrWriteMemory();
    const Value *object = objectOf(address);
    return isa<PHINode, SelectInst>(object) || any_of(stores, [&](const StoreInst *store) {
             return objectOf(store->getPointerOperand()) == object;
           });
  }

  /// Emits it, after whatever it needs. Chains can be too long for recursion.
  Value *pieceOf(Value *wanted, unsigned first) {
    for (SmallVector<Value *> stack{wanted}; !stack.empty();) {
      Value *value = stack.back();
      const size_t waiting = stack.size();
      if (postponed.contains(value))
        copy_if(cast<User>(value)->operand_values(), std::back_inserter(stack),
                [&](Value *operand) {
                  return spansWarp(operand) && !pieces.contains({operand, first});
                });
      if (stack.size() > waiting)
        continue;
      stack.pop_back();
      if (Value *&piece = pieces[{value, first}]; !piece)
        piece = postponed.contains(value)
                    ? emit(*cast<Instruction>(value), first)
                    : builder.CreateShuffleVector(value, createSequentialMask(first, lanes, 0));
    }
    return pieces.at({wanted, first});
  }

  Value *emit(Instruction &instruction, unsigned first) {
    SmallVector<Value *, 3> operands;
    for (Value *operand : instruction.operand_values())
      if (spansWarp(operand))
        operands.push_back(pieces.at({operand, first}));
    Type *type = FixedVectorType::get(instruction.getType()->getScalarType(), lanes);
    builder.SetCurrentDebugLocation(instruction.getDebugLoc());
    if (auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction))
      return builder.CreateIntrinsic(type, intrinsic->getIntrinsicID(), operands);
    Instruction *copy = instruction.clone();
    copy->mutateType(type);
    for (auto [use, operand] : zip_equal(copy->operands(), operands))
      use = operand;
    return builder.Insert(copy);
  }

  BasicBlock &block;
  const unsigned lanes;
  IRBuilder<> builder;
  DenseSet<Value *> postponed;
  SmallVector<Instruction *> replaced;
  SmallVector<StoreInst *>
      stores; ///< To the native stack, which no other code sees; not yet emitted.
  DenseMap<std::pair<Value *, unsigned>, Value *> pieces;
  DenseMap<Value *, Value *> wholes;
};

} // namespace

void orderByLanes(Unit &unit) {
  const VectorUnit &cpu = unit.stock.vectorUnit();
  for (BasicBlock &block : *unit.kernel)
    if (pressureIn(block) > 2ULL * cpu.registers * cpu.bits && hidesLatency(block))
      Reorderer(block, cpu.bits / 32).run();
}

} // namespace softwarp::passes
