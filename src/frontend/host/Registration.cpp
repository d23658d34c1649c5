#include "frontend/host/Registration.h"

#include "frontend/ConstantUses.h"
#include "frontend/host/Outline.h"
#include "ir/Container.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

#include <map>

using namespace llvm;

namespace softwarp::frontend {
namespace {

constexpr uint32_t wrapperMagic = 0x466243b1, wrapperVersion = 1;
constexpr int firstConstructorPriority = 101;

using DeviceNames = DenseMap<const GlobalValue *, StringRef>;

/// Finds the device's name for each of the host's stubs and shadows. Lambdas from one use of a
/// macro share an identity, and pair up in the order of their numbers.
DeviceNames matchSymbols(const Unit &host, const DeviceCode &device) {
  struct Candidates {
    SmallVector<const GlobalValue *, 1> host;
    SmallVector<StringRef, 1> device;
  };
  std::map<StringRef, Candidates> byIdentity;
  for (const Kernel &kernel : host.kernels)
    byIdentity[kernel.identity].host.push_back(kernel.function);
  for (const Variable &variable : host.variables)
    byIdentity[variable.identity].host.push_back(variable.global);
  for (const DeviceSymbol &symbol : device.symbols)
    byIdentity[symbol.identity].device.push_back(symbol.name);

  auto order = [](StringRef name) { return std::pair(name.size(), name); };
  DeviceNames names;
  for (Candidates &candidates : make_second_range(byIdentity)) {
    if (candidates.host.size() != candidates.device.size())
      continue; // the runtime refuses what was never registered
    sort(candidates.host,
         [&](auto *a, auto *b) { return order(a->getName()) < order(b->getName()); });
    sort(candidates.device, [&](StringRef a, StringRef b) { return order(a) < order(b); });
    for (auto [value, name] : zip(candidates.host, candidates.device))
      names[value] = name;
  }
  return names;
}

/// Replaces a managed variable with the pointer to it, which is returned.
Expected<GlobalVariable *> accessThroughSlot(GlobalVariable &variable) {
  if (Error error = expandConstantUses(variable))
    return error;
  PointerType *pointer = variable.getType();
  auto *slot =
      new GlobalVariable(*variable.getParent(), pointer, false, variable.getLinkage(),
                         variable.isDeclaration() ? nullptr : ConstantPointerNull::get(pointer),
                         variable.getName() + ".managed");
  slot->setVisibility(variable.getVisibility());
  SmallVector<DIGlobalVariableExpression *> descriptions;
  variable.getDebugInfo(descriptions);
  for (const DIGlobalVariableExpression *each : descriptions)
    slot->addDebugInfo(DIGlobalVariableExpression::get(
        variable.getContext(), each->getVariable(),
        DIExpression::prepend(each->getExpression(), DIExpression::DerefBefore)));
  while (!variable.use_empty()) {
    Use &use = *variable.use_begin();
    auto *user = cast<Instruction>(use.getUser());
    auto *phi = dyn_cast<PHINode>(user);
    IRBuilder<> builder(phi ? phi->getIncomingBlock(use)->getTerminator() : user);
    Value *address = builder.CreateLoad(pointer, slot);
    if (phi)
      phi->setIncomingValueForBlock(phi->getIncomingBlock(use), address);
    else
      use.set(address);
  }
  variable.eraseFromParent();
  return slot;
}

/// Host code may read a device variable that is const, but Clang leaves every shadow undefined.
GlobalVariable *withInitialValue(GlobalVariable &shadow, const ir::VariableInfo &device) {
  std::string bytes = device.initial.str();
  bytes.resize(device.size);
  Constant *value = ConstantDataArray::getString(shadow.getContext(), bytes, false);
  auto *defined =
      new GlobalVariable(*shadow.getParent(), value->getType(), true, shadow.getLinkage(), value);
  defined->copyAttributesFrom(&shadow);
  defined->setComdat(shadow.getComdat());
  defined->takeName(&shadow);
  shadow.replaceAllUsesWith(defined);
  shadow.eraseFromParent();
  return defined;
}

/// Writes the body of one function without parameters.
class Writer {
public:
  Writer(Module &module, StringRef name) : module(module), builder(module.getContext()) {
    function = Function::createWithDefaultAttr(FunctionType::get(builder.getVoidTy(), false),
                                               GlobalValue::InternalLinkage, 0, name, &module);
    builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", function));
    builder.SetInsertPoint(builder.CreateRetVoid());
  }

  Value *call(StringRef callee, ArrayRef<Value *> arguments, Type *result = nullptr) {
    auto types = to_vector(map_range(arguments, [](Value *value) { return value->getType(); }));
    auto *type = FunctionType::get(result ? result : builder.getVoidTy(), types, false);
    return builder.CreateCall(module.getOrInsertFunction(callee, type), arguments);
  }

