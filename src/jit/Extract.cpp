#include "jit/Extract.h"

#include "devicelib/DeviceLibrary.h"
#include "ir/Ops.h"
#include "ir/Symbols.h"
#include "passes/Unit.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Linker/Linker.h"

using namespace llvm;

namespace softwarp::jit {
namespace {

/// Finds what a kernel uses, reading function bodies as it meets them.
class Closure {
public:
  explicit Closure(Module &module) : module(module) {}

  Error grow(Function &kernel) {
    for (visit(kernel); !unread.empty();) {
      Function &function = *unread.pop_back_val();
      if (Error error = function.materialize())
        return error;
      for (Instruction &instruction : instructions(function)) {
        for (Value *operand : instruction.operands())
          if (auto *constant = dyn_cast<Constant>(operand))
            visit(*constant);
        if (auto *call = dyn_cast<CallBase>(&instruction); call && !call->getCalledFunction())
          if (Error error = visitTargets(*call))
            return error;
      }
    }
    return Error::success();
  }

  Error addDescribedVariables() {
    if (Error error = module.materializeMetadata())
      return error;
    for (GlobalVariable &variable : module.globals())
      if (variable.hasMetadata(LLVMContext::MD_dbg) && !variable.hasPrivateLinkage() &&
          ir::storageOf(variable) != ir::Storage::Shared)
        visit(variable);
    return Error::success();
  }

  bool contains(const GlobalValue &global) const { return used.contains(&global); }
  ArrayRef<Function *> targets() const { return indirectTargets; }

private:
  void visit(Constant &root) {
    for (SmallVector<Constant *> pending{&root}; !pending.empty();) {
      Constant *constant = pending.pop_back_val();
      if (isa<ConstantData>(constant) || !used.insert(constant).second)
        continue;
      if (auto *function = dyn_cast<Function>(constant))
        unread.push_back(function);
      else
        for (Value *operand : constant->operands())
          pending.push_back(cast<Constant>(operand));
    }
  }

  /// Any other kernel may have stored the pointer.
  Error visitTargets(const CallBase &call) {
    if (!calledTypes.insert(call.getFunctionType()).second)
      return Error::success();
    if (Error error = module.materializeAll())
      return error;
    for (Function &function : module)
      if (function.getFunctionType() == call.getFunctionType() && !ir::isKernel(function) &&
          function.hasAddressTaken()) {
        indirectTargets.push_back(&function);
        visit(function);
      }
    return Error::success();
  }

  Module &module;
  DenseSet<const Constant *> used;
  DenseSet<const FunctionType *> calledTypes;
  SmallVector<Function *> unread, indirectTargets;
};

void setLinkage(GlobalObject &global, bool local) {
  global.setComdat(nullptr);
  global.setVisibility(GlobalValue::DefaultVisibility);
  global.setLinkage(local ? GlobalValue::InternalLinkage : GlobalValue::ExternalLinkage);
  global.setDSOLocal(local);
  global.setSection("");
}

void eraseUnused(Module &module, const Closure &closure) {
  for (GlobalAlias &alias : make_early_inc_range(module.aliases())) {
    alias.replaceAllUsesWith(alias.getAliasee());
    alias.eraseFromParent();
  }
  for (GlobalObject &global : module.global_objects()) {
    if (closure.contains(global))
      continue;
    if (auto *function = dyn_cast<Function>(&global))
      function->deleteBody();
    else
      cast<GlobalVariable>(global).setInitializer(nullptr);
    setLinkage(global, false);
  }
  cantFail(module.materializeAll()); // nothing is left to read, but the reader must finish
  for (GlobalValue *global : SmallVector<GlobalValue *>(make_pointer_range(module.global_values())))
    if (!closure.contains(*global)) {
      global->removeDeadConstantUsers();
      global->eraseFromParent();
    }
}

/// The code that took these addresses may be gone, and they must still count as taken.
void keepAddressesTaken(Module &module, ArrayRef<Function *> functions) {
  if (functions.empty())
    return;
  auto *type = ArrayType::get(functions.front()->getType(), functions.size());
  new GlobalVariable(module, type, true, GlobalValue::PrivateLinkage,
                     ConstantArray::get(type, SmallVector<Constant *>(functions)), "targets");
}

} // namespace

Expected<std::string> linkContainers(ArrayRef<ir::Container> containers) {
  LLVMContext context;
  std::string problems;
  context.setDiagnosticHandlerCallBack(
      [](const DiagnosticInfo *info, void *text) {
        raw_string_ostream stream(*static_cast<std::string *>(text));
        DiagnosticPrinterRawOStream printer(stream);
        if (info->getSeverity() == DS_Error)
          info->print(printer);
      },
      &problems);
  Module program("program", context);
  for (const ir::Container &container : containers) {
    Expected<std::unique_ptr<Module>> module =
        parseBitcodeFile({container.bitcode, "device code"}, context);
    if (!module)
      return module.takeError();
    // The linker drops what nothing refers to, and only the host refers to kernels.
    for (GlobalValue &global : (*module)->global_values())
      if (!global.isDeclaration() && global.isDiscardableIfUnused())
        global.setLinkage(GlobalValue::WeakODRLinkage);
    if (Linker::linkModules(program, std::move(*module)))
      return createStringError("cannot link the device code: " + problems);
  }
  return ir::bitcodeOf(program);
}

Expected<std::unique_ptr<Module>> extractKernel(StringRef bitcode, StringRef name,
                                                LLVMContext &context, bool allVariables) {
  Expected<std::unique_ptr<Module>> read = getLazyBitcodeModule({bitcode, "device code"}, context);
  if (!read)
    return read;
  Module &module = **read;
  Function *kernel = module.getFunction(name);
  if (!kernel || kernel->isDeclaration())
    return createStringError("the device code has no kernel " + name);
  Closure closure(module);
  if (Error error = allVariables ? closure.addDescribedVariables() : Error::success())
    return error;
  if (Error error = closure.grow(*kernel))
    return error;
  eraseUnused(module, closure);

  for (Function &function : module)
    setLinkage(function, !function.isDeclaration() && &function != kernel);
  for (GlobalVariable &variable : module.globals())
    setLinkage(variable, false);
  keepAddressesTaken(module, closure.targets());
  return read;
}

void linkDeviceLibrary(Module &module) {
  auto isMissing = [](const Function &function) {
    return function.isDeclaration() && !function.isIntrinsic() && !ir::opOf(function);
  };
  if (none_of(module, isMissing))
    return;
  std::unique_ptr<Module> library =
      cantFail(getLazyBitcodeModule({devicelib::bitcode(), "device library"}, module.getContext()));
  library->setTargetTriple(module.getTargetTriple());
  library->setDataLayout(module.getDataLayout());
  cantFail(library->materializeMetadata());
  if (NamedMDNode *flags = library->getModuleFlagsMetadata())
    flags->eraseFromParent();
  for (Function &function : *library)
    if (!function.isDeclaration()) {
      passes::markLibrary(function);
      for (StringRef attribute : {"target-cpu", "target-features", "tune-cpu"})
        function.removeFnAttr(attribute);
    }
  Linker::linkModules(module, std::move(library), Linker::LinkOnlyNeeded,
                      [](Module &linked, const StringSet<> &names) {
                        for (StringRef name : names.keys())
                          if (auto *global =
                                  dyn_cast_or_null<GlobalObject>(linked.getNamedValue(name));
                              global && !global->isDeclaration())
                            setLinkage(*global, true);
                      });
}

} // namespace softwarp::jit
