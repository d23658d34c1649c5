#include "passes/observe/Shadows.h"

#include "ir/Ops.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace softwarp::passes {
namespace {

bool isZero(const Value *shadow) { return match(shadow, m_Zero()); }

/// A bit for each byte of the type.
uint32_t bytesOf(Type *type, const DataLayout &layout) {
  return maskTrailingOnes<uint32_t>(
      std::min<uint64_t>(layout.getTypeStoreSize(type), shadow::maxBytes));
}

template <class Test> uint32_t bytesWhere(const APInt &value, Test test) {
  uint32_t bytes = 0;
  const APInt whole = value.zext(alignTo(value.getBitWidth(), 8));
  for (unsigned i = 0; i < std::min(whole.getBitWidth() / 8, shadow::maxBytes); ++i)
    bytes |= uint32_t(test(whole.extractBitsAsZExtValue(8, 8 * i))) << i;
  return bytes;
}

/// How many bytes into its first operand an instruction inserts or extracts.
std::optional<uint64_t> memberOffset(const Instruction &instruction, const DataLayout &layout) {
  Type *whole = instruction.getOperand(0)->getType(),
       *number = Type::getInt32Ty(whole->getContext());
  if (layout.getTypeStoreSize(whole) > shadow::maxBytes)
    return std::nullopt;
  if (whole->isVectorTy()) {
    auto *index = dyn_cast<ConstantInt>(instruction.getOperand(instruction.getNumOperands() - 1));
    const uint64_t size = layout.getTypeStoreSize(whole->getScalarType());
    return index && index->getZExtValue() < shadow::maxBytes / size
               ? std::optional(index->getZExtValue() * size)
               : std::nullopt;
  }
  const auto *insert = dyn_cast<InsertValueInst>(&instruction);
  SmallVector<Value *> path{ConstantInt::get(number, 0)};
  for (unsigned index :
       insert ? insert->getIndices() : cast<ExtractValueInst>(instruction).getIndices())
    path.push_back(ConstantInt::get(number, index));
  return layout.getIndexedOffsetInType(whole, path);
}

/// Whether the value has been cut to shape, to be put together with another by `or`.
bool isField(const Value *value) {
  if (match(value, m_Or(m_Value(), m_Value())))
    return true;
  return match(value, m_CombineOr(m_CombineOr(m_And(m_Value(), m_Constant()), m_ZExt(m_Value())),
                                  m_Shl(m_Value(), m_Constant())));
}

/// Whether the value is a local's first filling, or what SROA makes of that: the byte, times
/// 0x0101...
bool isFilling(const Value &value) {
  const Value *byte;
  const APInt *ones;
  if (match(&value, m_Mul(m_ZExt(m_Value(byte)), m_APInt(ones))))
    return ones->getBitWidth() % 8 == 0 &&
           *ones == APInt::getSplat(ones->getBitWidth(), APInt(8, 1)) && isFilling(*byte);
  if (isa<TruncInst>(value) || (isa<ZExtInst>(value) && ir::opOf(*cast<User>(value).getOperand(0))))
    return isFilling(*cast<User>(value).getOperand(0));
  return ir::opOf(value) == ir::Op::Unset;
}

} // namespace

Value *Shadows::operator[](Value *value) {
  Value *shadow = shadows.lookup(value);
  return shadow ? shadow : builder.getInt32(0);
}

/// Keeps some of the bytes, and moves them up by `distance`.
Value *Shadows::take(Value *shadow, uint32_t bytes, int distance) {
  bytes &= distance > 0 ? shadow::bytes >> distance : shadow::bytes << -distance & shadow::bytes;
  if (isZero(shadow) || !bytes)
    return builder.getInt32(0);
  Value *kept = builder.CreateAnd(shadow, bytes);
  Value *moved =
      distance > 0 ? builder.CreateShl(kept, distance) : builder.CreateLShr(kept, -distance);
  return unless(builder.CreateIsNull(kept),
                builder.CreateOr(builder.CreateAnd(shadow, ~shadow::bytes), moved));
}

Value *Shadows::merge(Value *a, Value *b) {
  if (isZero(a) || isZero(b))
    return isZero(a) ? b : a;
  return builder.CreateOr(builder.CreateBinaryIntrinsic(Intrinsic::umax, a, b),
                          builder.CreateAnd(builder.CreateOr(a, b), shadow::bytes));
}

