// The device library, as the JIT sees it.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace softwarp::devicelib {

/// Optimised scalar code for one thread. It defines the functions that kernel IR may leave
/// undefined, such as `sinf`, and is inlined into kernels before they are vectorised.
llvm::StringRef bitcode();

/// Native code behind a pure function `R __softwarp_native_NAME(A, B, ...)` that the bitcode
/// declares. It has the form `void (R *results, const A *, const B *, ..., unsigned count)`, where
/// `count` is 1 or 32, and must accept any bits, as idle lanes hold leftovers.
struct NativeFunction {
  llvm::StringRef symbol;
  void (*address)();
};

llvm::ArrayRef<NativeFunction> nativeFunctions();

} // namespace softwarp::devicelib
