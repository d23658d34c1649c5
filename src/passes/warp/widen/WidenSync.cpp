// Collectives, barriers and yields, for a warp.
//
// When every lane that a collective names is active, it is a little vector code: a shuffle is a
// permutation. A looped kernel is one where that always holds. A resumable kernel tests it, and
// otherwise asks the scheduler, which may split the warp: see engine/block/Block.h.
#include "passes/lower/Context.h"
#include "passes/lower/MatrixCalls.h"
#include "passes/lower/NativeCalls.h"
#include "passes/warp/widen/WarpBuilder.h"

#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

using ir::Op;
using ir::Update;

/// Splits the active lanes into groups with equal keys, and gives each lane its group's result.
Value *perGroup(WarpBuilder &builder, Value *keys, function_ref<Value *(Value *peers)> compute) {
  BasicBlock *before = builder.GetInsertBlock(), *after = builder.newBlock(),
             *loop = builder.newBlock();
  AllocaInst *array = createTemporary(builder, keys->getType());
  builder.CreateAlignedStore(keys, array, array->getAlign());
  builder.CreateBr(loop);
  builder.SetInsertPoint(loop);
  PHINode *left = builder.CreatePHI(builder.getInt32Ty(), 2);
  PHINode *results = builder.CreatePHI(wide(builder.getInt32Ty()), 2);
  left->addIncoming(builder.mask, before);
  results->addIncoming(Constant::getNullValue(results->getType()), before);

  Type *keyType = keys->getType()->getScalarType();
  Value *key =
      builder.CreateLoad(keyType, builder.CreateGEP(keyType, array, builder.firstBit(left)));
  Value *peers =
      builder.CreateAnd(builder.toBits(builder.CreateICmpEQ(keys, builder.splat(key))), left);
  Value *updated = builder.blend(peers, builder.splat(compute(peers)), results);
  Value *rest = builder.CreateXor(left, peers);
  left->addIncoming(rest, loop);
  results->addIncoming(updated, loop);
  builder.CreateCondBr(builder.CreateIsNotNull(rest), loop, after);
  builder.SetInsertPoint(after);
  return updated;
}

Value *votes(WarpBuilder &builder, Value *vote) {
  Value *condition = isa<ZExtInst>(vote) ? cast<User>(vote)->getOperand(0) : nullptr;
  Value *lanes = condition && condition->getType()->isIntegerTy(1)
                     ? builder.bits(condition)
                     : builder.toBits(builder.CreateIsNotNull(builder.vector(vote)));
  return builder.CreateAnd(lanes, builder.mask);
}

/// A double is shuffled half by half. Done on the whole, the two become one, with no repacking.
Value *shuffleHalf(WarpBuilder &builder, CallInst &call) {
  using namespace PatternMatch;
  Value *whole, *source = call.getArgOperand(2);
  const bool isHigh =
      match(call.getArgOperand(1), m_Trunc(m_LShr(m_Value(whole), m_SpecificInt(32))));
  if ((!isHigh && !match(call.getArgOperand(1), m_Trunc(m_Value(whole)))) ||
      !whole->getType()->isIntegerTy(64) || !builder.shapes[source].isConstant() ||
      builder.shapes[source].isUniform())
    return nullptr;
  Value *values = builder.vector(whole);
  Constant *zeros = Constant::getNullValue(values->getType());
  values = builder.blend(builder.CreateAnd(builder.mask, builder.at(call.getArgOperand(0))), values,
                         zeros);
  values = builder.CreateShuffleVector(values, zeros,
                                       builder.CreateAnd(builder.vector(source), warpSize - 1));
  return builder.CreateTrunc(isHigh ? builder.CreateLShr(values, 32) : values,
                             wide(builder.getInt32Ty()));
}

Value *shuffle(WarpBuilder &builder, CallInst &call) {
  Value *members = call.getArgOperand(0), *source = call.getArgOperand(2);
  const bool oneGroup = builder.shapes[members].isUniform();
  if (Value *half = oneGroup ? shuffleHalf(builder, call) : nullptr)
    return half;
  // As on the H100, a lane that takes no part gives 0.
  Value *values = builder.vector(call.getArgOperand(1));
  Constant *zeros = Constant::getNullValue(values->getType());
  Value *present = oneGroup ? builder.CreateAnd(builder.mask, builder.at(members)) : builder.mask;
  values = builder.choose(
      builder.CreateICmpEQ(present, builder.getInt32(~0U)), [&] { return values; },
      [&] { return builder.blend(present, values, zeros); });

  const Shape shape = builder.shapes[source];
  if (shape.isUniform() && oneGroup)
    return builder.CreateExtractElement(values,
                                        builder.CreateAnd(builder.at(source), warpSize - 1));
  Value *sources = builder.CreateAnd(builder.vector(source), warpSize - 1), *result;
  if (shape.isConstant()) {
    result = builder.CreateShuffleVector(values, zeros, sources);
  } else {
    AllocaInst *array = createTemporary(builder, values->getType());
    builder.CreateAlignedStore(values, array, array->getAlign());
    result = builder.CreateMaskedGather(
        values->getType(), builder.CreateGEP(builder.getInt32Ty(), array, sources), Align(4));
  }
  if (oneGroup)
    return result;
  Value *isMember = builder.CreateTrunc(builder.CreateLShr(builder.vector(members), sources),
                                        wide(builder.getInt1Ty()));
  return builder.CreateSelect(isMember, result, zeros);
}