Value *Shadows::unless(Value *condition, Value *shadow) {
  if (isZero(shadow))
    return shadow;
  Value *result = builder.CreateSelect(condition, builder.getInt32(0), shadow);
  if (spoiled.contains(shadow))
    spoiled.insert(result);
  return result;
}

Value *Shadows::spoil(Instruction &at, ArrayRef<Value *> inputs) {
  Value *worst = nullptr;
  bool hasOrigin = true;
  for (Value *input : inputs) {
    if (isZero(input) || input == worst)
      continue;
    worst = worst ? builder.CreateBinaryIntrinsic(Intrinsic::umax, worst, input) : input;
    hasOrigin &= spoiled.contains(input);
  }
  if (!worst)
    return builder.getInt32(0);
  if (!hasOrigin) {
    const DILocation *place = at.getDebugLoc();
    const auto [line, added] = siteOfLine.try_emplace(
        place ? decltype(siteOfLine)::key_type(place->getScope(), place->getInlinedAt(),
                                               place->getLine())
              : decltype(siteOfLine)::key_type(&at, nullptr, 0));
    if (added)
      line->second = addSite(sites, at, CheckSite::Computation);
    worst = builder.CreateSelect(
        builder.CreateICmpUGT(worst, builder.getInt32(shadow::bytes)),
        builder.CreateOr(worst, shadow::bytes),
        unless(builder.CreateIsNull(worst), builder.getInt32(shadow::computedAt(line->second))));
  }
  spoiled.insert(worst);
  return worst;
}

Value *Shadows::movedBits(BinaryOperator &operation) {
  const uint32_t all = bytesOf(operation.getType(), operation.getDataLayout());
  Value *first = operation.getOperand(0), *second = operation.getOperand(1);
  if (operation.getOpcode() == Instruction::Or && (isField(first) || isField(second)))
    return merge((*this)[first], (*this)[second]);
  const APInt *constant;
  if (!match(second, m_APInt(constant)))
    return nullptr;
  if (operation.getOpcode() == Instruction::And) {
    // A bit-field is set by clearing it and then `or`. Its neighbours count as set with it.
    const bool setsField =
        operation.hasOneUse() && match(operation.user_back(), m_Or(m_Value(), m_Value()));
    return take((*this)[first], bytesWhere(*constant, [&](uint64_t byte) {
                  return setsField ? byte == 0xff : byte != 0;
                }));
  }
  if (!operation.isLogicalShift() || constant->getLimitedValue(8 * shadow::maxBytes + 1) % 8)
    return nullptr;
  const int distance = constant->getZExtValue() / 8;
  return operation.getOpcode() == Instruction::Shl ? take((*this)[first], all >> distance, distance)
                                                   : take((*this)[first], all, -distance);
}

/// Null unless the instruction only moves bytes.
Value *Shadows::moved(Instruction &instruction) {
  const DataLayout &layout = instruction.getDataLayout();
  if (isa<BitCastInst, PtrToIntInst, IntToPtrInst, FreezeInst>(instruction))
    return (*this)[instruction.getOperand(0)];
  if (isa<TruncInst, ZExtInst>(instruction)) {
    Value *from = instruction.getOperand(0);
    return take((*this)[from],
                bytesOf(from->getType(), layout) & bytesOf(instruction.getType(), layout));
  }
  if (auto *operation = dyn_cast<BinaryOperator>(&instruction))
    return operation->getType()->isIntegerTy(1) ? nullptr : movedBits(*operation);
  if (auto *select = dyn_cast<SelectInst>(&instruction);
      select && !select->getCondition()->getType()->isVectorTy()) {
    Value *a = (*this)[select->getTrueValue()], *b = (*this)[select->getFalseValue()];
    Value *chosen = a == b ? a : builder.CreateSelect(select->getCondition(), a, b);
    Value *choice = spoil(instruction, (*this)[select->getCondition()]);
    Value *result = merge(chosen, choice);
    if ((isZero(a) || spoiled.contains(a)) && (isZero(b) || spoiled.contains(b)))
      spoiled.insert(result);
    return result;
  }
  const bool inserts = isa<InsertElementInst, InsertValueInst>(instruction);
  if (!inserts && !isa<ExtractElementInst, ExtractValueInst>(instruction))
    return isa<ShuffleVectorInst>(instruction) ? builder.getInt32(0) : nullptr;
  Value *whole = (*this)[instruction.getOperand(0)];
  const std::optional<uint64_t> offset = memberOffset(instruction, layout);
  if (!offset) // too large to follow byte by byte, and a copy must never count as a use
    return !inserts && spoiled.contains(whole) ? whole : builder.getInt32(0);
  Value *member = inserts ? instruction.getOperand(1) : &instruction;
  const uint32_t bytes = bytesOf(member->getType(), layout);
  return inserts ? merge(take(whole, ~(bytes << *offset)), take((*this)[member], bytes, *offset))
                 : take(whole, bytes << *offset, -int(*offset));
}

