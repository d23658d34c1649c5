#include "frontend/dialect/Dialect.h"

#include "frontend/dialect/Attributes.h"
#include "frontend/dialect/FallbackNames.h"
#include "frontend/dialect/HostEntities.h"
#include "frontend/emulation/Entities.h"

#include "clang/AST/DeclFriend.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/SemaCUDA.h"
#include "clang/Sema/SemaConsumer.h"
#include "clang/Sema/SemaDiagnostic.h"

using namespace clang;

namespace softwarp::frontend {
namespace {

/// A GPU shifts all the bits out. With constant operands, LLVM would fold such a shift to poison
/// before any pass could see it.
void clampShift(BinaryOperator &shift, ASTContext &context) {
  QualType type = shift.getType();
  Expr::EvalResult count;
  if (!type->isIntegerType() || shift.isValueDependent() ||
      !shift.getRHS()->EvaluateAsInt(count, context))
    return;
  unsigned width = context.getIntWidth(type);
  if (count.Val.getInt().ult(width))
    return;
  bool keepsSign = shift.getOpcode() == BO_Shr && type->isSignedIntegerType();
  if (!keepsSign)
    shift.setOpcode(BO_And);
  shift.setRHS(IntegerLiteral::Create(context, llvm::APInt(width, keepsSign ? width - 1 : 0), type,
                                      shift.getRHS()->getBeginLoc()));
}

/// A `__host__ __device__` function may call a host function under nvcc, with a warning. For Clang
/// that is an error, which it holds back until it knows that the caller is emitted, and those held
/// back can still be changed. The same goes for a launch, which -rdc allows.
class HostCalls {
public:
  explicit HostCalls(Sema &sema) : sema(sema) {}

  /// Clang knows at once that a function is emitted unless it is inline, so for now it is.
  void enter(FunctionDecl &function) {
    if (isHostDevice(function) && function.willHaveBody() && !function.isInlined()) {
      function.setImplicitlyInline(true);
      disguised.push_back(&function);
    }
  }

  /// Takes over what Clang has held back, before it can report it.
  void collect() {
    llvm::erase_if(disguised, [](FunctionDecl *function) {
      if (!function->willHaveBody())
        function->setImplicitlyInline(false);
      return !function->willHaveBody();
    });
    for (auto &[caller, diagnostics] : sema.DeviceDeferredDiags)
      llvm::append_range(heldBack[caller], diagnostics);
    sema.DeviceDeferredDiags.clear();
  }

  void report() {
    collect();
    for (auto &[caller, diagnostics] : heldBack)
      if (isHostDevice(*caller))
        diagnostics = withWarningsForHostCalls(*caller, diagnostics);
    sema.DeviceDeferredDiags = std::move(heldBack);
    sema.emitDeferredDiags();
  }

private:
  using List = std::vector<PartialDiagnosticAt>;

  /// A function that says only `__device__` is not, even if the host may name it.
  bool isHostDevice(const FunctionDecl &function) const {
    return sema.CUDA().IdentifyTarget(&function) == CUDAFunctionTarget::HostDevice &&
           sema.CUDA().IdentifyTarget(&function, true) != CUDAFunctionTarget::Device;
  }

  /// The function of this kind that the diagnostic forbids a reference to, if any.
  static FunctionDecl *calleeOf(const PartialDiagnostic &diagnostic, CUDAFunctionTarget target) {
    if (diagnostic.getDiagID() != diag::err_ref_bad_target)
      return nullptr;
    const uint64_t *arguments = diagnostic.getStorage()->DiagArgumentsVal;
    if (arguments[0] != uint64_t(target))
      return nullptr;
    return dyn_cast<FunctionDecl>(reinterpret_cast<NamedDecl *>(arguments[2]));
  }

  List withWarningsForHostCalls(const FunctionDecl &caller, const List &diagnostics) const {
    DiagnosticsEngine &engine = sema.getDiagnostics();
    unsigned warning = engine.getCustomDiagID(
        DiagnosticsEngine::Warning,
        "__host__ __device__ function %0 calls __host__ function %1; a "
        "kernel that reaches this call traps, unless it is built with -deviceemu");
    List result;
    bool dropNotes = false;
    for (const auto &[location, diagnostic] : diagnostics) {
      if (sema.getLangOpts().GPURelocatableDeviceCode &&
          calleeOf(diagnostic, CUDAFunctionTarget::Global)) {
        dropNotes = true;
      } else if (FunctionDecl *callee = calleeOf(diagnostic, CUDAFunctionTarget::Host)) {
        dropNotes = true;
        markOutOfReach(*callee);
        if (!engine.getIgnoreAllWarnings() && !sema.getSourceManager().isInSystemHeader(location))
          result.emplace_back(location, sema.PDiag(warning) << &caller << callee);
      } else if (!dropNotes || !DiagnosticIDs::isBuiltinNote(diagnostic.getDiagID())) {
        dropNotes = false;
        result.emplace_back(location, diagnostic);
      }
    }
    return result;
  }

  Sema &sema;
  SmallVector<FunctionDecl *> disguised;
  decltype(Sema::DeviceDeferredDiags) heldBack;
};

class Dialect : public SemaConsumer {
public:
  explicit Dialect(Unqualified unqualified) : unqualified(unqualified) {}

  void InitializeSema(Sema &initialised) override {
    sema = &initialised;
    if (sema->getLangOpts().CUDAIsDevice)
      hostCalls.emplace(*sema);
    if (isEmulation(sema->getLangOpts())) // `throw` is a fault; `try` is refused below
      sema->getDiagnostics().setSeverity(diag::err_cuda_device_exceptions, diag::Severity::Ignored,
                                         {});
    addFallbackNames(*sema);
    startMergingExecutionSpaces(*sema, unqualified == Unqualified::Device);
    sema->getPreprocessor().setTokenWatcher([this](const Token &token) { watch(token); });
  }

