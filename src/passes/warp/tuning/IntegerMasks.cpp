// KeepMasksInIntegers: without AVX-512's mask registers, LLVM keeps a <32 x i1> that leaves its
// block as 32 bytes, and packs and unpacks it at great cost. An i32 is cheaper, and takes no vector
// register.
//   before:  %m = fcmp ...                       | select %m, ...
//   after:   %bits = bitcast (fcmp ...) to i32   | select (bitcast %bits), ...
#include "passes/warp/tuning/Tuning.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace softwarp::passes {
namespace {

constexpr unsigned deepestLogic = 4;

bool isMask(const Value &value) {
  return value.getType()->isVectorTy() && value.getType()->isIntOrIntVectorTy(1);
}

Type *bitsType(const Value &mask) {
  return Type::getIntNTy(mask.getContext(),
                         cast<FixedVectorType>(mask.getType())->getNumElements());
}

Value *toBits(IRBuilder<> &builder, Value *mask) {
  if (auto *cast = dyn_cast<BitCastInst>(mask); cast && cast->getSrcTy()->isIntegerTy())
    return cast->getOperand(0);
  return builder.CreateBitCast(mask, bitsType(*mask));
}

void convertPhi(PHINode &phi) {
  IRBuilder<> builder(&phi);
  PHINode *bits = builder.CreatePHI(bitsType(phi), phi.getNumIncomingValues());
  for (BasicBlock *from : phi.blocks()) {
    builder.SetInsertPoint(from->getTerminator());
    bits->addIncoming(bits->getBasicBlockIndex(from) >= 0
                          ? bits->getIncomingValueForBlock(from)
                          : toBits(builder, phi.getIncomingValueForBlock(from)),
                      from);
  }
  builder.SetInsertPoint(phi.getParent()->getFirstInsertionPt());
  replaceAndErase(phi, builder.CreateBitCast(bits, phi.getType()));
}

void convertUsesElsewhere(Instruction &mask) {
  IRBuilder<> builder(mask.getNextNode());
  Value *bits = nullptr;
  for (Use &use : make_early_inc_range(mask.uses())) {
    auto *user = cast<Instruction>(use.getUser());
    if (user->getParent() == mask.getParent())
      continue;
    if (!bits)
      bits = toBits(builder, &mask);
    use = new BitCastInst(bits, mask.getType(), "", user->getIterator());
  }
}

/// LLVM would take the integer apart bit by bit. A shift puts each lane's bit where x86 wants it:
/// at the top of an element as wide as those that it chooses between.
void expandFromBits(BitCastInst &mask) {
  const unsigned lanes = mask.getSrcTy()->getIntegerBitWidth();
  for (Use &use : make_early_inc_range(mask.uses())) {
    auto *user = cast<Instruction>(use.getUser());
    IRBuilder<> builder(isa<PHINode>(user) ? &mask : user);
    Type *chosen = user->getType()->isVoidTy() ? user->getOperand(0)->getType() : user->getType();
    IntegerType *element = builder.getIntNTy(chosen->getScalarSizeInBits() == 64 ? 64 : 32);
    SmallVector<Constant *, 32> shifts;
    for (unsigned lane = 0; lane < lanes; ++lane)
      shifts.push_back(ConstantInt::get(element, element->getBitWidth() - 1 - lane));
    Value *bits = builder.CreateVectorSplat(lanes, builder.CreateZExt(mask.getOperand(0), element));
    use = builder.CreateIsNeg(builder.CreateShl(bits, ConstantVector::get(shifts)));
  }
  mask.eraseFromParent();
}

/// The width of the elements that a mask compares, if it is logic on comparisons of its own block
/// and they all have the same. Otherwise 0.
unsigned comparedBits(const Value *mask, const BasicBlock *block, unsigned depth = 0) {
  const auto *instruction = dyn_cast<Instruction>(mask);
  if (!instruction || instruction->getParent() != block || depth > deepestLogic)
    return 0;
  if (isa<CmpInst>(mask))
    return instruction->getOperand(0)->getType()->getScalarSizeInBits();
  if (!instruction->isBitwiseLogicOp())
    return 0;
  const Value *a = instruction->getOperand(0), *b = instruction->getOperand(1);
  const unsigned bits = comparedBits(a, block, depth + 1);
  return isa<Constant>(b) || bits == comparedBits(b, block, depth + 1) ? bits : 0;
}

bool isLogic(const Value *mask) {
  return match(mask, m_CombineOr(m_LogicalOp(), m_Xor(m_Value(), m_Value())));
}

/// Computes a mask again, for `count` of its lanes. Any other vector is just cut.
Value *partOf(IRBuilder<> &builder, Value *value, unsigned first, unsigned count,
              unsigned depth = 0) {
  auto *instruction = dyn_cast<Instruction>(value);
  auto operand = [&](unsigned index) {
    return partOf(builder, instruction->getOperand(index), first, count, depth + 1);
  };
  if (!instruction || !isMask(*value) || depth > deepestLogic + 1)
    return builder.CreateShuffleVector(value, createSequentialMask(first, count, 0));
  if (auto *comparison = dyn_cast<CmpInst>(value))
    return builder.CreateCmp(comparison->getPredicate(), operand(0), operand(1));
  if (auto *logic = dyn_cast<BinaryOperator>(value))
    return builder.CreateBinOp(logic->getOpcode(), operand(0), operand(1));
  if (isa<SelectInst>(value) && isLogic(value))
    return builder.CreateSelect(operand(0), operand(1), operand(2));
  Value *bits = builder.CreateLShr(toBits(builder, value), first);
  return builder.CreateBitCast(builder.CreateTrunc(bits, builder.getIntNTy(count)),
                               FixedVectorType::get(builder.getInt1Ty(), count));
}

/// A select on several conditions, a register at a time. LLVM would pack them into bytes to combine
/// them, and unpack the result.
void selectByRegisters(SelectInst &select, unsigned registerBits) {
  const unsigned width = select.getType()->getScalarSizeInBits();
  if (width < 32 || !isLogic(select.getCondition()) ||
      bitsType(*select.getCondition())->getIntegerBitWidth() != abi::warpSize)
    return;
  IRBuilder<> builder(&select);
  SmallVector<Value *> parts;
  for (unsigned first = 0, count = registerBits / width; first < abi::warpSize; first += count) {
    auto operand = [&](unsigned index) {
      return partOf(builder, select.getOperand(index), first, count);
    };
    parts.push_back(builder.CreateSelect(operand(0), operand(1), operand(2)));
  }
  replaceAndErase(select, concatenateVectors(builder, parts));
}

/// Takes the signs of one register at a time. LLVM would first pack all lanes into bytes, in a
/// chain of shuffles that takes three times as long.
Value *collectBits(IRBuilder<> &builder, Value *mask, unsigned registerBits, unsigned depth = 0) {
  const unsigned width = comparedBits(mask, builder.GetInsertBlock());
  if (auto *logic = dyn_cast<BinaryOperator>(mask);
      !width && logic && logic->isBitwiseLogicOp() && depth < deepestLogic)
    return builder.CreateBinOp(logic->getOpcode(),
                               collectBits(builder, logic->getOperand(0), registerBits, depth + 1),
                               collectBits(builder, logic->getOperand(1), registerBits, depth + 1));
  if (width < 32)
    return toBits(builder, mask);
  const unsigned count = registerBits / width;
  Value *all = builder.getInt32(0);
  for (unsigned first = 0; first < abi::warpSize; first += count) {
    Value *part = partOf(builder, mask, first, count);
    part = builder.CreateBitCast(part, builder.getIntNTy(count));
    all = builder.CreateOr(builder.CreateShl(builder.CreateZExt(part, all->getType()), first), all);
  }
  return all;
}

/// With AVX-512, LLVM 19's instruction selector moves `or` and `xor` to the mask registers and back
/// for ever, if their operands are cast too. An empty asm hides where the integer came from.
void hideOrigin(BitCastInst &mask) {
  if (!isa<BinaryOperator, CastInst>(mask.getOperand(0)))
    return;
  Type *type = mask.getSrcTy();
  IRBuilder<> builder(&mask);
  CallInst *same = builder.CreateCall(
      InlineAsm::get(FunctionType::get(type, type, false), "", "=r,0", false), mask.getOperand(0));
  same->setDoesNotAccessMemory();
  mask.setOperand(0, same);
}

} // namespace

