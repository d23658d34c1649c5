// FlattenAddresses: leaves one form of address arithmetic for the later passes to understand.
//   before:  gep [16 x float], %tile, %y, %x
//   after:   ptradd (ptradd %tile, %y << 6), %x << 2
// Code from PTX adds integers instead, and gets the same form:
//   before:  inttoptr (%base + (sext %i << 2))
//   after:   ptradd (inttoptr %base), sext %i << 2
// Leaves: no lifetime markers or optimiser hints, and no constant expressions on addresses.
#include "passes/Passes.h"
#include "passes/analysis/Addresses.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

/// A GPU's shared addresses have 32 bits, so there an unsigned index that has wrapped counts back.
Value *wrapIfShared(Value *index, const GetElementPtrInst &step) {
  auto *widened = dyn_cast<ZExtInst>(index);
  return widened && widened->getSrcTy()->isIntegerTy(32) && !widened->hasNonNeg() &&
                 windowOf(step.getPointerOperand()) == Window::Shared
             ? widened->getOperand(0)
             : index;
}

Value *flatten(IRBuilder<> &builder, GetElementPtrInst &step) {
  MapVector<Value *, APInt> terms;
  APInt constant(64, 0);
  [[maybe_unused]] const bool fixedSize =
      step.collectOffset(step.getDataLayout(), 64, terms, constant);
  assert(fixedSize);
  Value *address = step.getPointerOperand();
  for (auto &[index, scale] : terms) {
    Value *offset = builder.CreateSExtOrTrunc(wrapIfShared(index, step), builder.getInt64Ty());
    if (!scale.isOne())
      offset = scale.isPowerOf2() ? builder.CreateShl(offset, scale.logBase2())
                                  : builder.CreateMul(offset, builder.getInt(scale));
    address = builder.CreatePtrAdd(address, offset);
  }
  return constant.isZero() ? address : builder.CreatePtrAdd(address, builder.getInt(constant));
}

/// Of two integers that add up to an address, the offset is the one too small to be an address.
Value *recoverPointer(IRBuilder<> &builder, Value *integer, const DataLayout &layout) {
  constexpr unsigned offsetSignBits = 24;
  if (auto *sum = dyn_cast<AddOperator>(integer))
    for (unsigned side : {1, 0})
      if (ComputeNumSignBits(sum->getOperand(side), layout) >= offsetSignBits)
        return builder.CreatePtrAdd(recoverPointer(builder, sum->getOperand(!side), layout),
                                    sum->getOperand(side));
  if (auto *cast = dyn_cast<PtrToIntInst>(integer))
    return cast->getPointerOperand();
  return builder.CreateIntToPtr(integer, builder.getPtrTy());
}

void dropHint(IntrinsicInst &call) {
  switch (call.getIntrinsicID()) {
  case Intrinsic::expect:
  case Intrinsic::expect_with_probability:
  case Intrinsic::launder_invariant_group:
  case Intrinsic::strip_invariant_group:
    return replaceAndErase(call, call.getArgOperand(0));
  case Intrinsic::is_constant:
  case Intrinsic::objectsize:
    return; // the code generator answers these
  default:
    if (call.isAssumeLikeIntrinsic() || call.getIntrinsicID() == Intrinsic::prefetch)
      replaceAndErase(call, call.use_empty() ? nullptr : PoisonValue::get(call.getType()));
  }
}

} // namespace

void flattenAddresses(Unit &unit) {
  convertUsersOfConstantsToInstructions(
      SmallVector<Constant *>(make_pointer_range(unit.module.globals())));
  for (Function *function : unit.userFunctions()) {
    for (Instruction *instruction : collect<Instruction>(*function)) {
      IRBuilder<> builder(instruction);
      if (auto *step = dyn_cast<GetElementPtrInst>(instruction))
        replaceAndErase(*step, flatten(builder, *step));
      else if (isa<IntToPtrInst>(instruction) &&
               instruction->getOperand(0)->getType()->isIntegerTy(64))
        replaceAndErase(*instruction, recoverPointer(builder, instruction->getOperand(0),
                                                     unit.module.getDataLayout()));
      else if (auto *call = dyn_cast<IntrinsicInst>(instruction))
        dropHint(*call);
    }
    unit.stock.run(*function, "lower-constant-intrinsics,early-cse");
  }
}

} // namespace softwarp::passes
