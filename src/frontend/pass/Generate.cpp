#include "frontend/pass/Generate.h"

#include "frontend/Identity.h"
#include "frontend/device/BuiltinVariables.h"
#include "frontend/dialect/Attributes.h"
#include "frontend/dialect/Dialect.h"
#include "frontend/emulation/Entities.h"
#include "ir/Container.h"

#include "clang/AST/Attr.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/CodeGen/CGFunctionInfo.h"
#include "clang/CodeGen/CodeGenABITypes.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"

using namespace clang;

namespace softwarp::frontend {
namespace {

/// `%0` in `text` stands for `subject`.
void report(DiagnosticsEngine::Level level, const NamedDecl &subject, const Twine &text) {
  DiagnosticsEngine &engine = subject.getASTContext().getDiagnostics();
  if (level == DiagnosticsEngine::Warning && engine.getIgnoreAllWarnings())
    return;
  unsigned id = engine.getDiagnosticIDs()->getCustomDiagID(DiagnosticIDs::Level(level), text.str());
  engine.Report(subject.getLocation(), id) << &subject;
}

uint32_t maxThreadsOf(const FunctionDecl &kernel) {
  const auto *bounds = kernel.getAttr<CUDALaunchBoundsAttr>();
  if (!bounds)
    return 0;
  llvm::APSInt threads = bounds->getMaxThreads()->EvaluateKnownConstInt(kernel.getASTContext());
  return threads.isNegative() ? 0 : threads.getLimitedValue(UINT32_MAX);
}

/// `__cluster_dims__` is an annotation, which has no arguments if the launch is to give the shape.
std::optional<Dim3> clusterOf(const FunctionDecl &kernel) {
  for (const AnnotateAttr *annotation : kernel.specific_attrs<AnnotateAttr>()) {
    if (annotation->getAnnotation() != "softwarp_cluster")
      continue;
    if (annotation->args_size() == 0)
      return Dim3{0, 0, 0};
    SmallVector<uint32_t, 3> extents;
    for (const Expr *argument : annotation->args())
      if (std::optional<llvm::APSInt> extent =
              argument->getIntegerConstantExpr(kernel.getASTContext());
          extent && extent->isStrictlyPositive())
        extents.push_back(extent->getLimitedValue(UINT32_MAX));
    if (extents.size() != annotation->args_size() || extents.size() > 3)
      report(DiagnosticsEngine::Error, kernel,
             "the __cluster_dims__ of kernel %0 must be at most three positive integers");
    extents.resize(3, 1);
    return Dim3{extents[0], extents[1], extents[2]};
  }
  return std::nullopt;
}

SmallVector<uint32_t, 2> piecesOf(const CodeGen::ABIArgInfo &passing,
                                  const llvm::DataLayout &layout) {
  if (!passing.isDirect() && !passing.isExtend())
    return {};
  auto *flattened = dyn_cast<llvm::StructType>(passing.getCoerceToType());
  if (!flattened || !passing.isDirect() || !passing.getCanBeFlattened())
    return {passing.getDirectOffset()};
  SmallVector<uint32_t, 2> pieces;
  for (llvm::TypeSize offset : layout.getStructLayout(flattened)->getMemberOffsets())
    pieces.push_back(passing.getDirectOffset() + offset);
  return pieces;
}

std::optional<ir::Storage> storageOf(const VarDecl &variable) {
  // Clang marks every constant as __constant__, implicitly.
  const auto *constant = variable.getAttr<CUDAConstantAttr>();
  if (variable.hasAttr<CUDASharedAttr>())
    return ir::Storage::Shared;
  if (isManaged(variable))
    return ir::Storage::Managed;
  if (constant && !constant->isImplicit())
    return ir::Storage::Constant;
  const QualType type = variable.getType();
  if (variable.hasAttr<CUDADeviceAttr>() || type->isCUDADeviceBuiltinTextureType() ||
      type->isCUDADeviceBuiltinSurfaceType())
    return ir::Storage::Global;
  return std::nullopt;
}

/// Whether softwarp itself defines this: the C library, the maths and dynamic shared memory.
bool isProvided(const Decl &declaration) {
  const auto *function = dyn_cast<FunctionDecl>(&declaration);
  if (!function)
    return declaration.hasAttr<CUDASharedAttr>();
  const FunctionDecl &first = *function->getFirstDecl();
  return first.isImplicit() || first.isFromASTFile() ||
         (first.isExternC() &&
          first.getASTContext().getSourceManager().isInSystemHeader(first.getLocation()));
}

class GenerateAction : public ASTFrontendAction {
public:
  GenerateAction(Unqualified unqualified, llvm::function_ref<const HostSymbols &()> awaitDevice)
      : unqualified(unqualified), awaitDevice(awaitDevice) {}

