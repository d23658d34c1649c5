// A call to the host goes through a thunk that the host's compiler builds, so that kernels need
// know nothing of by-value structures, variable arguments or unwinding:
//
//   device:  %r = call @f(%a, @count)   ->   frame.a = %a; call_host(@thunk, &frame); %r = frame.r
//   bridge:  thunk(frame) { frame->r = f(frame->a, &count); }
//
// Any other use of a host symbol, the thunk's included, becomes an external variable.
#include "frontend/emulation/Bridge.h"

#include "ir/Container.h"
#include "ir/Ops.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace softwarp::frontend {
namespace {

constexpr StringLiteral binderName = "softwarp.bind", thunkName = "softwarp.thunk",
                        boundPrefix = "softwarp.host.", emittedPrefix = "softwarp.emitted.";

class BridgeBuilder {
public:
  explicit BridgeBuilder(Unit &unit)
      : device(*unit.module), known(unit.hostSymbols), bridge("bridge", device.getContext()),
        fileSuffix("." + utohexstr(xxh3_64bits(ir::bitcodeOf(device)))),
        binder(startFunction(binderName, GlobalValue::ExternalLinkage)) {
    bridge.setDataLayout(device.getDataLayout());
    bridge.setTargetTriple(device.getTargetTriple());
  }

  Bridge run() {
    SmallVector<CallInst *> calls;
    for (Function &function : device)
      for (Instruction &instruction : instructions(function))
        if (auto *call = dyn_cast<CallInst>(&instruction))
          calls.push_back(call);
    for (CallInst *call : calls)
      rewrite(*call);

    for (GlobalObject *global : to_vector(make_pointer_range(device.global_objects()))) {
      if (!isHosts(global))
        continue;
      global->removeDeadConstantUsers();
      if (!global->use_empty())
        global->replaceAllUsesWith(
            bind(*counterpart(*global), known.at(global->getName()).isPrivate));
      global->eraseFromParent();
    }
    return {ir::bitcodeOf(bridge), std::move(used)};
  }

private:
  const HostSymbol *symbolOf(const Value *value) const {
    const auto found = isa<GlobalObject>(value) ? known.find(value->getName()) : known.end();
    return found == known.end() ? nullptr : &found->second;
  }

  bool isHosts(const Value *value) const {
    const HostSymbol *symbol = symbolOf(value);
    return symbol && symbol->kind != HostSymbol::Both;
  }

  /// A function of the bridge that takes one pointer. Code goes before the result.
  ReturnInst *startFunction(StringRef name, GlobalValue::LinkageTypes linkage) {
    IRBuilder<> builder(bridge.getContext());
    Function *function = Function::Create(
        FunctionType::get(builder.getVoidTy(), builder.getPtrTy(), false), linkage, name, bridge);
    builder.SetInsertPoint(BasicBlock::Create(bridge.getContext(), "", function));
    return builder.CreateRetVoid();
  }

  GlobalValue *counterpart(GlobalObject &global) {
    const StringRef name = global.getName();
    if (GlobalValue *existing = bridge.getNamedValue(name))
      return existing;
    if (const HostSymbol *symbol = symbolOf(&global))
      used[name] = *symbol;
    if (auto *function = dyn_cast<Function>(&global))
      return Function::Create(function->getFunctionType(), GlobalValue::ExternalLinkage, name,
                              bridge);
    auto &variable = cast<GlobalVariable>(global);
    auto *copy = new GlobalVariable(bridge, variable.getValueType(), false,
                                    GlobalValue::ExternalLinkage, nullptr, name);
    copy->setThreadLocalMode(variable.getThreadLocalMode());
    copy->setAlignment(variable.getAlign());
    if (used.at(name).kind == HostSymbol::Static) {
      // What is constructed at run time may start out partly filled in, which is of no use here.
      Constant *initial = variable.getInitializer();
      copy->setInitializer(initial->needsRelocation() ? Constant::getNullValue(initial->getType())
                                                      : initial);
      copy->setLinkage(used.at(name).isPrivate ? GlobalValue::InternalLinkage
                                               : GlobalValue::LinkOnceODRLinkage);
    }
    return copy;
  }

  /// The device's variable that will be at the address of `target`.
  Constant *bind(GlobalValue &target, bool isPrivate) {
    const std::string name = (boundPrefix + target.getName() + (isPrivate ? fileSuffix : "")).str();
    IRBuilder<> builder(binder);
    Type *pointer = builder.getPtrTy();
    builder.CreateCall(
        bridge.getOrInsertFunction("__cudaRegisterHostSymbol", builder.getVoidTy(), pointer,
                                   pointer, pointer),
        {binder->getFunction()->getArg(0), builder.CreateGlobalString(name), &target});
    return device.getOrInsertGlobal(name, isa<Function>(target) ? builder.getInt8Ty()
                                                                : target.getValueType());
  }

  void rewrite(CallInst &call) {
    const Value *callee = call.getCalledOperand();
    if (callee->getName() == "__cxa_throw") { // device code has no handlers
      IRBuilder<> builder(&call);
      ir::createTrap(builder, ir::Fault::Exception);
      call.eraseFromParent();
    } else if (isHosts(callee) || (call.getIntrinsicID() == Intrinsic::threadlocal_address &&
                                   isHosts(call.getArgOperand(0)))) {
      callThroughThunk(call);
    } else if (call.isIndirectCall()) {
      callThroughThunk(addHostBranch(call));
    }
  }

