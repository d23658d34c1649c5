// Where the tools' reports go. Each rank of an MPI job has its own.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace softwarp::cli {

/// `path` as this rank's alone: a.json becomes a.rank2.json, unless it has the number already.
std::string ownFileOfRank(llvm::StringRef path);

/// In `pattern`, %p is this process's number, %q{NAME} a variable and %% a percent sign. Without
/// the first two, it is the rank's own file. Call it before the run: it fails unless the file can
/// be written.
llvm::Expected<std::string> prepareReportFile(llvm::StringRef pattern);
llvm::Error writeReportFile(llvm::StringRef path,
                            llvm::function_ref<void(llvm::raw_ostream &)> write);

/// Prints a report under the number of its rank, in one piece.
void printReport(llvm::raw_ostream &destination,
                 llvm::function_ref<void(llvm::raw_ostream &)> write);

} // namespace softwarp::cli
