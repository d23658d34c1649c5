#include "frontend/device/KernelIR.h"

#include "frontend/ConstantUses.h"
#include "frontend/device/BuiltinVariables.h"
#include "frontend/device/KernelEntry.h"
#include "frontend/device/Launchers.h"
#include "frontend/emulation/Bridge.h"
#include "ir/Ops.h"
#include "ptx/InlineAssembly.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace softwarp::frontend {
namespace {

void replace(Instruction &old, Value *replacement) {
  old.replaceAllUsesWith(replacement);
  old.eraseFromParent();
}

/// Lists of constructors, annotations and used symbols mean nothing to the JIT.
void eraseSpecialGlobals(Module &module) {
  for (GlobalVariable &global : make_early_inc_range(module.globals()))
    if (global.getName().starts_with("llvm."))
      global.eraseFromParent();
}

void assignStorage(Unit &unit) {
  // Clang says this of whatever has external linkage, even of a constant.
  for (GlobalVariable &global : unit.module->globals())
    global.setExternallyInitialized(false);
  for (const Variable &variable : unit.variables) {
    ir::setStorage(*variable.global, variable.storage);
    variable.global->setExternallyInitialized(variable.hostMayName &&
                                              !variable.global->isConstant());
    if (variable.storage == ir::Storage::Shared)
      variable.global->setConstant(false);
  }
  erase_if(unit.variables, [](const Variable &variable) {
    return !variable.hostMayName || variable.global->isDeclaration();
  });
}

/// The front end has warned of each such call.
void trapAtHostCalls(Unit &unit) {
  for (Function *function : unit.hostFunctions)
    for (User *user : make_early_inc_range(function->users()))
      if (auto *call = dyn_cast<CallInst>(user); call && call->getCalledOperand() == function) {
        IRBuilder<> builder(call);
        ir::createTrap(builder, ir::Fault::HostCall);
        if (!call->getType()->isVoidTy())
          call->replaceAllUsesWith(Constant::getNullValue(call->getType()));
        call->eraseFromParent();
      }
  unit.hostFunctions.clear();
}

/// Keeps what the host can name and, if it is relocatable, what other modules can.
void dropUnreachable(Unit &unit, bool relocatable) {
  Module &module = *unit.module;
  SetVector<GlobalValue *> roots;
  for (const Kernel &kernel : unit.kernels)
    roots.insert(kernel.function);
  for (const Variable &variable : unit.variables)
    roots.insert(variable.global);
  for (GlobalObject &object : module.global_objects()) {
    object.setComdat(nullptr);
    object.setVisibility(GlobalValue::DefaultVisibility);
    if (!relocatable && !object.isDeclaration() && !object.hasLocalLinkage() &&
        !roots.contains(&object))
      object.setLinkage(GlobalValue::InternalLinkage);
  }
  module.getComdatSymbolTable().clear();

  appendToCompilerUsed(module, roots.getArrayRef());
  ModuleAnalysisManager analyses;
  GlobalDCEPass().run(module, analyses);
  eraseSpecialGlobals(module);
}

void lowerPrintf(CallInst &call) {
  IRBuilder<> builder(&call);
  SmallVector<Value *> values(drop_begin(call.args()));
  Value *arguments = ConstantPointerNull::get(builder.getPtrTy());
  if (!values.empty()) {
    auto *type = StructType::get(
        call.getContext(), to_vector(map_range(values, [](Value *v) { return v->getType(); })));
    arguments = new AllocaInst(type, 0, "", call.getFunction()->getEntryBlock().begin());
    for (auto [index, value] : enumerate(values))
      builder.CreateStore(value, builder.CreateStructGEP(type, arguments, index));
  }
  replace(call, ir::createOp(builder, ir::Op::Vprintf, {call.getArgOperand(0), arguments}));
}

/// Clang was asked for saturating casts so that it would not fold one to poison. The kernel IR's
/// own casts saturate too, and treat a NaN as the GPU does.
void lowerSaturatingCast(CallInst &call, Instruction::CastOps opcode) {
  auto *cast = CastInst::Create(opcode, call.getArgOperand(0), call.getType(), "", &call);
  cast->setDebugLoc(call.getDebugLoc());
  replace(call, cast);
}

void lowerCall(CallInst &call) {
  const Function *callee = call.getCalledFunction();
  if (!callee || !callee->isDeclaration())
    return;
  if (callee->getName() == "printf")
    lowerPrintf(call);
  else if (callee->getIntrinsicID() == Intrinsic::fptosi_sat)
    lowerSaturatingCast(call, Instruction::FPToSI);
  else if (callee->getIntrinsicID() == Intrinsic::fptoui_sat)
    lowerSaturatingCast(call, Instruction::FPToUI);
  else if (ir::opOf(*callee))
    call.setAttributes({}); // the declaration says all
}

/// Attributes with a name and a value describe the CPU that the host's code is for.
void dropTargetAttributes(Function &function) {
  AttributeMask named;
  for (Attribute attribute : function.getAttributes().getFnAttrs())
    if (attribute.isStringAttribute())
      named.addAttribute(attribute.getKindAsString());
  function.removeFnAttrs(named);
}

void lowerFunctions(Module &module) {
  for (Function &function : module) {
    dropTargetAttributes(function);
    for (Instruction &instruction : make_early_inc_range(instructions(function)))
      if (auto *call = dyn_cast<CallInst>(&instruction))
        lowerCall(*call);
  }
  for (Function &function : make_early_inc_range(module))
    if (function.isDeclaration() && function.use_empty())
      function.eraseFromParent();
    else if (std::optional<ir::Op> op = ir::opOf(function))
      ir::declare(*op, module);
}

} // namespace

Expected<std::vector<ir::KernelInfo>> makeKernelIR(Unit &unit, bool relocatable) {
  Module &module = *unit.module;
  eraseSpecialGlobals(module);
  assignStorage(unit);
  trapAtHostCalls(unit);
  addLaunchers(unit);
  dropHostBodies(unit);
  dropUnreachable(unit, relocatable);
  if (Error error = lowerBuiltinVariables(module))
    return error;
  lowerFunctions(module);

  for (GlobalVariable &global : module.globals())
    if (ir::storageOf(global) == ir::Storage::Shared)
      if (Error error = expandConstantUses(global))
        return error;

  std::vector<ir::KernelInfo> kernels;
  for (Kernel &kernel : unit.kernels)
    kernels.push_back(takeParameterBuffer(kernel));
  if (Error error = ptx::lowerInlineAssembly(module))
    return error;
  return kernels;
}

} // namespace softwarp::frontend
