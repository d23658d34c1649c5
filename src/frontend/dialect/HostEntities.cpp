#include "frontend/dialect/HostEntities.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace softwarp::frontend {
namespace {

bool isHostEntity(const Decl &declaration) {
  if (declaration.hasAttr<CUDADeviceAttr>() || declaration.hasAttr<CUDAGlobalAttr>() ||
      declaration.hasAttr<CUDAConstantAttr>() || declaration.hasAttr<CUDASharedAttr>() ||
      declaration.isImplicit() || declaration.isInvalidDecl())
    return false;
  if (const auto *function = dyn_cast<FunctionDecl>(&declaration))
    return function->doesThisDeclarationHaveABody() && !function->isDefaulted();
  const auto *variable = dyn_cast<VarDecl>(&declaration);
  return variable && !variable->isConstexpr() && !variable->getType()->isDependentType() &&
         !variable->getType().isConstant(variable->getASTContext());
}

void visit(const DeclContext &scope, ASTContext &context) {
  for (const Decl *member : scope.noload_decls()) {
    if (const auto *pattern = dyn_cast<TemplateDecl>(member))
      member = pattern->getTemplatedDecl();
    if (!member || context.getSourceManager().isInSystemHeader(member->getLocation()))
      continue;
    if (isHostEntity(*member)) {
      DiagnosticsEngine &engine = context.getDiagnostics();
      const unsigned id = engine.getCustomDiagID(
          DiagnosticsEngine::Error,
          "%0 is a host %select{variable|function}1, and NVRTC compiles only device code: mark it "
          "__device__, or pass -default-device");
      engine.Report(member->getLocation(), id)
          << cast<NamedDecl>(member) << isa<FunctionDecl>(member);
    } else if (isa<NamespaceDecl, LinkageSpecDecl, RecordDecl>(member)) {
      visit(*cast<DeclContext>(member), context);
    }
  }
}

} // namespace

void refuseHostEntities(ASTContext &context) { visit(*context.getTranslationUnitDecl(), context); }

} // namespace softwarp::frontend
