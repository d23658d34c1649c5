#include "passes/warp/widen/WarpBuilder.h"

#include "passes/lower/Context.h"
#include "passes/lower/NativeCalls.h"

#include <numeric>

using namespace llvm;

namespace softwarp::passes {
namespace {

/// How many members a composite type has; 0 for a scalar type.
unsigned memberCount(Type *type) {
  if (auto *vector = dyn_cast<FixedVectorType>(type))
    return vector->getNumElements();
  return type->isArrayTy()    ? type->getArrayNumElements()
         : type->isStructTy() ? type->getStructNumElements()
                              : 0;
}

bool isLeaf(Type *type) { return !type->isAggregateType() && !type->isVectorTy(); }

Type *memberType(Type *type, unsigned index) {
  return type->getContainedType(type->isStructTy() ? index : 0);
}

/// In memory, a vector of integers that are not whole bytes would be packed.
Type *storedType(Type *leaf) {
  if (!leaf->isIntegerTy())
    return leaf;
  return Type::getIntNTy(leaf->getContext(),
                         PowerOf2Ceil(std::max(8U, leaf->getIntegerBitWidth())));
}

Value *resized(IRBuilderBase &builder, Value *value, Type *type) {
  return value->getType() == type ? value : builder.CreateZExtOrTrunc(value, type);
}

Type *distanceType(Type *type) {
  return type->isPointerTy() ? Type::getInt64Ty(type->getContext()) : type;
}

/// Whether a loop over lanes does better to compute the value than to fetch it from a vector.
bool isAddressArithmetic(const Value *value) {
  const auto *instruction = dyn_cast<Instruction>(value);
  return instruction &&
         (isa<GetElementPtrInst, SExtInst, ZExtInst>(value) ||
          (isa<ShlOperator, MulOperator>(value) && value->getType()->isIntegerTy(64) &&
           isa<Constant>(instruction->getOperand(1))));
}

} // namespace

SmallVector<Type *, 2> leafTypes(Type *type) {
  SmallVector<Type *, 2> leaves;
  if (isLeaf(type) && !type->isVoidTy())
    leaves.push_back(type);
  for (unsigned i = 0; i < memberCount(type); ++i)
    append_range(leaves, leafTypes(memberType(type, i)));
  return leaves;
}

Values WarpBuilder::explode(Value *value) {
  if (isLeaf(value->getType()))
    return {value};
  Values leaves;
  for (unsigned i = 0; i < memberCount(value->getType()); ++i)
    append_range(leaves, explode(value->getType()->isVectorTy() ? CreateExtractElement(value, i)
                                                                : CreateExtractValue(value, i)));
  return leaves;
}

Value *WarpBuilder::assemble(Type *type, ArrayRef<Value *> &leaves) {
  if (isLeaf(type))
    return std::exchange(leaves, leaves.drop_front()).front();
  Value *whole = PoisonValue::get(type);
  for (unsigned i = 0; i < memberCount(type); ++i) {
    Value *member = assemble(memberType(type, i), leaves);
    whole = type->isVectorTy() ? CreateInsertElement(whole, member, i)
                               : CreateInsertValue(whole, member, i);
  }
  return whole;
}

Value *WarpBuilder::moved(Value *value, Value *distance) {
  if (auto *constant = dyn_cast<Constant>(distance); constant && constant->isNullValue())
    return value;
  return value->getType()->isPtrOrPtrVectorTy() ? CreateGEP(getInt8Ty(), value, distance)
                                                : CreateAdd(value, distance);
}

Value *WarpBuilder::at(Value *scalar, unsigned lane) {
  // One poison lane would spoil a whole mask.
  if (isa<UndefValue>(scalar))
    return Constant::getNullValue(scalar->getType());
  if (!isa<Instruction>(scalar))
    return scalar;
  const Shape shape = shapes[scalar];
  assert(!shape.varying);
  if (shape.isConstant())
    return ConstantInt::getSigned(scalar->getType(), shape.offsets[lane]);
  Value *first = values.at(scalar).firsts[lane / shape.segment];
  const int64_t distance = shape.distance(lane);
  return distance ? moved(first, ConstantInt::getSigned(distanceType(scalar->getType()), distance))
                  : first;
}

Value *WarpBuilder::extendTerms(Value *scalar, unsigned lane, Type *type) {
  const Shape shape = shapes[scalar];
  if (shape.runWithStride(0) == shape.segment || shapes.cannotWrap(scalar, true))
    return CreateSExt(at(scalar, lane), type);
  auto *operation = cast<BinaryOperator>(scalar);
  return CreateBinOp(operation->getOpcode(), extendTerms(operation->getOperand(0), lane, type),
                     extendTerms(operation->getOperand(1), lane, type));
}

Values WarpBuilder::parts(Value *scalar) {
  const Shape shape = shapes[scalar];
  if (!shape.isCertain())
    return values.at(scalar).parts;
  if (shape.isUniform())
    return Values(map_range(explode(at(scalar)), [&](Value *leaf) { return splat(leaf); }));
  return {spread(scalar)}; // where it is used, so that it ties up no registers in between
}

Value *WarpBuilder::spread(Value *scalar) {
  const Shape shape = shapes[scalar];
  SmallVector<Constant *, warpSize> distances;
  SmallVector<int, warpSize> segments;
  for (unsigned lane = 0; lane < warpSize; ++lane) {
    distances.push_back(
        ConstantInt::getSigned(distanceType(scalar->getType()),
                               shape.isConstant() ? shape.offsets[lane] : shape.distance(lane)));
    segments.push_back(lane / shape.segment);
  }
  if (shape.isConstant())
    return ConstantVector::get(distances);
  if (scalar->getType()->isIntegerTy(1))
    return toConditions(bits(scalar));
  const Values &firsts = values.at(scalar).firsts;
  Value *bases = PoisonValue::get(FixedVectorType::get(scalar->getType(), firsts.size()));
  for (auto [index, first] : enumerate(firsts))
    bases = CreateInsertElement(bases, first, index);
  return moved(CreateShuffleVector(bases, segments), ConstantVector::get(distances));
}

Value *WarpBuilder::bits(Value *condition) {
  const Shape shape = shapes[condition];
  if (!shape.isCertain())
    return toBits(vector(condition));
  const unsigned run = shape.runWithStride(0);
  Value *lanes = getInt32(0);
  for (unsigned first = 0; first < warpSize; first += run)
    lanes = CreateOr(CreateSelect(at(condition, first),
                                  getInt32(maskTrailingOnes<uint32_t>(run) << first), getInt32(0)),
                     lanes);
  return lanes;
}

Value *WarpBuilder::holds(const Value *scalar) {
  return shapes[scalar].assumed ? values.at(scalar).holds : getTrue();
}

Value *WarpBuilder::anyLane(Value *scalar) {
  return shapes[scalar].isUniform() ? at(scalar)
                                    : CreateExtractElement(vector(scalar), firstBit(mask));
}

WarpBuilder::Lanes WarpBuilder::testStride(Value *vector, int64_t stride) {
  Type *distances = wide(distanceType(vector->getType()->getScalarType()));
  Value *firsts =
      moved(CreateFreeze(vector), CreateMul(CreateZExt(laneNumbers(), distances),
                                            ConstantInt::getSigned(distances, -stride)));
  Value *first = CreateExtractElement(firsts, firstBit(mask));
  Value *strays = CreateAnd(toBits(CreateICmpNE(firsts, splat(first))), mask);
  return {{first}, {vector}, CreateIsNull(strays)};
}

Value *WarpBuilder::toBits(Value *conditions) {
  if (auto *cast = dyn_cast<BitCastOperator>(conditions); cast && cast->getSrcTy()->isIntegerTy())
    return cast->getOperand(0);
  return CreateBitCast(conditions, getInt32Ty());
}

Value *WarpBuilder::activeAmong(unsigned first, unsigned count) {
  return CreateBitCast(CreateTrunc(CreateLShr(mask, first), getIntNTy(count)),
                       FixedVectorType::get(getInt1Ty(), count));
}

Value *WarpBuilder::blend(Value *lanes, Value *chosen, Value *other) {
  if (lanes == getInt32(~0U))
    return chosen;
  if (chosen->getType()->isIntOrIntVectorTy(1))
    return toConditions(
        CreateOr(CreateAnd(lanes, toBits(chosen)), CreateAnd(CreateNot(lanes), toBits(other))));
  return CreateSelect(toConditions(lanes), chosen, other);
}

Value *WarpBuilder::firstBit(Value *lanes) {
  return CreateBinaryIntrinsic(Intrinsic::cttz, lanes, getTrue());
}

Constant *WarpBuilder::laneNumbers() {
  std::array<uint32_t, warpSize> numbers;
  std::iota(numbers.begin(), numbers.end(), 0);
  return ConstantDataVector::get(getContext(), numbers);
}

BasicBlock *WarpBuilder::newBlock() {
  return BasicBlock::Create(getContext(), "", GetInsertBlock()->getParent(),
                            GetInsertBlock()->getNextNode());
}

Value *WarpBuilder::choose(Value *condition, Arm usually, Arm otherwise) {
  if (auto *known = dyn_cast<ConstantInt>(condition))
    return known->isOne() ? usually() : otherwise();
  BasicBlock *after = newBlock(), *second = newBlock(), *first = newBlock();
  CreateCondBr(condition, first, second, likely(*this));
  auto emitArm = [&](BasicBlock *start, Arm arm) {
    SetInsertPoint(start);
    Value *result = arm();
    CreateBr(after);
    return std::pair(result, GetInsertBlock());
  };
  const auto [usual, usualEnd] = emitArm(first, usually);
  const auto [other, otherEnd] = emitArm(second, otherwise);
  SetInsertPoint(after);
  if (!usual)
    return nullptr;
  PHINode *result = CreatePHI(usual->getType(), 2);
  result->addIncoming(usual, usualEnd);
  result->addIncoming(other, otherEnd);
  return result;
}

Values WarpBuilder::forEachLane(Type *result, function_ref<Value *(Lane &)> body) {
  const SmallVector<Type *, 2> leaves = leafTypes(result);
  SmallVector<AllocaInst *, 2> arrays;
  for (Type *leaf : leaves)
    arrays.push_back(createTemporary(*this, wide(storedType(leaf))));

  BasicBlock *before = GetInsertBlock(), *after = newBlock(), *loop = newBlock();
  Lane::Spills spills(CreateBr(loop));
  SetInsertPoint(loop);
  PHINode *left = CreatePHI(getInt32Ty(), 2);
  left->addIncoming(mask, before);
  Lane lane(*this, firstBit(left), spills);
  Value *value = body(lane);
  if (!leaves.empty())
    for (auto [leaf, array] : zip_equal(explode(value), arrays)) {
      Type *stored = storedType(leaf->getType());
      CreateStore(resized(*this, leaf, stored),
                  CreateGEP(stored, array, CreateZExt(lane.index, getInt64Ty())));
    }
  Value *rest = CreateAnd(left, CreateSub(left, getInt32(1)));
  left->addIncoming(rest, GetInsertBlock());
  CreateCondBr(CreateIsNotNull(rest), loop, after);

  SetInsertPoint(after);
  Values results;
  for (auto [leaf, array] : zip_equal(leaves, arrays))
    results.push_back(resized(
        *this, CreateAlignedLoad(array->getAllocatedType(), array, array->getAlign()), wide(leaf)));
  return results;
}

void WarpBuilder::quicklyForEachLane(function_ref<Value *(Lane &)> body) {
  constexpr unsigned lanesPerTrip = 8;
  auto anyLanes = [&] {
    forEachLane(getVoidTy(), body);
    return nullptr;
  };
  auto allLanes = [&] {
    BasicBlock *before = GetInsertBlock(), *after = newBlock(), *loop = newBlock();
    Lane::Spills spills(CreateBr(loop));
    SetInsertPoint(loop);
    PHINode *first = CreatePHI(getInt32Ty(), 2);
    first->addIncoming(getInt32(0), before);
    for (unsigned i = 0; i < lanesPerTrip; ++i) {
      Lane lane(*this, CreateNUWAdd(first, getInt32(i)), spills);
      body(lane);
    }
    Value *next = CreateNUWAdd(first, getInt32(lanesPerTrip));
    first->addIncoming(next, GetInsertBlock());
    CreateCondBr(CreateICmpULT(next, getInt32(warpSize)), loop, after);
    SetInsertPoint(after);
    return nullptr;
  };
  choose(spendOnUnrolling() ? allActive() : getFalse(), allLanes, anyLanes);
}

Value *WarpBuilder::Lane::operator[](Value *scalar) {
  const Shape shape = builder.shapes[scalar];
  if (shape.isUniform())
    return builder.at(scalar);
  if (const int64_t stride = shape.distance(1);
      shape.isCertain() && shape.runWithStride(stride) == warpSize) {
    Type *type = distanceType(scalar->getType());
    return builder.moved(builder.at(scalar),
                         builder.CreateMul(builder.CreateZExtOrTrunc(index, type),
                                           ConstantInt::getSigned(type, stride)));
  }
  if ((shape.assumed && !isa<PHINode>(scalar) && !builder.shapes.isGuessed(scalar)) ||
      isAddressArithmetic(scalar))
    return repeat(*cast<Instruction>(scalar));
  return readSpilled(scalar);
}

Instruction *WarpBuilder::Lane::repeat(const Instruction &instruction) {
  Instruction *copy = instruction.clone();
  for (Use &operand : copy->operands())
    operand = (*this)[operand];
  return builder.Insert(copy);
}

Value *WarpBuilder::Lane::readSpilled(Value *scalar) {
  SmallVector<AllocaInst *, 2> &arrays = spills.arrays[scalar];
  if (arrays.empty()) {
    const InsertPointGuard inLoop(builder);
    builder.SetInsertPoint(spills.beforeLoop);
    for (Value *part : builder.parts(scalar)) {
      Type *stored = wide(storedType(part->getType()->getScalarType()));
      arrays.push_back(createTemporary(builder, stored));
      builder.CreateAlignedStore(resized(builder, part, stored), arrays.back(),
                                 arrays.back()->getAlign());
    }
  }
  Values leaves;
  for (auto [leaf, array] : zip_equal(leafTypes(scalar->getType()), arrays)) {
    Type *stored = storedType(leaf);
    Value *address =
        builder.CreateGEP(stored, array, builder.CreateZExt(index, builder.getInt64Ty()));
    leaves.push_back(resized(builder, builder.CreateLoad(stored, address), leaf));
  }
  ArrayRef<Value *> rest = leaves;
  return builder.assemble(scalar->getType(), rest);
}

} // namespace softwarp::passes