  Unit unit{std::make_unique<llvm::LLVMContext>()};

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler,
                                                 StringRef file) override {
    generator = CreateLLVMCodeGen(compiler.getDiagnostics(), file, &compiler.getVirtualFileSystem(),
                                  compiler.getHeaderSearchOpts(), compiler.getPreprocessorOpts(),
                                  compiler.getCodeGenOpts(), *unit.context);
    std::unique_ptr<ASTConsumer> consumer(generator);
    if (isEmulation(compiler.getLangOpts()))
      consumer = forEmulation(std::move(consumer), [&] {
        if (!compiler.getLangOpts().CUDAIsDevice)
          unit.emittedForDevice =
              emitHostSymbols(*generator, compiler.getASTContext(), awaitDevice());
      });
    return compiler.getLangOpts().CUDA ? withDialect(std::move(consumer), unqualified)
                                       : std::move(consumer);
  }

  void ExecuteAction() override {
    ASTFrontendAction::ExecuteAction();
    CompilerInstance &compiler = getCompilerInstance();
    if (compiler.getDiagnostics().hasErrorOccurred())
      return;
    unit.module.reset(generator->ReleaseModule());
    if (!compiler.getLangOpts().CUDA)
      return;
    mergeRenamedStatics(*unit.module);
    if (isEmulation(compiler.getLangOpts()) && compiler.getLangOpts().CUDAIsDevice)
      unit.hostSymbols = findHostSymbols(*generator, compiler.getASTContext(), *unit.module);
    for (llvm::GlobalObject &object : unit.module->global_objects()) {
      const Decl *declaration = generator->GetDeclForMangledName(object.getName());
      if (declaration && object.isDeclaration() && !isProvided(*declaration))
        unit.imports.insert(object.getName());
      if (const auto *function = dyn_cast_or_null<FunctionDecl>(declaration))
        describe(*function, cast<llvm::Function>(object));
      else if (const auto *variable = dyn_cast_or_null<VarDecl>(declaration))
        describe(*variable, cast<llvm::GlobalVariable>(object));
    }
  }

  /// With -rdc, Clang adds a suffix to a static variable once it sees host code name it. Device
  /// code that came earlier in the file is left with a declaration under the old name.
  static void mergeRenamedStatics(llvm::Module &module) {
    llvm::SmallVector<llvm::GlobalVariable *> stale;
    for (llvm::GlobalVariable &renamed : module.globals()) {
      llvm::GlobalVariable *old =
          module.getNamedGlobal(renamed.getName().rsplit("__static__").first);
      if (old && old != &renamed && old->isDeclaration()) {
        old->replaceAllUsesWith(&renamed);
        stale.push_back(old);
      }
    }
    for (llvm::GlobalVariable *old : stale)
      old->eraseFromParent();
  }

  void describe(const FunctionDecl &declaration, llvm::Function &function) {
    if (declaration.hasAttr<CUDAGlobalAttr>()) {
      if (function.isDeclaration())
        return unit.importedKernels.push_back({&function, "", parametersOf(declaration)});
      keepPrivate(declaration, function);
      unit.kernels.push_back({&function, identityOf({&declaration, KernelReferenceKind::Kernel}),
                              parametersOf(declaration), maxThreadsOf(declaration),
                              clusterOf(declaration)});
    } else if (function.isDeclaration() && isOutOfReach(declaration)) {
      unit.hostFunctions.push_back(&function);
    }
  }

