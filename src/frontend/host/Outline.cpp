// A kernel has no machine code until its first launch. A debugger that is asked to break on one of
// its lines before then would take the next line that has code, in some host function, and would
// reject a condition on the kernel's variables. So the host's object gets an outline of each device
// function: its debug information, over one `nop` for each source position. Nothing calls it. The
// breakpoint lands there, and gains its real locations as the kernels are compiled.
#include "frontend/host/Outline.h"

#include "ir/DebugInfo.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace softwarp::frontend {
namespace {

Function *outline(Function &function, Module &into) {
  IRBuilder<> builder(into.getContext());
  auto *type = FunctionType::get(builder.getVoidTy(), false);
  Function *copy = Function::Create(type, GlobalValue::PrivateLinkage, "softwarp.outline", into);
  copy->addFnAttr(Attribute::OptimizeNone);
  copy->addFnAttr(Attribute::NoInline);
  copy->setSubprogram(function.getSubprogram());
  builder.SetInsertPoint(BasicBlock::Create(into.getContext(), "", copy));
  AllocaInst *anywhere = builder.CreateAlloca(builder.getInt8Ty());
  builder.SetInsertPoint(builder.CreateRetVoid());
  for (Instruction &instruction : instructions(function)) {
    for (DbgVariableRecord &record : filterDbgVars(instruction.getDbgRecordRange()))
      builder.GetInsertBlock()->insertDbgRecordBefore(
          DbgVariableRecord::createDVRDeclare(anywhere, record.getVariable(),
                                              record.getExpression(), record.getDebugLoc()),
          builder.GetInsertPoint());
    const DebugLoc &location = instruction.getDebugLoc();
    if (location && location != builder.getCurrentDebugLocation()) {
      builder.SetCurrentDebugLocation(location);
      builder.CreateCall(InlineAsm::get(type, "nop", "", /*hasSideEffects=*/true));
    }
  }
  return copy;
}

} // namespace

void addOutline(Unit &host, StringRef bitcode) {
  Module &module = *host.module;
  // A stub has the line of its kernel, but runs on the host.
  for (const Kernel &stub : host.kernels)
    stripDebugInfo(*stub.function);

  const std::unique_ptr<Module> device =
      cantFail(parseBitcodeFile({bitcode, "device code"}, module.getContext()));
  device->setIsNewDbgInfoFormat(true);
  module.setIsNewDbgInfoFormat(true);
  SmallVector<GlobalValue *> outlines;
  for (Function &function : *device)
    if (function.getSubprogram() && !function.isDeclaration())
      outlines.push_back(outline(function, module));
  appendToUsed(module, outlines);
  for (DICompileUnit *file : device->debug_compile_units()) {
    ir::describeBuiltins(*file);
    module.getOrInsertNamedMetadata("llvm.dbg.cu")->addOperand(file);
  }
}

} // namespace softwarp::frontend
