#include "frontend/host/EmitObject.h"

#include "clang/Basic/TargetInfo.h"
#include "clang/CodeGen/BackendUtil.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/TargetSelect.h"

using namespace clang;

namespace softwarp::frontend {
namespace {

/// LLVM's own handler ends the process at an error, such as one in the host's inline assembly.
struct BackEndDiagnostics : llvm::DiagnosticHandler {
  explicit BackEndDiagnostics(DiagnosticsEngine &engine) : engine(engine) {}

  bool handleDiagnostics(const llvm::DiagnosticInfo &info) override {
    if (info.getSeverity() != llvm::DS_Error)
      return true;
    std::string text;
    llvm::raw_string_ostream stream(text);
    llvm::DiagnosticPrinterRawOStream printer(stream);
    info.print(printer);
    engine.Report(engine.getCustomDiagID(DiagnosticsEngine::Error, "%0")) << StringRef(text).trim();
    return true;
  }

  DiagnosticsEngine &engine;
};

} // namespace

std::string emitObject(Pass &pass, llvm::Module &module) {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  llvm::InitializeNativeTargetAsmParser();
  CompilerInstance &compiler = pass.compiler();
  module.getContext().setDiagnosticHandler(
      std::make_unique<BackEndDiagnostics>(compiler.getDiagnostics()));
  SmallString<0> object;
  EmitBackendOutput(compiler.getDiagnostics(), compiler.getHeaderSearchOpts(),
                    compiler.getCodeGenOpts(), compiler.getTargetOpts(), compiler.getLangOpts(),
                    compiler.getTarget().getDataLayoutString(), &module, Backend_EmitObj,
                    &compiler.getVirtualFileSystem(),
                    std::make_unique<llvm::raw_svector_ostream>(object));
  return object.str().str();
}

} // namespace softwarp::frontend
