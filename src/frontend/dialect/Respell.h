// Spellings that nvcc accepts and Clang's parser does not are changed as a file is read. Every
// token stays on its line, unless an attribute moves ahead of the line before it.
//
//   k<< <g, b>> >()               k<<< g, b>>> ()
//   k<<<g, {16, 16}>>>()          k<<<g, dim3{16, 16}>>>()
//   k<<<g, b>>>() in device code  [&]() __host__ __device__ { k<<<g, b>>>(); }(), with -rdc
//   __shared__ alignas(16) T x    alignas(16) __shared__ T x
//   __device__ __shared__ T x     __shared__ T x
//   typedef struct { f() {} } T   typedef struct T { f() {} } T
//   template void k<int>(int *)   template __global__ void k<int>(int *), as k was declared
//   T::f<1>() in device code      T::template f<1>(), and likewise after S<T>::
//   #pragma unroll                nothing, unless a loop follows
//   #define U #pragma unroll      #define U _Pragma("unroll"), and likewise in a macro's arguments
//   asm("%0, %laneid" : ...)      asm("%0, %%laneid" : ...)
#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace clang {
class LangOptions;
}

namespace softwarp::frontend {

/// Has no value if nothing changes. A null character must follow `text`.
std::optional<std::string> respell(llvm::StringRef text, const clang::LangOptions &language);

} // namespace softwarp::frontend
