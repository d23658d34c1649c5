// The attributes that softwarp adds to Clang. include/softwarp/qualifiers.h spells two of them.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace clang {
class FunctionDecl;
class Sema;
class VarDecl;
} // namespace clang

namespace softwarp::frontend {

bool isManaged(const clang::VarDecl &variable);

/// A host function that device code calls by way of a `__host__ __device__` one.
void markOutOfReach(clang::FunctionDecl &function);
bool isOutOfReach(const clang::FunctionDecl &function);

/// Applies the rules for a function's statics, once Sema is done with the function.
void completeStatic(clang::Sema &sema, clang::VarDecl &variable);

/// From now on, a function takes the execution spaces of its earlier declarations, as under nvcc.
/// Clang alone would see an overload. A few kinds of function also become callable on both sides.
/// With `deviceByDefault`, a function or global variable that then has no qualifier is
/// `__device__`.
void startMergingExecutionSpaces(clang::Sema &sema, bool deviceByDefault);
void stopMergingExecutionSpaces(clang::Sema &sema);

} // namespace softwarp::frontend
