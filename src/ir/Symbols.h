// How a kernel IR module marks its kernels and variables.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/GlobalVariable.h"

#include <cstdint>

namespace softwarp::ir {

/// Where a variable lives. All pointers are generic, so this is an attribute and no address space.
/// A Shared declaration is the start of the block's dynamic shared memory.
enum class Storage { Global, Constant, Managed, Shared };

Storage storageOf(const llvm::GlobalVariable &variable);
void setStorage(llvm::GlobalVariable &variable, Storage storage);

/// A kernel is `void (ptr parameters)`. It only reads the buffer, and nothing calls it.
bool isKernel(const llvm::Function &function);
void markKernel(llvm::Function &function);

/// The device library leaves it to native code: see devicelib/DeviceLibrary.h.
inline bool isNative(const llvm::Value &callee) {
  return callee.getName().starts_with("__softwarp_native_");
}

/// Built with -deviceemu. So is any module that this one is linked into.
bool isEmulated(const llvm::Module &module);
void markEmulated(llvm::Module &module);

/// What a pointer to the device function `symbol` holds: the same in every kernel and engine, even
/// (as pointers to members need), and never a valid address.
uint64_t functionToken(llvm::StringRef symbol);
inline constexpr uint64_t leastFunctionToken = uint64_t(0x7f) << 56;

} // namespace softwarp::ir
