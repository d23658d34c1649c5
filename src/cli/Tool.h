// Running a program under a tool, and collecting what its processes found.
#pragma once

#include "cli/PendingReport.h"
#include "cli/Target.h"

#include "llvm/Support/MemoryBuffer.h"

namespace softwarp::cli {

struct ToolRun {
  /// The program's own end, for the command to return when it has nothing to add.
  llvm::Error outcome() const;

  int status = 0; ///< As a shell gives it: 128 plus the number, for a signal.
  int signal = 0; ///< The signal that ended the program, if one did.
  /// What `createResultFile` made, the oldest first. Their identifiers keep the extensions.
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> results;
  std::unique_ptr<PendingReport> pendingReport; ///< So the run must outlive the reporting.
};

/// Runs the program to its end, with libsoftwarp-`tool`.so in each of its processes that uses CUDA.
/// An interrupt ends the program and not the caller, which can so report what there is.
llvm::Expected<ToolRun> runUnderTool(llvm::StringRef tool, const Target &target);

} // namespace softwarp::cli