/// The shadow takes the value's way. It goes inverted, since a lane that takes no part gives zero.
Value *Shadows::shuffled(CallInst &shuffle) {
  Value *members = shuffle.getArgOperand(0), *source = shuffle.getArgOperand(2);
  Value *arrived =
      ir::createOp(builder, ir::Op::Shuffle,
                   {members, builder.CreateNot((*this)[shuffle.getArgOperand(1)]), source});
  Value *absent = builder.getInt32(shadow::computedAt(addSite(sites, shuffle, CheckSite::Shuffle)));
  return merge(
      builder.CreateSelect(builder.CreateIsNull(arrived), absent, builder.CreateNot(arrived)),
      spoil(shuffle, {(*this)[members], (*this)[source]}));
}

Value *Shadows::computed(Instruction &instruction) {
  SmallVector<Value *, 4> inputs(
      map_range(instruction.operand_values(), [&](Value *operand) { return (*this)[operand]; }));
  // `x * 0`, `x & 0` and `x | true` do not depend on x.
  const unsigned opcode = instruction.getOpcode();
  if (instruction.getType()->isIntegerTy() &&
      !isa<Constant>(instruction.getOperand(instruction.getNumOperands() - 1)) &&
      (opcode == Instruction::And || opcode == Instruction::Or || opcode == Instruction::Mul)) {
    auto decides = [&](unsigned side) {
      Value *operand = instruction.getOperand(side);
      return builder.CreateAnd(
          builder.CreateIsNull(opcode == Instruction::Or ? builder.CreateNot(operand) : operand),
          builder.CreateIsNull((*this)[operand]));
    };
    for (unsigned side : {0, 1})
      if (!isZero(inputs[side]))
        inputs[side] = unless(decides(!side), inputs[side]);
  }
  Value *result = spoil(instruction, inputs);
  if (ir::opOf(instruction) == ir::Op::Reduce) {
    result = ir::createOp(
        builder, ir::Op::Reduce,
        {instruction.getOperand(0), result, builder.getInt32(unsigned(ir::Update::MaxUnsigned))});
    spoiled.insert(result);
  }
  return result;
}

void Shadows::compute(Instruction &instruction) {
  if (auto *phi = dyn_cast<PHINode>(&instruction)) {
    phis.emplace_back(phi, PHINode::Create(builder.getInt32Ty(), phi->getNumIncomingValues(), "",
                                           phi->getIterator()));
    return set(phi, phis.back().second);
  }
  const std::optional<ir::Op> op = ir::opOf(instruction);
  if (isFilling(instruction))
    return set(&instruction,
               builder.getInt32(bytesOf(instruction.getType(), instruction.getDataLayout())));
  if (op == ir::Op::Shuffle)
    return set(&instruction, shuffled(cast<CallInst>(instruction)));
  // What is passed to a function of the program that was not inlined may be a mere copy, and the
  // tensor cores' inputs mix only along rows and columns.
  const auto *call = dyn_cast<CallInst>(&instruction);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  if (isa<AllocaInst>(instruction) || op == ir::Op::Multiply ||
      (callee && !callee->isDeclaration() && !isLibrary(*callee)))
    return;
  Value *shadow = moved(instruction);
  set(&instruction, shadow ? shadow : computed(instruction));
}

void Shadows::finishPhis() {
  for (auto [phi, shadow] : phis)
    for (auto [value, block] : zip_equal(phi->incoming_values(), phi->blocks()))
      shadow->addIncoming((*this)[value], block);
}

} // namespace softwarp::passes
