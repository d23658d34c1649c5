// Clang's code generator, and what the AST says of the kernels and variables that it emits.
#pragma once

#include "frontend/Unit.h"
#include "frontend/pass/Pass.h"

#include <optional>

namespace softwarp::frontend {

/// Runs the pass as far as unoptimised IR. Has no value after an error.
/// Under -deviceemu, the host pass calls `awaitDevice` to learn what the device pass needs of it.
std::optional<Unit> generate(Pass &pass, Unqualified unqualified,
                             llvm::function_ref<const HostSymbols &()> awaitDevice);

} // namespace softwarp::frontend