/// The result, a scalar if it is uniform, given that no member is missing.
Value *collectInPlace(WarpBuilder &builder, Op op, CallInst &call) {
  if (op == Op::SyncWarp)
    return nullptr;
  if (op == Op::Shuffle)
    return shuffle(builder, call);
  Value *members = call.getArgOperand(0), *value = call.getArgOperand(1);
  const bool oneGroup = builder.shapes[members].isUniform();
  if (op == Op::Ballot)
    return oneGroup
               ? builder.CreateAnd(votes(builder, value), builder.at(members))
               : builder.CreateAnd(builder.splat(votes(builder, value)), builder.vector(members));
  if (op == Op::Match) {
    // 32-bit keys arrive extended, and compare twice as fast as they were.
    Value *keys =
        builder.vector(isa<ZExtInst, SExtInst>(value) &&
                               cast<User>(value)->getOperand(0)->getType()->isIntegerTy(32)
                           ? cast<User>(value)->getOperand(0)
                           : value);
    Value *peers = perGroup(builder, keys, [](Value *group) { return group; });
    return builder.CreateAnd(peers, builder.vector(members));
  }
  Value *values = builder.vector(value);
  auto reduce = [&](Value *lanes) {
    return reduceLanes(builder, ir::kindArgument<Update>(call, 2), values, lanes);
  };
  return oneGroup ? reduce(builder.CreateAnd(builder.mask, builder.at(members)))
                  : perGroup(builder, builder.vector(members), reduce);
}

Value *resultArray(WarpBuilder &builder) {
  return loadStrand(builder, builder.getPtrTy(), offsetof(abi::StrandContext, results));
}

/// What the scheduler has for the first of `lanes`, which may be none.
Value *loadResult(WarpBuilder &builder, Value *lanes) {
  Value *lane = builder.firstBit(builder.CreateOr(lanes, 1U << 31));
  return builder.CreateLoad(builder.getInt32Ty(),
                            builder.CreateGEP(builder.getInt32Ty(), resultArray(builder), lane));
}

/// The result of `call`, for the active lanes that `kept` leaves.
Value *loadResults(WarpBuilder &builder, CallInst &call, Value *kept) {
  if (call.getType()->isVoidTy())
    return nullptr;
  return builder.shapes[&call].isUniform()
             ? loadResult(builder, builder.CreateAnd(builder.mask, kept))
             : builder.CreateAlignedLoad(wide(builder.getInt32Ty()), resultArray(builder),
                                         Align(4));
}

Value *collectThroughScheduler(WarpBuilder &builder, Op op, CallInst &call) {
  AllocaInst *operands = createTemporary(
      builder, ArrayType::get(builder.getInt64Ty(), sizeof(abi::CollectiveOperands) / 8));
  constexpr size_t fields[] = {offsetof(abi::CollectiveOperands, members),
                               offsetof(abi::CollectiveOperands, value),
                               offsetof(abi::CollectiveOperands, extra)};
  for (auto [index, argument] : enumerate(call.args()))
    builder.CreateAlignedStore(
        builder.CreateZExt(builder.vector(argument), wide(builder.getIntNTy(index == 1 ? 64 : 32))),
        builder.CreatePtrAdd(operands, builder.getInt64(fields[index])), Align(8));
  return callEngine(builder, abi::warpCollectiveSymbol, waitFor(op), {builder.mask, operands});
}

struct Outcome {
  Value *result, *kept = nullptr;
};

Outcome resumableCollective(WarpBuilder &builder, Op op, CallInst &call) {
  Value *members = call.getArgOperand(0);
  Value *named = builder.shapes[members].isUniform()
                     ? builder.at(members)
                     : reduceLanes(builder, Update::Or, builder.vector(members), builder.mask);
  Value *live =
      builder.CreateLoad(builder.getInt32Ty(), loadStrand(builder, builder.getPtrTy(),
                                                          offsetof(abi::StrandContext, liveLanes)));
  Value *missing =
      builder.CreateAnd(builder.CreateAnd(named, live), builder.CreateNot(builder.mask));
  Value *kept = createTemporary(builder, builder.getInt32Ty());
  builder.CreateStore(builder.getInt32(~0U), kept);
  Value *result = builder.choose(
      builder.CreateIsNull(missing), [&] { return collectInPlace(builder, op, call); },
      [&] {
        Value *lanes = collectThroughScheduler(builder, op, call);
        builder.CreateStore(lanes, kept);
        return loadResults(builder, call, lanes);
      });
  return {result, builder.CreateLoad(builder.getInt32Ty(), kept)};
}

