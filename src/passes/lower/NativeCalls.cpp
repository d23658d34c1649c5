#include "passes/lower/NativeCalls.h"

#include "ir/Symbols.h"

#include "llvm/IR/Module.h"

using namespace llvm;

namespace softwarp::passes {

bool isNativeCall(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  // One that returns nothing has been given its arrays already.
  return call && !call->getType()->isVoidTy() && ir::isNative(*call->getCalledOperand());
}

AllocaInst *createTemporary(IRBuilderBase &builder, Type *type) {
  BasicBlock &entry = builder.GetInsertBlock()->getParent()->getEntryBlock();
  const Align alignment = std::min(entry.getDataLayout().getPrefTypeAlign(type), Align(64));
  auto *slot = new AllocaInst(type, 0, nullptr, alignment);
  slot->insertInto(&entry, entry.begin());
  return slot;
}

Value *callNative(IRBuilderBase &builder, const CallInst &call, ArrayRef<Value *> arguments) {
  auto *lanes = dyn_cast<FixedVectorType>(arguments.front()->getType());
  AllocaInst *result =
      createTemporary(builder, arguments.front()->getType()->getWithNewType(call.getType()));
  SmallVector<Value *> arrays{result};
  for (Value *argument : arguments) {
    AllocaInst *array = createTemporary(builder, argument->getType());
    builder.CreateAlignedStore(argument, array, array->getAlign());
    arrays.push_back(array);
  }
  SmallVector<Type *> types(arrays.size(), builder.getPtrTy());
  types.push_back(builder.getInt32Ty());
  arrays.push_back(builder.getInt32(lanes ? lanes->getNumElements() : 1));
  // The declaration has the scalar form, and its promise to touch no memory is void in this one.
  auto *native = cast<Function>(call.getCalledOperand());
  native->setAttributes({});
  builder.CreateCall(FunctionType::get(builder.getVoidTy(), types, false), native, arrays);
  return builder.CreateAlignedLoad(result->getAllocatedType(), result, result->getAlign());
}

} // namespace softwarp::passes
