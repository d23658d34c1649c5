// NVRTC's name expressions, such as `sum<float, 4>` or `&counter`. They are compiled as a table of
// addresses after the source, which instantiates what they name. The IR then says what that is.
#pragma once

#include "frontend/Unit.h"

#include "llvm/Support/Error.h"

namespace softwarp::frontend {

/// The source of the table, to go after the last line.
std::string nameTable(llvm::ArrayRef<std::string> expressions);

/// Removes the table from `unit`, and returns the symbol that each expression stands for.
llvm::Expected<std::vector<std::string>> takeLoweredNames(Unit &unit,
                                                          llvm::ArrayRef<std::string> expressions);

} // namespace softwarp::frontend
