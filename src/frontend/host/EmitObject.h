#pragma once

#include "frontend/pass/Pass.h"

namespace llvm {
class Module;
}

namespace softwarp::frontend {

/// Optimises the host `module` that `pass` generated, and returns the object file.
std::string emitObject(Pass &pass, llvm::Module &module);

} // namespace softwarp::frontend
