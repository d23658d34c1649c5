#include "frontend/pass/Pass.h"

#include "frontend/dialect/Respell.h"
#include "frontend/pass/DeviceTarget.h"

#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;

namespace softwarp::frontend {
namespace {

// They steer nvcc's own diagnostics.
constexpr StringRef ignoredPragmas[] = {
    "diag_default",  "diag_suppress",        "hd_warning_disable", "nv_diag_default",
    "nv_diag_error", "nv_diag_once",         "nv_diag_suppress",   "nv_diag_warning",
    "nv_diagnostic", "nv_exec_check_disable"};

// No flag turns these off. The first concerns NVPTX. At the others Clang recovers in full, with the
// meaning that nvcc gives the source.
constexpr diag::kind ignoredDiagnostics[] = {diag::warn_cuda_maxclusterrank_sm_90,
                                             diag::err_missing_dependent_template_keyword,
                                             diag::err_pragma_loop_precedes_nonloop};

/// Respells each file just before the preprocessor first reads it.
class Respelling : public PPCallbacks {
public:
  explicit Respelling(CompilerInstance &compiler) : compiler(compiler) {}

  void respellFile(FileEntryRef file, bool isSystem) {
    SourceManager &sources = compiler.getSourceManager();
    if (!seen.insert(&file.getFileEntry()).second)
      return;
    std::optional<llvm::MemoryBufferRef> buffer = sources.getMemoryBufferForFileOrNone(file);
    if (!buffer || (isSystem && !mentionsCuda(buffer->getBuffer())))
      return;
    if (std::optional<std::string> text = respell(buffer->getBuffer(), compiler.getLangOpts()))
      sources.overrideFileContents(file,
                                   llvm::MemoryBuffer::getMemBufferCopy(*text, file.getName()));
  }

  void InclusionDirective(SourceLocation, const Token &, StringRef, bool, CharSourceRange,
                          OptionalFileEntryRef file, StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind kind) override {
    if (file)
      respellFile(*file, SrcMgr::isSystem(kind));
  }

private:
  static bool mentionsCuda(StringRef text) {
    return text.contains("__device__") || text.contains("__global__");
  }

  CompilerInstance &compiler;
  llvm::DenseSet<const FileEntry *> seen;
};

/// Gives any action what CUDA needs before the first token.
class CudaAction : public WrapperFrontendAction {
public:
  explicit CudaAction(FrontendAction &action)
      : WrapperFrontendAction(std::unique_ptr<FrontendAction>(&action)) {}
  ~CudaAction() override { (void)WrappedAction.release(); }

private:
  bool BeginInvocation(CompilerInstance &compiler) override {
    if (compiler.getLangOpts().CUDAIsDevice) {
      compiler.setAuxTarget(&compiler.getTarget());
      compiler.setTarget(createDeviceTarget(*compiler.getAuxTarget()));
    }
    for (diag::kind id : ignoredDiagnostics)
      compiler.getDiagnostics().setSeverity(id, diag::Severity::Ignored, {});
    respelling = std::make_unique<Respelling>(compiler);
    if (auto source = compiler.getFileManager().getOptionalFileRef(getCurrentFile()))
      respelling->respellFile(*source, false);
    return WrapperFrontendAction::BeginInvocation(compiler);
  }

  bool BeginSourceFileAction(CompilerInstance &compiler) override {
    Preprocessor &preprocessor = compiler.getPreprocessor();
    preprocessor.addPPCallbacks(std::move(respelling));
    for (StringRef pragma : ignoredPragmas)
      preprocessor.AddPragmaHandler(new EmptyPragmaHandler(pragma));
    return WrapperFrontendAction::BeginSourceFileAction(compiler);
  }

  std::unique_ptr<Respelling> respelling;
};

struct PreprocessAction : PreprocessorFrontendAction {
  void ExecuteAction() override {
    PreprocessorOutputOptions format = getCompilerInstance().getPreprocessorOutputOpts();
    format.ShowCPP = true;
    llvm::raw_string_ostream stream(text);
    DoPrintPreprocessedInput(getCompilerInstance().getPreprocessor(), &stream, format);
  }

  std::string text;
};

IntrusiveRefCntPtr<llvm::vfs::FileSystem> diskWith(ArrayRef<llvm::MemoryBufferRef> memoryFiles) {
  auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  auto all =
      llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
  all->pushOverlay(memory); // this gives `memory` the working directory
  for (llvm::MemoryBufferRef file : memoryFiles)
    memory->addFileNoOwn(file.getBufferIdentifier(), 0, file);
  return all;
}

} // namespace

Pass::Pass(std::shared_ptr<CompilerInvocation> invocation,
           ArrayRef<llvm::MemoryBufferRef> memoryFiles, Messages &messages)
    : instance(std::make_unique<CompilerInstance>()), memoryFiles(memoryFiles) {
  instance->setInvocation(std::move(invocation));
  instance->createDiagnostics(recordDiagnostics(instance->getDiagnosticOpts(), messages).release());
  instance->setVerboseOutputStream(std::make_unique<llvm::raw_null_ostream>());
  instance->createSourceManager(*instance->createFileManager(diskWith(memoryFiles)));
}

Pass::~Pass() = default;

bool Pass::run(FrontendAction &action) {
  if (!instance->getLangOpts().CUDA)
    return instance->ExecuteAction(action);
  CudaAction cudaAction(action);
  return instance->ExecuteAction(cudaAction);
}

std::string Pass::preprocess() {
  PreprocessAction action;
  run(action);
  return std::move(action.text);
}

void Pass::forEachFileRead(llvm::function_ref<void(FileRead, StringRef)> visit) const {
  const SourceManager &sources = instance->getSourceManager();
  llvm::StringSet<> seen;
  for (llvm::MemoryBufferRef file : memoryFiles)
    seen.insert(file.getBufferIdentifier());
  for (unsigned i = 0; i < sources.local_sloc_entry_size(); ++i) {
    const SrcMgr::SLocEntry &entry = sources.getLocalSLocEntry(i);
    if (!entry.isFile())
      continue;
    const SrcMgr::ContentCache &content = entry.getFile().getContentCache();
    if (content.OrigEntry && seen.insert(content.OrigEntry->getName()).second)
      visit({content.OrigEntry->getName().str(),
             SrcMgr::isSystem(entry.getFile().getFileCharacteristic())},
            content.getBufferDataIfLoaded().value_or(""));
  }
}

} // namespace softwarp::frontend
