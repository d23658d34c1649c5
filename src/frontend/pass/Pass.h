// One run of Clang over a source file, for the host or for the device.
#pragma once

#include "frontend/Compile.h"
#include "frontend/pass/Diagnostics.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <memory>

namespace clang {
class CompilerInstance;
class CompilerInvocation;
class FrontendAction;
} // namespace clang

namespace softwarp::frontend {

class Pass {
public:
  /// `memoryFiles` and `messages` must outlive the pass.
  Pass(std::shared_ptr<clang::CompilerInvocation> invocation,
       llvm::ArrayRef<llvm::MemoryBufferRef> memoryFiles, Messages &messages);
  ~Pass();

  /// Returns whether it went without errors.
  bool run(clang::FrontendAction &action);
  std::string preprocess();

  /// Visits the files on disk that the run has read, the source first.
  void forEachFileRead(llvm::function_ref<void(FileRead, llvm::StringRef text)> visit) const;

  clang::CompilerInstance &compiler() { return *instance; }

private:
  std::unique_ptr<clang::CompilerInstance> instance;
  llvm::ArrayRef<llvm::MemoryBufferRef> memoryFiles;
};

} // namespace softwarp::frontend
