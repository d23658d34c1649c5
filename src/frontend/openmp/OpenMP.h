#pragma once

#include "llvm/Support/Error.h"

namespace llvm {
class Module;
}

namespace softwarp::frontend {

/// Makes the host's OpenMP code run on GCC's runtime. Fails for a construct that it cannot adapt.
llvm::Error adaptOpenMP(llvm::Module &module);

} // namespace softwarp::frontend