  void ForgetSema() override { sema->getPreprocessor().setTokenWatcher(nullptr); }

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    if (hostCalls)
      hostCalls->collect();
    for (Decl *declaration : group)
      visit(*declaration);
    // Clang would go on in silence, which can take minutes once it has lost count of the brackets.
    return !sema->getDiagnostics().hasFatalErrorOccurred();
  }

  // Despite its name, this is told of the instances of variable templates too.
  void HandleCXXStaticMemberVarInstantiation(VarDecl *variable) override { visit(*variable); }

  // The host pass has no use for a library's device code, which in CUB is most of the work.
  bool shouldSkipFunctionBody(Decl *declaration) override {
    const FunctionDecl *function = declaration->getAsFunction();
    return function && sema->CUDA().IdentifyTarget(function) == CUDAFunctionTarget::Device &&
           sema->getSourceManager().isInSystemHeader(function->getLocation());
  }

  // These come from the precompiled prelude, and were visited when it was built.
  void HandleInterestingDecl(DeclGroupRef) override {}

  void HandleTranslationUnit(ASTContext &ast) override {
    ast.CUDAExternalDeviceDeclODRUsedByHost.clear(); // a list for NVIDIA's device linker
    // Clang takes a `__device__ const` for one that each side has a copy of, and would leave it out
    // unless a kernel uses it. But the host may ask for its address.
    for (const VarDecl *variable : deviceConstants)
      if (ast.getLangOpts().CUDAIsDevice && variable->isUsed() &&
          variable->isThisDeclarationADefinition())
        ast.CUDADeviceVarODRUsedByHost.insert(variable);
    if (hostCalls)
      hostCalls->report();
    if (unqualified == Unqualified::Refused)
      refuseHostEntities(ast);
  }

private:
  void watch(const Token &token) {
    const SourceManager &sources = sema->getSourceManager();
    if (token.is(tok::eof) && sources.isWrittenInMainFile(token.getLocation()) &&
        !token.getEofData())
      stopMergingExecutionSpaces(*sema);
    if (hostCalls && std::exchange(context, sema->CurContext) != sema->CurContext)
      if (auto *function = dyn_cast_or_null<FunctionDecl>(context))
        hostCalls->enter(*function);
  }

  void visit(Decl &declaration) {
    if (auto *variable = dyn_cast<VarDecl>(&declaration)) {
      if (variable->isStaticLocal())
        completeStatic(*sema, *variable);
      else if (variable->hasAttr<CUDASharedAttr>() && variable->hasExternalStorage() &&
               sema->getLangOpts().CUDAIsDevice && !variable->isTemplated())
        sema->Consumer.CompleteExternalDeclaration(variable); // describes it, under -G
      else if (variable->hasAttr<CUDADeviceAttr>() && variable->getType().isConstQualified())
        deviceConstants.push_back(variable);
    }
    if (auto *befriended = dyn_cast<FriendDecl>(&declaration))
      if (NamedDecl *function = befriended->getFriendDecl())
        visit(*function);
    auto *scope = dyn_cast<DeclContext>(&declaration);
    if (!scope || scope->isDependentContext())
      return;
    // A function's members are its variables and the classes of its lambdas.
    for (Decl *member : scope->noload_decls())
      visit(*member);
    auto *function = dyn_cast<FunctionDecl>(scope);
    if (function && function->doesThisDeclarationHaveABody() && sema->getLangOpts().CUDAIsDevice &&
        sema->CUDA().IdentifyTarget(function) != CUDAFunctionTarget::Host)
      visitDeviceBody(*function);
  }

  void visitDeviceBody(FunctionDecl &function) {
    SmallVector<Stmt *> pending = {function.getBody()};
    if (auto *constructor = dyn_cast<CXXConstructorDecl>(&function))
      for (CXXCtorInitializer *member : constructor->inits())
        pending.push_back(member->getInit());
    while (!pending.empty()) {
      Stmt *statement = pending.pop_back_val();
      if (!statement || isa<LambdaExpr>(statement))
        continue;
      if (auto *operation = dyn_cast<BinaryOperator>(statement);
          operation && operation->isShiftOp())
        clampShift(*operation, sema->Context);
      if (isa<CXXTryStmt>(statement) && isEmulation(sema->getLangOpts()) &&
          sema->CUDA().IdentifyTarget(&function) != CUDAFunctionTarget::HostDevice)
        sema->Diag(statement->getBeginLoc(),
                   sema->getDiagnostics().getCustomDiagID(
                       DiagnosticsEngine::Error,
                       "device code cannot catch exceptions, even with "
                       "-deviceemu; move the 'try' into a host function"));
      llvm::append_range(pending, statement->children());
    }
  }

  Unqualified unqualified;
  Sema *sema = nullptr;
  DeclContext *context = nullptr; // of the last token
  std::optional<HostCalls> hostCalls;
  std::vector<const VarDecl *> deviceConstants;
};

} // namespace

std::unique_ptr<ASTConsumer> withDialect(std::unique_ptr<ASTConsumer> next,
                                         Unqualified unqualified) {
  std::vector<std::unique_ptr<ASTConsumer>> consumers;
  consumers.push_back(std::make_unique<Dialect>(unqualified));
  consumers.push_back(std::move(next));
  return std::make_unique<MultiplexConsumer>(std::move(consumers));
}

} // namespace softwarp::frontend