Outcome resumableWait(WarpBuilder &builder, Op op, CallInst &call) {
  auto operand = [&](unsigned index) {
    return call.arg_empty() ? builder.getInt32(0) : builder.anyLane(call.getArgOperand(index));
  };
  Value *kept = callEngine(
      builder, abi::warpWaitSymbol, waitFor(op),
      {builder.mask, operand(0), operand(1),
       op == Op::BarrierCount ? votes(builder, call.getArgOperand(2)) : builder.getInt32(0)});
  return {loadResults(builder, call, kept), kept};
}

/// Leaves the barrier for SplitAtBarriers, with the warp's count of votes.
Value *loopedBarrier(WarpBuilder &builder, Op op, CallInst &call) {
  Value *zero = builder.getInt32(0);
  if (op == Op::Barrier)
    return ir::createOp(builder, op, {zero, zero});
  return ir::createOp(
      builder, op,
      {zero, zero,
       builder.CreateUnaryIntrinsic(Intrinsic::ctpop, votes(builder, call.getArgOperand(2)))});
}

/// The engine itself looks whether any lane is missing.
Value *widenMultiply(WarpBuilder &builder, CallInst &call) {
  const Multiplied product = callMultiply(builder, call, builder.mask, builder.getInt32(0),
                                          [&](Value *fragment) { return builder.parts(fragment); });
  builder.define(&call, {.parts = Values(ArrayRef(product.registers))});
  return builder.unit.facts.form == abi::Form::Resumable ? product.kept : nullptr;
}

Outcome synchronise(WarpBuilder &builder, Op op, CallInst &call) {
  const bool resumable = builder.unit.facts.form == abi::Form::Resumable;
  if (op == Op::Yield || ir::classOf(op) == ir::OpClass::BlockSync)
    return resumable ? resumableWait(builder, op, call) : Outcome{loopedBarrier(builder, op, call)};
  return resumable ? resumableCollective(builder, op, call)
                   : Outcome{collectInPlace(builder, op, call)};
}

} // namespace

Value *reduceLanes(WarpBuilder &builder, Update how, Value *vector, Value *lanes) {
  const unsigned bits = vector->getType()->getScalarSizeInBits();
  const APInt zero(bits, 0), lowest = APInt::getSignedMinValue(bits);
  const std::tuple<Update, Intrinsic::ID, APInt> reductions[] = {
      {Update::Add, Intrinsic::vector_reduce_add, zero},
      {Update::And, Intrinsic::vector_reduce_and, ~zero},
      {Update::Or, Intrinsic::vector_reduce_or, zero},
      {Update::Xor, Intrinsic::vector_reduce_xor, zero},
      {Update::MinSigned, Intrinsic::vector_reduce_smin, ~lowest},
      {Update::MaxSigned, Intrinsic::vector_reduce_smax, lowest},
      {Update::MinUnsigned, Intrinsic::vector_reduce_umin, ~zero},
      {Update::MaxUnsigned, Intrinsic::vector_reduce_umax, zero},
  };
  for (const auto &[update, intrinsic, identity] : reductions)
    if (update == how)
      return builder.CreateUnaryIntrinsic(
          intrinsic, builder.blend(lanes, vector, ConstantInt::get(vector->getType(), identity)));
  return nullptr;
}

Value *keepInStep(WarpBuilder &builder, unsigned place) {
  if (builder.unit.facts.form != abi::Form::Resumable)
    return builder.mask;
  Value *isSplit = builder.CreateLoad(builder.getInt32Ty(),
                                      strandField(builder, offsetof(abi::StrandContext, isSplit)));
  return builder.choose(
      builder.CreateIsNull(isSplit), [&] { return builder.mask; },
      [&] {
        callEngine(
            builder, abi::warpWaitSymbol, abi::Wait::Position,
            {builder.mask, builder.getInt32(place), builder.getInt32(0), builder.getInt32(0)});
        return loadResult(builder, builder.mask);
      });
}

Value *widenSynchronisation(WarpBuilder &builder, CallInst &call) {
  if (ir::opOf(call) == Op::Multiply)
    return widenMultiply(builder, call);
  const Outcome outcome = synchronise(builder, *ir::opOf(call), call);
  if (builder.shapes[&call].isUniform())
    builder.define(&call, {.firsts = {outcome.result}});
  else
    builder.define(&call, {.parts = {outcome.result}});
  return outcome.kept;
}

} // namespace softwarp::passes
