#pragma once

#include "frontend/Unit.h"

namespace softwarp::frontend {

/// For -G: tells a debugger of the device code in `bitcode` before any of it has been compiled.
void addOutline(Unit &host, llvm::StringRef bitcode);

} // namespace softwarp::frontend
