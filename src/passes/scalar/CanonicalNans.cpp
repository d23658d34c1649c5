// CanonicaliseNans: a GPU's float arithmetic has one NaN, 0x7fffffff, where a CPU's has many.
//   before:  store (fadd %a, %b), %p
//   after:   store (isnan(%sum) ? 0x7fffffff : %sum), %p
// That is done only where the bits can be seen, not after each operation. A NaN that is merely
// copied keeps its payload. Doubles need nothing: there the two machines agree.
#include "passes/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

bool isArithmetic(const Value &value) {
  if (const auto *intrinsic = dyn_cast<IntrinsicInst>(&value))
    return intrinsic->getIntrinsicID() != Intrinsic::copysign;
  return isa<BinaryOperator, UnaryOperator>(value) || isLibraryCall(value);
}

/// The operands whose bits an instruction passes on, perhaps with another sign.
SmallVector<Use *, 2> passedOn(Value &value) {
  auto *instruction = dyn_cast<Instruction>(&value);
  if (!instruction || isArithmetic(value))
    return {};
  if (isa<PHINode>(value))
    return SmallVector<Use *, 2>(make_pointer_range(instruction->operands()));
  if (isa<SelectInst>(value))
    return {&instruction->getOperandUse(1), &instruction->getOperandUse(2)};
  if (isa<FreezeInst, IntrinsicInst>(value))
    return {&instruction->getOperandUse(0)};
  return {};
}

/// The values that hold, on some path, the bits of a value that `isSource`.
DenseSet<Value *> spread(ArrayRef<Value *> floats, function_ref<bool(Value &)> isSource) {
  DenseSet<Value *> reached;
  SmallVector<Value *> pending(make_filter_range(floats, [&](Value *v) { return isSource(*v); }));
  while (!pending.empty())
    if (Value *value = pending.pop_back_val(); reached.insert(value).second)
      for (Use &use : value->uses())
        if (use.getUser()->getType()->isFloatTy() && is_contained(passedOn(*use.getUser()), &use))
          pending.push_back(use.getUser());
  return reached;
}

bool showsBits(const Instruction &user) {
  return isa<StoreInst, BitCastInst, FPExtInst, ReturnInst, InsertValueInst, InsertElementInst>(
             user) ||
         (isa<CallInst>(user) && !isa<IntrinsicInst>(user) && !isLibraryCall(user));
}

void canonicaliseUse(Use &use) {
  auto *user = cast<Instruction>(use.getUser());
  auto *phi = dyn_cast<PHINode>(user);
  IRBuilder<> builder(phi ? phi->getIncomingBlock(use)->getTerminator() : user);
  Constant *nan =
      ConstantFP::get(use->getContext(), APFloat(APFloat::IEEEsingle(), APInt(32, 0x7fffffff)));
  Value *canonical = builder.CreateSelect(builder.CreateFCmpUNO(use, use), nan, use);
  if (phi)
    phi->setIncomingValueForBlock(phi->getIncomingBlock(use), canonical);
  else
    use = canonical;
}

void canonicalise(Function &function) {
  SmallVector<Value *> floats;
  SmallVector<Use *> seen;
  for (Argument &argument : function.args())
    if (argument.getType()->isFloatTy())
      floats.push_back(&argument);
  for (Instruction *instruction : collect<Instruction>(function)) {
    if (instruction->getType()->isFloatTy())
      floats.push_back(instruction);
    for (Use &operand : instruction->operands())
      if (operand->getType()->isFloatTy() && showsBits(*instruction))
        seen.push_back(&operand);
  }
  const DenseSet<Value *> computed = spread(floats, isArithmetic);
  const DenseSet<Value *> copied = spread(floats, [](Value &value) {
    return !isArithmetic(value) && passedOn(value).empty() && !isa<SIToFPInst, UIToFPInst>(value);
  });

  // Where computed and copied values merge, go back to just before they do.
  DenseSet<Value *> visited;
  while (!seen.empty()) {
    Use &use = *seen.pop_back_val();
    if (!computed.contains(use))
      continue;
    if (!copied.contains(use))
      canonicaliseUse(use);
    else if (visited.insert(use).second)
      append_range(seen, passedOn(*use));
  }
}

} // namespace

void canonicaliseNans(Unit &unit) {
  for (Function *function : unit.userFunctions()) {
    unit.stock.run(*function, "loop-simplify,lcssa"); // so that the test lands after a loop
    canonicalise(*function);
  }
}

} // namespace softwarp::passes
