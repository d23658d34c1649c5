#include "frontend/dialect/Attributes.h"

#include "frontend/emulation/Entities.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Sema/SemaCUDA.h"
#include "clang/Sema/SemaDiagnostic.h"

using namespace clang;

namespace softwarp::frontend {
namespace {

constexpr char sharedName[] = "softwarp_shared", managedName[] = "softwarp_managed",
               mergeName[] = "softwarp_merge_spaces", defaultName[] = "softwarp_default_device";

constexpr StringRef outOfReach = "softwarp_out_of_reach";

void annotate(Decl &declaration, StringRef text) {
  declaration.addAttr(AnnotateAttr::CreateImplicit(declaration.getASTContext(), text, nullptr, 0));
}

bool isAnnotated(const Decl &declaration, StringRef text) {
  return llvm::any_of(declaration.specific_attrs<AnnotateAttr>(),
                      [&](const AnnotateAttr *found) { return found->getAnnotation() == text; });
}

void applyShared(Sema &sema, VarDecl &variable, SourceLocation location) {
  variable.addAttr(CUDASharedAttr::Create(sema.Context, location));
  if (!variable.isLocalVarDecl() || variable.hasExternalStorage())
    return;
  if (sema.CUDA().CurrentTarget() == CUDAFunctionTarget::Host)
    sema.Diag(location, diag::err_cuda_host_shared) << int(CUDAFunctionTarget::Host);
  variable.setStorageClass(SC_Static);
  // nvcc skips a constructor that Clang would refuse. Sema constructs no alias, also in a
  // template's instances, so the variable passes for one until `completeStatic`.
  variable.addAttr(AliasAttr::CreateImplicit(sema.Context, sharedName, variable.getLocation()));
}

void applyManaged(Sema &sema, VarDecl &variable, SourceLocation location) {
  if (variable.hasLocalStorage()) {
    sema.Diag(location, diag::err_cuda_nonstatic_constdev);
    return;
  }
  if (!variable.hasAttr<CUDADeviceAttr>())
    variable.addAttr(CUDADeviceAttr::Create(sema.Context, location));
  annotate(variable, managedName);
}

/// The execution spaces that are written on a function.
struct Spaces {
  bool host = false, device = false, global = false;

  static Spaces of(const FunctionDecl &function) {
    auto isWritten = [](const Attr *attribute) { return attribute && !attribute->isImplicit(); };
    return {isWritten(function.getAttr<CUDAHostAttr>()),
            isWritten(function.getAttr<CUDADeviceAttr>()),
            isWritten(function.getAttr<CUDAGlobalAttr>())};
  }

  void addTo(FunctionDecl &function) const {
    ASTContext &context = function.getASTContext();
    Spaces present = of(function);
    if (host && !present.host)
      function.addAttr(CUDAHostAttr::Create(context, function.getLocation()));
    if (device && !present.device)
      function.addAttr(CUDADeviceAttr::Create(context, function.getLocation()));
    if (global && !present.global)
      function.addAttr(CUDAGlobalAttr::Create(context, function.getLocation()));
  }

