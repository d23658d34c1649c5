// Everything that is no memory access and no synchronisation, for a warp. Idle lanes compute too,
// on whatever they hold, so nothing here may trap or yield poison for any input.
#include "passes/lower/Context.h"
#include "passes/lower/NativeCalls.h"
#include "passes/warp/Guesses.h"
#include "passes/warp/SplitAtBarriers.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

using ir::Op;

std::optional<ir::Special> threadRegister(const Instruction &instruction) {
  if (ir::opOf(instruction) != Op::Special)
    return std::nullopt;
  const auto which = ir::kindArgument<ir::Special>(cast<CallInst>(instruction), 0);
  return dependsOnThread(which) ? std::optional(which) : std::nullopt;
}

Value *computeForLane(WarpBuilder &builder, const Instruction &instruction, unsigned lane) {
  if (std::optional<ir::Special> which = threadRegister(instruction))
    return threadSpecial(builder, *which,
                         builder.CreateAdd(builder.firstThread(), builder.getInt32(lane)),
                         builder.unit.shape.block);
  if (ir::opOf(instruction) == Op::LocalBase)
    return localBase(builder, builder.warp, builder.unit.facts);
  if (Value *narrow = isa<SExtInst>(instruction) ? instruction.getOperand(0) : nullptr;
      narrow && narrow->getType()->isIntegerTy(32) && builder.shapes.extendsTermByTerm(narrow))
    return builder.extendTerms(narrow, lane, instruction.getType());
  Instruction *copy = instruction.clone();
  bool uniform = true;
  for (Use &operand : copy->operands()) {
    uniform &= builder.shapes[operand].isUniform();
    operand = builder.at(operand, lane);
  }
  if (uniform)
    return builder.Insert(copy);
  copy->dropPoisonGeneratingAnnotations(); // the lane may be idle
  builder.Insert(copy);
  return canCreatePoison(cast<Operator>(copy)) && !isa<CallInst>(copy) ? builder.CreateFreeze(copy)
                                                                       : copy;
}

/// Whether an assumed shape is true this time.
Value *testAssumption(WarpBuilder &builder, Instruction &instruction) {
  Value *holds = builder.getTrue();
  for (Value *operand : instruction.operands())
    if (builder.shapes[operand].assumed)
      holds = builder.CreateAnd(builder.holds(operand), holds);
  if (!isa<SExtInst, ZExtInst>(instruction))
    return holds;
  // The first lane of each segment must leave room for the others.
  const Shape shape = builder.shapes[&instruction];
  const bool isSigned = isa<SExtInst>(instruction);
  const uint32_t lowest = (isSigned ? INT32_MIN : 0) - shape.minDistance(),
                 room = UINT32_MAX - (shape.maxDistance() - shape.minDistance());
  for (unsigned first = 0; first < warpSize; first += shape.segment) {
    Value *height =
        builder.CreateSub(builder.at(instruction.getOperand(0), first), builder.getInt32(lowest));
    holds = builder.CreateAnd(builder.CreateICmpULE(height, builder.getInt32(room)), holds);
  }
  return holds;
}

/// x86 has no vector division of integers, but a double holds the quotient of two ints exactly.
Value *divideInts(WarpBuilder &builder, Instruction::BinaryOps opcode, Value *dividend,
                  Value *divisor) {
  const bool isSigned = opcode == Instruction::SDiv || opcode == Instruction::SRem;
  auto real = [&](Value *value) {
    return builder.CreateCast(isSigned ? Instruction::SIToFP : Instruction::UIToFP, value,
                              wide(builder.getDoubleTy()));
  };
  Value *quotient = builder.CreateFreeze(
      builder.CreateCast(isSigned ? Instruction::FPToSI : Instruction::FPToUI,
                         builder.CreateFDiv(real(dividend), real(divisor)), dividend->getType()));
  return opcode == Instruction::SDiv || opcode == Instruction::UDiv
             ? quotient
             : builder.CreateSub(dividend, builder.CreateMul(quotient, divisor));
}

Value *divide(WarpBuilder &builder, BinaryOperator &division) {
  const auto opcode = division.getOpcode();
  Value *dividend = builder.vector(division.getOperand(0)),
        *divisor = builder.vector(division.getOperand(1));
  if (auto *known = dyn_cast<ConstantInt>(division.getOperand(1));
      known && !known->isZero() && !known->isMinusOne())
    return builder.CreateBinOp(opcode, dividend, divisor);
  if (division.getType()->getIntegerBitWidth() <= 32)
    return divideInts(builder, opcode, dividend, divisor);

  // Most 64-bit numbers are indices that an int would hold.
  auto narrow = [&](Value *value) {
    return builder.CreateTrunc(value, wide(builder.getInt32Ty()));
  };
  Value *allBits =
      builder.CreateFreeze(builder.CreateOrReduce(builder.CreateOr(dividend, divisor)));
  const bool isQuotient = opcode == Instruction::SDiv || opcode == Instruction::UDiv;
  return builder.choose(
      builder.CreateIsNull(builder.CreateLShr(allBits, 31)),
      [&] {
        return builder.CreateZExt(divideInts(builder,
                                             isQuotient ? Instruction::SDiv : Instruction::SRem,
                                             narrow(dividend), narrow(divisor)),
                                  dividend->getType());
      },
      [&] {
        auto divideLane = [&](WarpBuilder::Lane &lane) { return lane.repeat(division); };
        return builder.forEachLane(division.getType(), divideLane).front();
      });
}

