#include "ptx/lift/ModuleLifter.h"

#include "ir/Symbols.h"
#include "ptx/lift/Calls.h"
#include "ptx/lift/LineTable.h"
#include "ptx/lift/Variables.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace softwarp::ptx {

using llvm::StringRef;
using llvm::Twine;
using syntax::Linkage;

namespace {

bool isDefinition(const syntax::Function &function) { return function.body.has_value(); }
bool isDefinition(const syntax::Variable &variable) { return variable.linkage != Linkage::Extern; }

class ModuleLifter {
public:
  ModuleLifter(const syntax::Module &source, llvm::Module &module, bool relocatable,
               Diagnostics &diagnostics)
      : source(source), module(module), relocatable(relocatable), diagnostics(diagnostics) {}

  std::vector<ir::KernelInfo> lift() {
    const auto functions = oneForEachName(source.functions);
    const auto variables = oneForEachName(source.variables);
    for (const syntax::Function *function : functions)
      declare(*function);
    for (const syntax::Function &function : source.functions)
      checkAgreement(function);
    for (const syntax::Alias &alias : source.aliases)
      resolve(alias);
    for (const syntax::Variable *variable : variables)
      declare(*variable);
    for (auto [variable, global] : globals)
      initializeVariable(
          *global, *variable, [&](StringRef name) { return find(name); }, diagnostics);

    LineTable lines(module, source);
    for (const syntax::Function *function : functions)
      if (function->body)
        define(*function, lines);
    checkDefined();
    if (diagnostics.empty() && !resolveThreadExits(module))
      diagnostics.unsupported({}, "'exit' in a function that cannot be inlined into its kernels");
    for (auto [kernel, function] : llvm::zip_equal(kernels, kernelFunctions))
      kernel.symbol = function->getName();
    return std::move(kernels);
  }

private:
  /// A name's definition, or else its first declaration.
  template <class T> std::vector<const T *> oneForEachName(const std::vector<T> &declarations) {
    llvm::MapVector<StringRef, const T *> chosen;
    for (const T &declaration : declarations) {
      const T *&best = chosen[declaration.name];
      if (best && isDefinition(*best) && isDefinition(declaration))
        diagnostics.error(declaration.where, "'" + declaration.name + "' is defined twice");
      else if (!best || isDefinition(declaration))
        best = &declaration;
    }
    const auto values = llvm::make_second_range(chosen);
    return {values.begin(), values.end()};
  }

  const Symbol *find(StringRef name) const {
    const auto found = symbols.find(name);
    return found == symbols.end() ? nullptr : &found->second;
  }

  llvm::Function *functionNamed(StringRef name) const {
    const Symbol *symbol = find(name);
    return symbol ? llvm::dyn_cast<llvm::Function>(symbol->storage.front()) : nullptr;
  }

  bool isFree(StringRef name, Location where) {
    const bool isTaken = symbols.contains(name);
    if (isTaken)
      diagnostics.error(where, "'" + name + "' is declared twice");
    return !isTaken;
  }

  llvm::FunctionType *typeOf(const syntax::Function &function) const {
    llvm::LLVMContext &context = module.getContext();
    return function.isKernel ? llvm::FunctionType::get(llvm::Type::getVoidTy(context),
                                                       llvmType(pointer, context), false)
                             : functionTypeOf(function.signature, context);
  }

  void declare(const syntax::Function &declaration) {
    if (!isFree(declaration.name, declaration.where))
      return;
    auto *function = llvm::Function::Create(typeOf(declaration), llvm::GlobalValue::ExternalLinkage,
                                            declaration.name, module);
    function->setDoesNotThrow();
    function->setConvergent();
    if (declaration.isKernel) {
      ir::markKernel(*function);
      function->addParamAttr(0, llvm::Attribute::NoAlias);
      function->addParamAttr(0, llvm::Attribute::ReadOnly);
    }
    if (!declaration.body)
      defineIfSystemCall(*function, declaration.name);
    else if (!declaration.isKernel || relocatable)
      setLinkage(*function, declaration.linkage, relocatable);
    symbols[declaration.name] = {.kind = Symbol::Function,
                                 .storage = {function},
                                 .signature =
                                     declaration.isKernel ? nullptr : &declaration.signature};
    declared.push_back({declaration.where, declaration.name});
    if (declaration.body)
      defined.insert(declaration.name);
  }

  void checkAgreement(const syntax::Function &declaration) {
    const llvm::Function *function = functionNamed(declaration.name);
    if (function && function->getFunctionType() != typeOf(declaration))
      diagnostics.error(declaration.where,
                        "the declarations of '" + declaration.name + "' have different parameters");
  }

