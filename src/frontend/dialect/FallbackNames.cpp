#include "frontend/dialect/FallbackNames.h"

#include "clang/Sema/Lookup.h"

using namespace clang;

namespace softwarp::frontend {
namespace {

class FallbackNames : public ExternalSemaSource {
  bool LookupUnqualified(LookupResult &result, Scope *) override {
    if (result.getLookupKind() != Sema::LookupOrdinaryName || result.isForRedeclaration())
      return false;
    ASTContext &context = result.getSema().Context;
    auto *fallback = context.getTranslationUnitDecl()
                         ->lookup(&context.Idents.get("__softwarp_fallback"))
                         .find_first<NamespaceDecl>();
    return fallback && result.getSema().LookupQualifiedName(result, fallback);
  }
};

} // namespace

void addFallbackNames(Sema &sema) { sema.addExternalSource(new FallbackNames); }

} // namespace softwarp::frontend