Value *widenBinary(WarpBuilder &builder, BinaryOperator &operation) {
  Value *left = operation.getOperand(0), *right = operation.getOperand(1);
  if (operation.isIntDivRem())
    return divide(builder, operation);
  if (operation.getType()->isIntegerTy(1) && operation.isBitwiseLogicOp())
    return builder.toConditions(
        builder.CreateBinOp(operation.getOpcode(), builder.bits(left), builder.bits(right)));
  Value *second = builder.vector(right);
  if (operation.isShift() && !builder.shapes[right].isUniform())
    second = builder.CreateURem(
        second, ConstantInt::get(second->getType(), operation.getType()->getIntegerBitWidth()));
  return builder.CreateBinOp(operation.getOpcode(), builder.vector(left), second);
}

Value *widenIntrinsic(WarpBuilder &builder, IntrinsicInst &call) {
  const Intrinsic::ID id = call.getIntrinsicID();
  if (!isTriviallyVectorizable(id))
    return nullptr;
  SmallVector<Value *> arguments;
  for (Use &argument : call.args()) {
    const bool isFlag = argument->getType()->isIntegerTy(1); // "poison for the edge case"
    if (!isVectorIntrinsicWithScalarOpAtArg(id, argument.getOperandNo()))
      arguments.push_back(builder.vector(argument));
    else if (isa<Constant>(argument))
      arguments.push_back(isFlag ? builder.getFalse() : argument.get());
    else
      return nullptr;
  }
  return builder.CreateIntrinsic(wide(call.getType()), id, arguments);
}

Value *widenCall(WarpBuilder &builder, CallInst &call) {
  if (auto *intrinsic = dyn_cast<IntrinsicInst>(&call))
    return widenIntrinsic(builder, *intrinsic);
  if (isNativeCall(call)) {
    // Zeros for idle lanes, as some of these functions take long on a large argument.
    return callNative(builder, call, Values(map_range(call.args(), [&](Value *argument) {
                        return builder.blend(builder.mask, builder.vector(argument),
                                             Constant::getNullValue(wide(argument->getType())));
                      })));
  }
  if (std::optional<ir::Special> which = threadRegister(call))
    return threadSpecial(
        builder, *which,
        builder.CreateAdd(builder.splat(builder.firstThread()), builder.laneNumbers()),
        builder.unit.shape.block);
  if (ir::opOf(call) == Op::Translate)
    return translate(builder, builder.vector(call.getArgOperand(0)),
                     ir::kindArgument<uint64_t>(call, 1));
  if (ir::opOf(call) == Op::SpaceOf)
    return spaceOf(builder, builder.vector(call.getArgOperand(0)));
  return nullptr;
}

/// For scalar types; null where there is no vector form.
Value *widenScalar(WarpBuilder &builder, Instruction &instruction) {
  auto operand = [&](unsigned index) { return builder.vector(instruction.getOperand(index)); };
  if (auto *operation = dyn_cast<BinaryOperator>(&instruction))
    return widenBinary(builder, *operation);
  if (auto *call = dyn_cast<CallInst>(&instruction))
    return widenCall(builder, *call);
  if (auto *comparison = dyn_cast<ICmpInst>(&instruction))
    return widenComparison(builder, *comparison);
  if (auto *comparison = dyn_cast<CmpInst>(&instruction))
    return builder.CreateCmp(comparison->getPredicate(), operand(0), operand(1));
  if (auto *conversion = dyn_cast<CastInst>(&instruction)) {
    Value *result =
        builder.CreateCast(conversion->getOpcode(), operand(0), wide(conversion->getType()));
    return isa<FPToSIInst, FPToUIInst>(conversion) ? builder.CreateFreeze(result) : result;
  }
  if (isa<GetElementPtrInst>(instruction)) {
    Value *base = instruction.getOperand(0);
    return builder.CreateGEP(builder.getInt8Ty(),
                             builder.shapes[base].isUniform() ? builder.at(base) : operand(0),
                             operand(1));
  }
  return isa<UnaryOperator>(instruction) ? builder.CreateFNeg(operand(0)) : nullptr;
}

