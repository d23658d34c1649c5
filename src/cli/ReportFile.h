// The files that the tools' reports go to.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace softwarp::cli {

/// In `pattern`, %p is this process's number, %q{NAME} a variable and %% a percent
/// sign, so that the ranks of an MPI job can each have their own. Call it before the run: it fails
/// unless the file can be written.
llvm::Expected<std::string> prepareReportFile(llvm::StringRef pattern);
llvm::Error writeReportFile(llvm::StringRef path,
                            llvm::function_ref<void(llvm::raw_ostream &)> write);

} // namespace softwarp::cli