  void describe(const VarDecl &declaration, llvm::GlobalVariable &global) {
    std::optional<ir::Storage> storage = storageOf(declaration);
    if (!storage || isBuiltinVariable(global) || unit.hostSymbols.contains(global.getName()))
      return;
    keepPrivate(declaration, global);
    bool hostMayName = *storage != ir::Storage::Shared && !declaration.isStaticLocal();
    if (hostMayName && global.isDeclaration() &&
        !getCompilerInstance().getLangOpts().GPURelocatableDeviceCode)
      defineAsStatic(declaration, global);
    unit.variables.push_back({&global, identityOf(&declaration), *storage, hostMayName});
  }

  /// Without separate compilation no other file can define it, so nvcc does so here.
  static void defineAsStatic(const VarDecl &declaration, llvm::GlobalVariable &global) {
    if (declaration.getType()->isIncompleteType() || declaration.getType().isConstQualified()) {
      report(DiagnosticsEngine::Error, declaration,
             "%0 is defined in another file, which needs -rdc=true");
      return;
    }
    report(DiagnosticsEngine::Warning, declaration,
           "without -rdc=true, the extern declaration of %0 is a static definition");
    global.setInitializer(llvm::Constant::getNullValue(global.getValueType()));
    global.setLinkage(llvm::GlobalValue::InternalLinkage);
  }

  /// Clang exports static kernels and variables, so that NVIDIA's runtime can find them.
  static void keepPrivate(const NamedDecl &declaration, llvm::GlobalObject &object) {
    if (declaration.getASTContext().getLangOpts().CUDAIsDevice && !object.isDeclaration() &&
        !declaration.isExternallyVisible())
      object.setLinkage(llvm::GlobalValue::InternalLinkage);
  }

  std::vector<KernelParameter> parametersOf(const FunctionDecl &kernel) {
    ASTContext &context = kernel.getASTContext();
    const CodeGen::CGFunctionInfo &convention = CodeGen::arrangeFreeFunctionType(
        generator->CGM(), context.getCanonicalType(kernel.getType()).castAs<FunctionProtoType>());
    std::vector<KernelParameter> parameters;
    uint64_t end = 0;
    for (auto [parameter, argument] : llvm::zip(kernel.parameters(), convention.arguments())) {
      TypeInfoChars type = context.getTypeInfoInChars(parameter->getType());
      uint64_t offset = llvm::alignTo(end, type.Align.getAsAlign());
      end = offset + type.Width.getQuantity();
      parameters.push_back({uint32_t(offset), uint32_t(end - offset), type.Align.getAsAlign(),
                            argument.info.isIndirect(),
                            piecesOf(argument.info, unit.module->getDataLayout())});
    }

    if (end > ir::maxParameterBytes)
      report(DiagnosticsEngine::Error, kernel,
             "the parameters of kernel %0 take " + Twine(end) + " bytes, and the limit is " +
                 Twine(ir::maxParameterBytes));
    if (kernel.isVariadic())
      report(DiagnosticsEngine::Error, kernel, "kernel %0 cannot have an ellipsis");
    return parameters;
  }

  Unqualified unqualified;
  llvm::function_ref<const HostSymbols &()> awaitDevice;
  CodeGenerator *generator = nullptr;
};

} // namespace

std::optional<Unit> generate(Pass &pass, Unqualified unqualified,
                             llvm::function_ref<const HostSymbols &()> awaitDevice) {
  GenerateAction action(unqualified, awaitDevice);
  if (!pass.run(action) || !action.unit.module)
    return std::nullopt;
  return std::move(action.unit);
}

} // namespace softwarp::frontend