  Module &module;
  IRBuilder<> builder;
  Function *function;
};

GlobalVariable *addGlobal(Module &module, Constant *value, bool constant, StringRef name) {
  return new GlobalVariable(module, value->getType(), constant, GlobalValue::InternalLinkage, value,
                            name);
}

/// A system may have NVIDIA's runtime in a folder that linkers search. Under it every call would
/// fail, and many programs would not notice.
void checkRuntime(Writer &constructor) {
  constexpr StringLiteral warning =
      "softwarp: warning: this program has loaded NVIDIA's libcudart, which cannot run its "
      "kernels; start it with `softwarp run`\n";
  IRBuilder<> &builder = constructor.builder;
  Value *ours = constructor.call("dlsym",
                                 {ConstantPointerNull::get(builder.getPtrTy()),
                                  builder.CreateGlobalString("__cudaResolveName")},
                                 builder.getPtrTy());
  Instruction *rest = &*builder.GetInsertPoint();
  builder.SetInsertPoint(SplitBlockAndInsertIfThen(builder.CreateIsNull(ours), rest, false));
  constructor.call(
      "write",
      {builder.getInt32(2), builder.CreateGlobalString(warning), builder.getInt64(warning.size())},
      builder.getInt64Ty());
  builder.SetInsertPoint(rest);
}

/// Registers the container, has it unregistered at exit, and returns its handle.
Value *registerContainer(Writer &constructor, StringRef container) {
  Module &module = constructor.module;
  IRBuilder<> &builder = constructor.builder;
  Constant *null = ConstantPointerNull::get(builder.getPtrTy());
  GlobalVariable *bytes =
      addGlobal(module, ConstantDataArray::getString(module.getContext(), container, false), true,
                "softwarp.container");
  bytes->setAlignment(Align(16));
  Constant *wrapper = ConstantStruct::getAnon(
      {builder.getInt32(wrapperMagic), builder.getInt32(wrapperVersion), bytes, null});
  Value *handle =
      constructor.call("__cudaRegisterFatBinary",
                       addGlobal(module, wrapper, true, "softwarp.wrapper"), builder.getPtrTy());

  GlobalVariable *saved = addGlobal(module, null, false, "softwarp.handle");
  builder.CreateStore(handle, saved);
  Writer destructor(module, "softwarp.unregister");
  destructor.call("__cudaUnregisterFatBinary",
                  destructor.builder.CreateLoad(builder.getPtrTy(), saved));
  constructor.call("atexit", destructor.function, builder.getInt32Ty());
  return handle;
}

/// These decide how memory is laid out, so they come before the registration of any file.
void prepareRuntime(Module &module, const DeviceCode &device) {
  Writer constructor(module, "softwarp.prepare");
  if (device.bridge)
    constructor.call("__cudaPrepareEmulation", {});
  if (device.debug)
    constructor.call("__cudaPrepareDebugging", {});
  appendToGlobalCtors(module, constructor.function, firstConstructorPriority - 1);
}

/// Where the runtime is to find a device variable on the host.
struct Shadow {
  GlobalVariable *global;
  ir::VariableInfo device;
};

Expected<std::vector<Shadow>> prepareShadows(Unit &host, const DeviceCode &device,
                                             const DeviceNames &names) {
  ir::Container container;
  if (!device.container.empty())
    if (Error error = ir::unpack(device.container).moveInto(container))
      return error;
  StringMap<const ir::VariableInfo *> defined;
  for (const ir::VariableInfo &variable : container.variables)
    defined[variable.name] = &variable;

  std::vector<Shadow> shadows;
  for (const Variable &variable : host.variables) {
    GlobalVariable *global = variable.global;
    const ir::VariableInfo *info = defined.lookup(names.lookup(global));
    if (variable.storage == ir::Storage::Managed) {
      if (Error error = accessThroughSlot(*global).moveInto(global))
        return error;
    } else if (info && global->isConstant()) {
      global = withInitialValue(*global, *info);
    }
    if (info)
      shadows.push_back({global, *info});
  }
  return shadows;
}

} // namespace

Error addRegistration(Unit &host, const DeviceCode &device) {
  Module &module = *host.module;
  // It would keep the address of each managed variable, and no object file holds it.
  if (GlobalVariable *annotations = module.getNamedGlobal("llvm.global.annotations"))
    annotations->eraseFromParent();

  DeviceNames names = matchSymbols(host, device);
  std::vector<Shadow> shadows;
  if (Error error = prepareShadows(host, device, names).moveInto(shadows))
    return error;
  if (device.container.empty())
    return Error::success();

  if (device.debug || device.bridge)
    prepareRuntime(module, device);
  if (device.debug)
    addOutline(host, cantFail(ir::unpack(device.container)).bitcode);
  module.appendModuleInlineAsm(device.linkMarkers);
  Writer constructor(module, "softwarp.register");
  checkRuntime(constructor);
  IRBuilder<> &builder = constructor.builder;
  Value *handle = registerContainer(constructor, device.container);
  if (device.bridge) {
    Expected<Function *> bindHostSymbols = linkBridge(host, *device.bridge);
    if (!bindHostSymbols)
      return bindHostSymbols.takeError();
    builder.CreateCall(*bindHostSymbols, handle);
  }
  Constant *null = ConstantPointerNull::get(builder.getPtrTy()), *no = builder.getInt32(0);
  for (const Kernel &kernel : host.kernels) {
    if (!names.contains(kernel.function))
      continue;
    Value *name = builder.CreateGlobalString(names[kernel.function]);
    constructor.call(
        "__cudaRegisterFunction",
        {handle, kernel.function, name, name, builder.getInt32(-1), null, null, null, null, null});
  }
  for (const auto &[global, variable] : shadows) {
    Value *name = builder.CreateGlobalString(variable.name);
    constructor.call(variable.storage == ir::Storage::Managed ? "__cudaRegisterManagedVar"
                                                              : "__cudaRegisterVar",
                     {handle, global, name, name, no, builder.getInt64(variable.size),
                      builder.getInt32(variable.storage == ir::Storage::Constant), no});
  }
  constructor.call("__cudaRegisterFatBinaryEnd", handle);
  appendToGlobalCtors(module, constructor.function, firstConstructorPriority);
  return Error::success();
}

} // namespace softwarp::frontend
