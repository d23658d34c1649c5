// FlushSubnormals: under -ftz=true, float arithmetic takes subnormals to be zero, and double does
// not. The CPU has a mode for this, but it covers both. So a kernel without doubles runs in that
// mode, at no cost, and any other gets explicit code:
//   before:  fmul %a, %b
//   after:   flush(fmul flush(%a), flush(%b))
#include "passes/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

bool computes(const Instruction &instruction) {
  return isa<BinaryOperator, FCmpInst, FPTruncInst, FPToSIInst, FPToUIInst, IntrinsicInst>(
             instruction) ||
         isLibraryCall(instruction);
}

bool computesWithDoubles(const Instruction &instruction) {
  return computes(instruction) && any_of(instruction.operand_values(), [](const Value *operand) {
           return operand->getType()->isDoubleTy();
         });
}

/// A product and not a select, so that the result still counts as arithmetic, with its one NaN.
Instruction *flush(IRBuilder<> &builder, Value *value) {
  Type *type = value->getType();
  Value *isTiny = builder.CreateFCmpOLT(builder.CreateUnaryIntrinsic(Intrinsic::fabs, value),
                                        ConstantFP::get(type, std::numeric_limits<float>::min()));
  return builder.Insert(BinaryOperator::CreateFMul(
      value, builder.CreateSelect(isTiny, ConstantFP::get(type, 0), ConstantFP::get(type, 1))));
}

void flushExplicitly(Function &function) {
  for (Instruction *instruction : collect<Instruction>(function)) {
    if (!computes(*instruction))
      continue;
    IRBuilder<> builder(instruction);
    for (Use &operand : instruction->operands())
      if (auto *source = dyn_cast<Instruction>(operand);
          operand->getType()->isFloatTy() && !(source && computes(*source)))
        operand = flush(builder, operand);
    if (!instruction->getType()->isFloatTy())
      continue;
    const SmallVector<Use *> uses(make_pointer_range(instruction->uses()));
    builder.SetInsertPoint(instruction->getNextNode());
    Value *flushed = flush(builder, instruction);
    for (Use *use : uses)
      *use = flushed;
  }
}

} // namespace

void flushSubnormals(Unit &unit) {
  if (unit.kernel->getDenormalMode(APFloat::IEEEsingle()) == DenormalMode::getIEEE())
    return;
  const SmallVector<Function *> functions = unit.userFunctions();
  unit.facts.flushesSubnormals = none_of(functions, [](Function *function) {
    return any_of(instructions(*function), computesWithDoubles);
  });
  if (unit.facts.flushesSubnormals)
    return;
  unit.kernel->removeFnAttr("denormal-fp-math-f32"); // or LLVM would drop the tests as needless
  for (Function *function : functions)
    flushExplicitly(*function);
}

} // namespace softwarp::passes
