#include "frontend/device/Launchers.h"

#include "ir/Ops.h"
#include "softwarp/runtime_calls.h"

#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using __softwarp::RuntimeArguments;

namespace softwarp::frontend {
namespace {

Value *allocate(IRBuilder<> &builder, uint64_t bytes) {
  AllocaInst *buffer = builder.CreateAlloca(ArrayType::get(builder.getInt8Ty(), bytes));
  buffer->setAlignment(bufferAlignment);
  return buffer;
}

/// The reverse of what takeParameterBuffer does.
Value *packParameters(IRBuilder<> &builder, ArrayRef<KernelParameter> parameters, Function &stub) {
  // A register may be wider than the part of the parameter that it holds.
  constexpr uint64_t overhang = 16;
  Value *buffer = allocate(
      builder,
      (parameters.empty() ? 0 : parameters.back().offset + parameters.back().size) + overhang);
  Argument *argument = stub.arg_begin();
  for (const KernelParameter &parameter : parameters) {
    auto at = [&](uint32_t offset) {
      return builder.CreatePtrAdd(buffer, builder.getInt64(offset));
    };
    if (parameter.byAddress)
      builder.CreateMemCpy(at(parameter.offset), commonAlignment(bufferAlignment, parameter.offset),
                           argument++, parameter.alignment, parameter.size);
    for (const uint32_t piece : parameter.pieces) {
      Value *value = argument++;
      if (value->getType()->isIntegerTy(1))
        value = builder.CreateZExt(value, builder.getInt8Ty());
      builder.CreateAlignedStore(value, at(parameter.offset + piece),
                                 commonAlignment(bufferAlignment, parameter.offset + piece));
    }
  }
  return buffer;
}

void addLauncher(const Kernel &kernel) {
  Function &target = *kernel.function;
  Function *stub = Function::Create(
      target.getFunctionType(),
      target.hasLocalLinkage() ? GlobalValue::InternalLinkage : GlobalValue::LinkOnceODRLinkage,
      __softwarp::launcherPrefix + target.getName(), target.getParent());
  stub->setAttributes(target.getAttributes().removeFnAttributes(target.getContext()));
  target.replaceUsesWithIf(stub, [](Use &) { return true; }); // but not in debug information

  IRBuilder<> builder(BasicBlock::Create(target.getContext(), "", stub));
  Value *arguments = allocate(builder, sizeof(RuntimeArguments));
  auto set = [&](size_t field, Value *value) {
    builder.CreateStore(value, builder.CreatePtrAdd(arguments, builder.getInt64(field)));
  };
  set(offsetof(RuntimeArguments, parameters), packParameters(builder, kernel.parameters, *stub));
  set(offsetof(RuntimeArguments, kernel), stub);
  Value *firstThread = builder.CreateMul(ir::createSpecial(builder, ir::Special::Warp),
                                         builder.getInt32(ir::warpSize));
  ir::createOp(builder, ir::Op::RuntimeCall,
               {builder.getInt32(unsigned(__softwarp::RuntimeCall::Launch)), arguments,
                builder.CreateAdd(firstThread, ir::createSpecial(builder, ir::Special::Lane))});
  builder.CreateRetVoid();
}

} // namespace

void addLaunchers(Unit &unit) {
  auto isUsed = [](const Kernel &kernel) {
    kernel.function->removeDeadConstantUsers();
    return !kernel.function->use_empty();
  };
  // The device runtime's own kernels are for device code alone.
  erase_if(unit.kernels, [&](const Kernel &kernel) {
    if (isUsed(kernel) || !kernel.function->getName().starts_with("_ZN10__softwarp"))
      return false;
    kernel.function->eraseFromParent();
    return true;
  });
  for (const Kernel &kernel : concat<Kernel>(unit.kernels, unit.importedKernels))
    if (isUsed(kernel))
      addLauncher(kernel);
}

} // namespace softwarp::frontend