void keepMasksInIntegers(Unit &unit) {
  const bool hasMaskRegisters = unit.stock.vectorUnit().hasMaskRegisters;
  if (!hasMaskRegisters) {
    for (PHINode *phi : collect<PHINode>(*unit.kernel))
      if (isMask(*phi))
        convertPhi(*phi);
    for (Instruction *instruction : collect<Instruction>(*unit.kernel))
      if (isMask(*instruction))
        convertUsesElsewhere(*instruction);
    for (SelectInst *select : collect<SelectInst>(*unit.kernel))
      if (isMask(*select->getCondition()))
        selectByRegisters(*select, unit.stock.vectorUnit().bits);
    for (BitCastInst *cast : collect<BitCastInst>(*unit.kernel))
      if (IRBuilder<> builder(cast);
          isMask(*cast->getOperand(0)) && cast->getType()->isIntegerTy(abi::warpSize))
        replaceAndErase(*cast,
                        collectBits(builder, cast->getOperand(0), unit.stock.vectorUnit().bits));
  }
  if (unit.stock.vectorUnit().isModern)
    for (BitCastInst *cast : collect<BitCastInst>(*unit.kernel))
      if (isMask(*cast) && cast->getSrcTy()->isIntegerTy())
        (hasMaskRegisters ? hideOrigin : expandFromBits)(*cast);
}

} // namespace softwarp::passes
