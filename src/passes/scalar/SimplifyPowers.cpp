// SimplifyPowers: a power with one of the everyday exponents takes a few instructions, not sixty.
//   before:  pow(%x, 2.0)
//   after:   fmul %x, %x
// Each form stays within CUDA's error bound, and has pow's results for zeros and infinities.
// Needs:  products already fused, as a GPU would not fuse these.
#include "passes/Passes.h"

#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

/// Null for any other exponent.
Value *power(IRBuilder<> &builder, Value *x, const ConstantFP &exponent) {
  Type *type = x->getType();
  if (exponent.isExactlyValue(2))
    return builder.CreateFMul(x, x);
  if (exponent.isExactlyValue(3))
    return builder.CreateFMul(builder.CreateFMul(x, x), x);
  if (exponent.isExactlyValue(-1))
    return builder.CreateFDiv(ConstantFP::get(type, 1), x);
  if (!exponent.isExactlyValue(0.5))
    return nullptr;
  Value *isLowest = builder.CreateFCmpOEQ(x, ConstantFP::getInfinity(type, /*Negative=*/true));
  Value *root = builder.CreateUnaryIntrinsic(
      Intrinsic::sqrt, builder.CreateSelect(isLowest, ConstantFP::getInfinity(type), x));
  return builder.CreateFAdd(root, ConstantFP::get(type, 0)); // the root of -0 is +0
}

} // namespace

void simplifyPowers(Unit &unit) {
  for (Function *function : unit.userFunctions())
    for (CallInst *call : collect<CallInst>(*function)) {
      if (!isLibraryCall(*call, "pow") && !isLibraryCall(*call, "powf"))
        continue;
      IRBuilder<> builder(call);
      if (const auto *exponent = dyn_cast<ConstantFP>(call->getArgOperand(1)))
        if (Value *simpler = power(builder, call->getArgOperand(0), *exponent))
          replaceAndErase(*call, simpler);
    }
}

} // namespace softwarp::passes