  void resolve(const syntax::Alias &alias) {
    llvm::Function *function = functionNamed(alias.name), *target = functionNamed(alias.target);

    if (!function || !target || function->getName() != alias.name || defined.contains(alias.name) ||
        !defined.contains(alias.target) || ir::isKernel(*target) ||
        function->getFunctionType() != target->getFunctionType())
      return diagnostics.error(alias.where, "an alias must be declared like a device function that "
                                            "this module defines");
    function->eraseFromParent();
    symbols[alias.name].storage = {target};
    if (relocatable)
      llvm::GlobalAlias::create(llvm::GlobalValue::WeakODRLinkage, alias.name, target);
  }

  void declare(const syntax::Variable &variable) {
    if (!llvm::is_contained({StateSpace::Global, StateSpace::Constant, StateSpace::Shared},
                            variable.space))
      return diagnostics.error(variable.where, "'" + variable.name + "' must be inside a function");
    if (variable.range)
      diagnostics.unsupported(variable.where, "a range of names for anything but registers");
    if (!isFree(variable.name, variable.where))
      return;
    llvm::GlobalVariable *global = declareVariable(module, variable, relocatable);
    globals.emplace_back(&variable, global);
    symbols[variable.name] = Symbol::of(variable, global);
    if (variable.space == StateSpace::Constant && isDefinition(variable))
      someConstant = global;
    if (variable.space != StateSpace::Shared)
      declared.push_back({variable.where, variable.name});
  }

  void declareKernelParameters(const syntax::Function &definition, FunctionLifter &lifter) {
    ir::KernelInfo kernel{.name = definition.name.str(),
                          .maxThreads = definition.maxThreads,
                          .cluster = definition.cluster,
                          .needsCluster = definition.needsCluster,
                          .block = definition.block};
    const Value buffer(lifter.builder(), lifter.function.getArg(0), pointer);
    lifter.operands.someParameter = buffer.ir();
    for (const syntax::Variable &parameter : definition.signature.parameters) {
      const uint64_t offset = llvm::alignTo(kernel.parameterBytes, parameter.alignment);
      if (parameter.space != StateSpace::Parameter || parameter.size == 0)
        return diagnostics.error(parameter.where, "expected a .param variable with a size");
      if (offset + parameter.size > ir::maxParameterBytes)
        return diagnostics.error(parameter.where, "the parameters are larger than the limit of " +
                                                      Twine(ir::maxParameterBytes) + " bytes");
      kernel.parameters.push_back({uint32_t(offset), uint32_t(parameter.size)});
      kernel.parameterBytes = offset + parameter.size;
      lifter.scopes.declare(parameter.name, parameter.where,
                            Symbol::of(parameter, (buffer + offset).ir()));
    }
    kernels.push_back(std::move(kernel));
    kernelFunctions.push_back(&lifter.function);
  }

  void define(const syntax::Function &definition, LineTable &lines) {
    if (diagnostics.hasStopped())
      return;
    FunctionLifter lifter(*functionNamed(definition.name), symbols, source.target, diagnostics);
    lifter.operands.someConstant = someConstant;
    lifter.builder().SetInsertPoint(lifter.newBlock());
    lifter.returnBlock = lifter.newBlock();
    lines.enterFunction(lifter.function, definition);
    lines.locate(lifter.builder(), definition.where);
    if (definition.isKernel)
      declareKernelParameters(definition, lifter);
    else
      emitPrologue(lifter, definition.signature);

    lifter.declareLabels(*definition.body);
    lifter.finishLabels();
    lifter.lift(*definition.body, &lines);
    lifter.enter(lifter.returnBlock);
    emitReturn(lifter, definition.signature);
  }

  /// With no linker to follow, whatever is used must be here.
  void checkDefined() {
    for (const syntax::Label &declaration : declared) {
      auto *global = llvm::cast<llvm::GlobalValue>(find(declaration.name)->storage.front());
      if (!global->isDeclaration())
        continue;
      if (global->use_empty())
        global->eraseFromParent();
      else if (!relocatable && !diagnostics.hasErrors())
        diagnostics.error(declaration.where, "'" + declaration.name + "' is used, but not defined");
    }
  }

  const syntax::Module &source;
  llvm::Module &module;
  const bool relocatable;
  Diagnostics &diagnostics;

  llvm::StringMap<Symbol> symbols;
  std::vector<syntax::Label> declared;
  llvm::StringSet<> defined; ///< The functions with a body.
  std::vector<std::pair<const syntax::Variable *, llvm::GlobalVariable *>> globals;
  llvm::Value *someConstant = nullptr;
  std::vector<ir::KernelInfo> kernels;
  std::vector<llvm::Function *> kernelFunctions;
};

} // namespace

std::vector<ir::KernelInfo> liftModule(const syntax::Module &source, llvm::Module &module,
                                       bool relocatable, Diagnostics &diagnostics) {
  if (diagnostics.hasStopped())
    return {};
  return ModuleLifter(source, module, relocatable, diagnostics).lift();
}

} // namespace softwarp::ptx