Values widenSelect(WarpBuilder &builder, SelectInst &select) {
  Value *condition = select.getCondition();
  if (select.getType()->isIntegerTy(1))
    return {builder.blend(builder.bits(condition),
                          builder.toConditions(builder.bits(select.getTrueValue())),
                          builder.toConditions(builder.bits(select.getFalseValue())))};
  Values results;
  for (auto [chosen, other] :
       zip_equal(builder.parts(select.getTrueValue()), builder.parts(select.getFalseValue()))) {
    results.push_back(builder.CreateSelect(
        builder.shapes[condition].isUniform() ? builder.at(condition) : builder.vector(condition),
        chosen, other));
  }
  return results;
}

/// Where among the leaves of its first operand an instruction inserts or extracts.
std::optional<unsigned> leafIndex(const Instruction &instruction) {
  if (isa<InsertElementInst, ExtractElementInst>(instruction)) {
    auto *index = dyn_cast<ConstantInt>(instruction.getOperand(instruction.getNumOperands() - 1));
    return index ? std::optional<unsigned>(index->getZExtValue()) : std::nullopt;
  }
  const auto *insert = dyn_cast<InsertValueInst>(&instruction);
  const auto *extract = dyn_cast<ExtractValueInst>(&instruction);
  if (!insert && !extract)
    return std::nullopt;
  unsigned leaves = 0;
  Type *type = instruction.getOperand(0)->getType();
  for (unsigned index : insert ? insert->getIndices() : extract->getIndices()) {
    for (unsigned i = 0; i < index; ++i)
      leaves += leafTypes(ExtractValueInst::getIndexedType(type, i)).size();
    type = ExtractValueInst::getIndexedType(type, index);
  }
  return leaves;
}

/// For scalar code to know which thread it is, and for the report of a fault.
void nameThread(WarpBuilder &builder, Value *lane) {
  builder.CreateStore(builder.CreateAdd(builder.firstThread(), lane),
                      strandField(builder, offsetof(abi::StrandContext, thread)));
}

Values widenParts(WarpBuilder &builder, Instruction &instruction) {
  if (isa<FreezeInst>(instruction))
    return builder.parts(instruction.getOperand(0));
  if (auto *select = dyn_cast<SelectInst>(&instruction);
      select && !select->getCondition()->getType()->isVectorTy())
    return widenSelect(builder, *select);
  if (std::optional<unsigned> index = leafIndex(instruction)) {
    Values whole = builder.parts(instruction.getOperand(0));
    if (isa<ExtractValueInst, ExtractElementInst>(instruction))
      return Values(ArrayRef(whole).slice(*index, leafTypes(instruction.getType()).size()));
    copy(builder.parts(instruction.getOperand(1)), whole.begin() + *index);
    return whole;
  }
  auto isScalar = [](const Value *value) {
    return VectorType::isValidElementType(value->getType());
  };
  if (isScalar(&instruction) && all_of(instruction.operand_values(), isScalar))
    if (Value *vector = widenScalar(builder, instruction))
      return {vector};

  return builder.forEachLane(instruction.getType(), [&](WarpBuilder::Lane &lane) {
    if (auto *call = dyn_cast<CallInst>(&instruction);
        call &&
        (!call->getCalledFunction()->isDeclaration() || ir::isOfClass(*call, ir::OpClass::Service)))
      nameThread(builder, lane.index);
    return lane.repeat(instruction);
  });
}

} // namespace

void widenArithmetic(WarpBuilder &builder, Instruction &instruction) {
  if (const std::optional<Op> op = ir::opOf(instruction);
      op == Op::Fence || op == Op::Trap || isStep(instruction)) {
    if (op == Op::Trap)
      nameThread(builder, builder.firstBit(builder.mask));
    builder.Insert(instruction.clone());
    return;
  }
  if (auto *call = dyn_cast<CallInst>(&instruction);
      call && call->getIntrinsicID() == Intrinsic::prefetch)
    return widenPrefetch(builder, *call);
  const Shape shape =
      instruction.getType()->isVoidTy() ? Shape::any() : builder.shapes[&instruction];
  if (std::optional<WarpBuilder::Lanes> guess = emitGuess(builder, instruction)) {
    builder.define(&instruction, *guess);
    auto exact = [&] { return widenParts(builder, instruction).front(); };
    guess->parts = {instruction.isIntDivRem()
                        ? builder.choose(
                              guess->holds, [&] { return builder.spread(&instruction); }, exact)
                        : exact()};
    return builder.define(&instruction, std::move(*guess));
  }
  WarpBuilder::Lanes lanes;
  if (!shape.varying && !shape.isConstant())
    for (unsigned first = 0; first < warpSize; first += shape.segment)
      lanes.firsts.push_back(computeForLane(builder, instruction, first));
  if (shape.assumed)
    lanes.holds = testAssumption(builder, instruction);
  if (!shape.isCertain())
    lanes.parts = widenParts(builder, instruction);
  builder.define(&instruction, std::move(lanes));
}

} // namespace softwarp::passes
