// threadIdx and its kin are declared as plain variables, so that they have CUDA's own types under
// `auto`, in templates and in overloads. But they have no place in memory.
//
//   before:  %y = load (ptradd @threadIdx, 4)      call @f(@threadIdx)
//   after:   %y = special(ThreadY)                 call @f(%copy)
#pragma once

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace softwarp::frontend {

bool isBuiltinVariable(const llvm::GlobalVariable &variable);

llvm::Error lowerBuiltinVariables(llvm::Module &module);

} // namespace softwarp::frontend
