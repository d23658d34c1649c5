#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace llvm {
class GlobalVariable;
class IRBuilderBase;
class Value;
} // namespace llvm

namespace softwarp::frontend {

/// Clang takes the address of any variable for a constant, but that of a shared or managed one is
/// known only at run time. This leaves instructions as the only users of `variable`, and fails if
/// another variable of the program's starts out with its address.
llvm::Error expandConstantUses(llvm::GlobalVariable &variable);

/// Erases a constant that only instructions use, and gives each function a copy that `fill` sets.
void localise(llvm::GlobalVariable &constant,
              llvm::function_ref<void(llvm::IRBuilderBase &, llvm::Value *)> fill);

} // namespace softwarp::frontend