  bool operator==(const Spaces &) const = default;
};

void mergeWithRedeclaration(FunctionDecl &function, FunctionDecl &earlier) {
  Spaces own = Spaces::of(function), other = Spaces::of(earlier);
  if (own == Spaces{}) {
    other.addTo(function);
    return;
  }
  // Clang's overloads on the execution space stay possible where nvcc would see a redefinition.
  bool areOverloads = own.host != other.host && own.device != other.device &&
                      (earlier.isDefined() || other != Spaces{});
  if (own == other || areOverloads || earlier.isDefined())
    return;
  Spaces merged{own.host || other.host || other == Spaces{}, own.device || other.device};
  if (own.global || other.global)
    merged = {.global = true};
  merged.addTo(function);
  for (FunctionDecl *declaration : earlier.redecls())
    merged.addTo(*declaration);
}

/// nvcc ignores the spaces on a defaulted function, and lets host code evaluate a constexpr
/// `__device__` one or ask for the type of a `__device__` function object's result.
void widenSpaces(FunctionDecl &function) {
  // An overrider must keep the spaces of the function that it overrides.
  const auto *method = dyn_cast<CXXMethodDecl>(&function);
  bool isFunctionObject = function.getOverloadedOperator() == OO_Call && method &&
                          method->isInlined() && !method->isVirtualAsWritten() &&
                          !method->getParent()->isPolymorphic();
  ASTContext &context = function.getASTContext();
  if (function.isDefaulted() && !function.isOutOfLine()) {
    function.dropAttrs<CUDAHostAttr, CUDADeviceAttr>();
  } else if (Spaces::of(function) == Spaces{.device = true} &&
             (function.isConstexpr() || isFunctionObject)) {
    function.addAttr(CUDAHostAttr::CreateImplicit(context));
    // Its body need not compile for the host, so nothing but a call may emit it there.
    function.addAttr(ExcludeFromExplicitInstantiationAttr::CreateImplicit(context));
  }
}

/// Under nvcc a function of the C library is one `__host__ __device__` function, and headers such
/// as CCCL's declare it again as that. Here it is a pair, whose device half is already defined.
void narrowToHostHalf(Sema &sema, FunctionDecl &function, DeclContext &scope) {
  if (Spaces::of(function) != Spaces{.host = true, .device = true})
    return;
  for (NamedDecl *found : scope.lookup(function.getDeclName()))
    if (auto *half = dyn_cast<FunctionDecl>(found);
        half && Spaces::of(*half) == Spaces{.device = true} &&
        sema.getSourceManager().isInSystemHeader(half->getLocation()) &&
        !sema.IsOverload(&function, half, false, false))
      function.dropAttr<CUDADeviceAttr>();
}

void mergeSpaces(Sema &sema, FunctionDecl &function, SourceLocation) {
  auto isLibrarys = [&](const Decl &declaration) {
    return declaration.isImplicit() ||
           sema.getSourceManager().isInSystemHeader(declaration.getLocation());
  };
  DeclContext *scope = function.getDeclContext()->getRedeclContext();
  if (const auto *record = dyn_cast<CXXRecordDecl>(scope); record && record->isLambda())
    return widenSpaces(function);
  if (scope->isTranslationUnit())
    narrowToHostHalf(sema, function, *scope);
  if (scope->isFunctionOrMethod() || isLibrarys(function))
    return;

  SmallVector<FunctionDecl *> sameSignature;
  SmallVector<Spaces> ofTemplates;
  for (NamedDecl *found : scope->lookup(function.getDeclName())) {
    FunctionDecl *earlier = found->getAsFunction();
    if (!earlier || earlier == &function)
      continue;
    if (isa<FunctionTemplateDecl>(found))
      ofTemplates.push_back(Spaces::of(*earlier));
    if (!isLibrarys(*earlier) && !sema.IsOverload(&function, earlier, false, false))
      sameSignature.push_back(earlier);
  }

  bool isSpecialization =
      function.getNumTemplateParameterLists() > 0 && !function.getDescribedFunctionTemplate();
  if (sameSignature.size() == 1)
    mergeWithRedeclaration(function, *sameSignature.front());
  else if (isSpecialization && Spaces::of(function) == Spaces{} && !ofTemplates.empty() &&
           llvm::all_equal(ofTemplates))
    ofTemplates.front().addTo(function);
  if (sameSignature.empty() || sameSignature.front()->hasAttr<CUDADeviceAttr>())
    widenSpaces(function);
}

void defaultToDevice(Sema &sema, ValueDecl &entity, SourceLocation) {
  if (sema.getSourceManager().isInSystemHeader(entity.getLocation()) || entity.isImplicit())
    return;
  if (const auto *function = dyn_cast<FunctionDecl>(&entity)) {
    if (Spaces::of(*function) != Spaces{} || function->isConstexpr() || function->isDefaulted())
      return;
  } else if (const auto &variable = cast<VarDecl>(entity);
             !variable.isFileVarDecl() || variable.isConstexpr() ||
             variable.getType().isConstQualified() || variable.hasAttr<CUDAConstantAttr>() ||
             variable.hasAttr<CUDASharedAttr>() || variable.hasAttr<CUDADeviceAttr>()) {
    return;
  }
  entity.addAttr(CUDADeviceAttr::Create(sema.Context, entity.getLocation()));
}

template <const char *name, class Subject, void apply(Sema &, Subject &, SourceLocation)>
struct Attribute : ParsedAttrInfo {
  Attribute() {
    static constexpr Spelling spelling = {ParsedAttr::AS_GNU, name};
    Spellings = spelling;
  }

