#pragma once

#include "frontend/Unit.h"
#include "ir/Container.h"

namespace softwarp::frontend {

/// Turns what the device pass generated into kernel IR, as docs/kernel-ir.md describes it.
/// Afterwards `unit.variables` holds only those that the host may name.
llvm::Expected<std::vector<ir::KernelInfo>> makeKernelIR(Unit &unit, bool relocatable);

} // namespace softwarp::frontend