  /// A pointer may be to a function of either side. Returns the call for the host's.
  static CallInst &addHostBranch(CallInst &call) {
    IRBuilder<> builder(&call);
    Value *address = builder.CreatePtrToInt(call.getCalledOperand(), builder.getInt64Ty());
    Value *isHosts =
        builder.CreateAnd(builder.CreateIsNotNull(address),
                          builder.CreateICmpULT(address, builder.getInt64(ir::leastFunctionToken)));
    Instruction *onHost, *onDevice;
    SplitBlockAndInsertIfThenElse(isHosts, &call, &onHost, &onDevice);
    auto *twin = cast<CallInst>(call.clone());
    twin->insertBefore(onHost);
    if (!call.use_empty()) {
      PHINode *result = PHINode::Create(call.getType(), 2, "", call.getParent()->begin());
      call.replaceAllUsesWith(result);
      result->addIncoming(&call, onDevice->getParent());
      result->addIncoming(twin, onHost->getParent());
    }
    call.moveBefore(onDevice);
    return *twin;
  }

  void callThroughThunk(CallInst &call) {
    SmallVector<Type *> fields(map_range(call.operand_values(), std::mem_fn(&Value::getType)));
    if (!call.use_empty())
      fields.push_back(call.getType());
    auto *layout = StructType::get(call.getContext(), fields);
    auto *frame = new AllocaInst(layout, 0, "", call.getFunction()->getEntryBlock().begin());
    IRBuilder<> here(&call), there(startFunction(thunkName, GlobalValue::InternalLinkage));
    Function &thunk = *there.GetInsertBlock()->getParent();
    const auto fieldThere = [&](unsigned index) {
      return there.CreateStructGEP(layout, thunk.getArg(0), index);
    };

    SmallVector<Value *> operands; // the callee is the last
    for (Use &operand : call.operands()) {
      if (symbolOf(operand) || (call.isCallee(&operand) && isa<Function>(operand))) {
        operands.push_back(counterpart(*cast<GlobalObject>(operand)));
        continue;
      }
      here.CreateStore(operand, here.CreateStructGEP(layout, frame, operand.getOperandNo()));
      operands.push_back(there.CreateLoad(operand->getType(), fieldThere(operand.getOperandNo())));
    }
    CallInst *real =
        there.CreateCall(call.getFunctionType(), operands.back(), ArrayRef(operands).drop_back());
    real->setAttributes(call.getAttributes().removeFnAttributes(call.getContext()));
    real->setCallingConv(call.getCallingConv());

    ir::createOp(here, ir::Op::CallHost, {bind(thunk, /*isPrivate=*/true), frame});
    if (!call.use_empty()) {
      const unsigned result = fields.size() - 1;
      there.CreateStore(real, fieldThere(result));
      call.replaceAllUsesWith(
          here.CreateLoad(call.getType(), here.CreateStructGEP(layout, frame, result)));
    }
    call.eraseFromParent();
  }

  Module &device;
  const HostSymbols &known;
  Module bridge;
  const std::string fileSuffix;
  ReturnInst *binder;
  HostSymbols used;
};

} // namespace

void dropHostBodies(Unit &device) {
  for (const auto &[name, symbol] : device.hostSymbols)
    if (Function *function = device.module->getFunction(name);
        function && symbol.kind == HostSymbol::Host) {
      function->deleteBody();
      function->setComdat(nullptr);
    }
}

Bridge buildBridge(Unit &device) {
  ir::markEmulated(*device.module);
  return BridgeBuilder(device).run();
}

Expected<Function *> linkBridge(Unit &host, const Bridge &bridge) {
  Module &module = *host.module;
  std::unique_ptr<Module> source =
      cantFail(parseBitcodeFile({bridge.bitcode, "bridge"}, module.getContext()));
  // The linker matches only equal names, and no static ones.
  StringMap<WeakTrackingVH> definitions;
  for (const auto &[name, symbol] : bridge.symbols) {
    Value *emitted = host.emittedForDevice.lookup(name);
    if (!emitted)
      emitted = module.getNamedValue(name);
    if (!emitted && symbol.needsDefinition)
      return createStringError("-deviceemu: device code uses the host's " + demangle(name) +
                               ", which the host's pass does not define; use it outside "
                               "`#ifdef __CUDA_ARCH__`");
    if (!emitted)
      continue;
    GlobalValue *stand = source->getNamedValue(name);
    if (auto *variable = dyn_cast<GlobalVariable>(stand))
      variable->setInitializer(nullptr);
    stand->setLinkage(GlobalValue::ExternalLinkage);
    stand->setName(emittedPrefix + name);
    definitions[stand->getName()] = emitted;
  }
  if (Linker::linkModules(module, std::move(source)))
    return createStringError("-deviceemu: cannot link the calls to host functions");
  for (const auto &[name, definition] : definitions)
    if (GlobalValue *stand = module.getNamedValue(name)) {
      stand->replaceAllUsesWith(definition);
      stand->eraseFromParent();
    }
  Function *binder = module.getFunction(binderName);
  binder->setLinkage(GlobalValue::InternalLinkage);
  return binder;
}

} // namespace softwarp::frontend