  AttrHandling handleDeclAttribute(Sema &sema, Decl *declaration,
                                   const ParsedAttr &attribute) const override {
    if (auto *subject = dyn_cast<Subject>(declaration)) {
      apply(sema, *subject, attribute.getLoc());
      return AttributeApplied;
    }
    sema.Diag(attribute.getLoc(), diag::warn_attribute_wrong_decl_type_str)
        << attribute << false << "variables";
    return AttributeNotApplied;
  }
};

const ParsedAttrInfoRegistry::Add<Attribute<sharedName, VarDecl, applyShared>> shared(sharedName,
                                                                                      "");
const ParsedAttrInfoRegistry::Add<Attribute<managedName, VarDecl, applyManaged>>
    managed(managedName, "");
const ParsedAttrInfoRegistry::Add<Attribute<mergeName, FunctionDecl, mergeSpaces>> merge(mergeName,
                                                                                         "");
const ParsedAttrInfoRegistry::Add<Attribute<defaultName, ValueDecl, defaultToDevice>>
    byDefault(defaultName, "");
// Clang makes the instances at their first use, without a lock, and the passes would race for it.
[[maybe_unused]] const auto &instances = getAttributePluginInstances();

} // namespace

bool isManaged(const VarDecl &variable) { return isAnnotated(variable, managedName); }

void markOutOfReach(FunctionDecl &function) { annotate(*function.getCanonicalDecl(), outOfReach); }
bool isOutOfReach(const FunctionDecl &function) {
  return isAnnotated(*function.getCanonicalDecl(), outOfReach);
}

void completeStatic(Sema &sema, VarDecl &variable) {
  if (variable.hasAttr<CUDASharedAttr>()) {
    variable.dropAttr<AliasAttr>();
    sema.RequireCompleteType(variable.getLocation(), variable.getType(),
                             diag::err_typecheck_decl_incomplete_type);
    return;
  }
  // In a kernel or a __device__ function, a static is a __device__ variable.
  CUDAFunctionTarget target =
      sema.CUDA().IdentifyTarget(dyn_cast<FunctionDecl>(variable.getDeclContext()));
  if ((target == CUDAFunctionTarget::Device || target == CUDAFunctionTarget::Global) &&
      !variable.hasAttr<CUDADeviceAttr>()) {
    variable.addAttr(CUDADeviceAttr::CreateImplicit(sema.Context));
    if (isEmulation(sema.getLangOpts()))
      return;
    sema.CUDA().checkAllowedInitializer(&variable);
    // What is allowed and no constant is an empty constructor, which would only bring a guard.
    if (isa_and_nonnull<CXXConstructExpr>(variable.getInit()) &&
        !variable.getInit()->isConstantInitializer(sema.Context, false))
      variable.setInit(nullptr);
  }
}

// As by `#pragma clang attribute push`, which is Clang's one hook between a function's own
// attributes and the search for its earlier declarations.
void startMergingExecutionSpaces(Sema &sema, bool deviceByDefault) {
  static thread_local AttributeFactory factory;
  static thread_local AttributePool pool(factory);
  pool.clear();
  sema.PragmaAttributeStack.push_back({{}, &sema.Context.Idents.get(mergeName), {}});
  auto push = [&](StringRef name, attr::SubjectMatchRule subjects) {
    ParsedAttr *attribute = pool.create(&sema.Context.Idents.get(name), {}, nullptr, {}, nullptr, 0,
                                        ParsedAttr::Form::GNU());
    sema.PragmaAttributeStack.back().Entries.push_back({{}, attribute, {subjects}, true});
  };
  push(mergeName, attr::SubjectMatchRule_function);
  if (deviceByDefault) {
    push(defaultName, attr::SubjectMatchRule_function);
    push(defaultName, attr::SubjectMatchRule_variable_is_global);
  }
}

void stopMergingExecutionSpaces(Sema &sema) {
  llvm::erase_if(sema.PragmaAttributeStack, [](const Sema::PragmaAttributeGroup &group) {
    return group.Namespace && group.Namespace->getName() == mergeName;
  });
}

} // namespace softwarp::frontend
