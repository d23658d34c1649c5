// What a debugger needs to know of device code, beyond what Clang tells it.
#pragma once

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"

#include <array>

namespace softwarp::ir {

/// Whether the function has -G's debug information, and not just lines.
bool describesVariables(const llvm::Function &function);

/// threadIdx, blockIdx, blockDim and gridDim.
using BuiltinVariables = std::array<llvm::DIGlobalVariable *, 4>;

/// Clang describes no variable that is only declared. Their locations are left to the caller.
BuiltinVariables describeBuiltins(llvm::DICompileUnit &file);

/// Adds a variable that is private to the file.
llvm::DIGlobalVariable *describeVariable(llvm::DICompileUnit &file, llvm::StringRef name,
                                         llvm::DIType *type, llvm::ArrayRef<uint64_t> value = {});

} // namespace softwarp::ir
