#pragma once

#include "passes/Unit.h"
#include "passes/warp/LaneShapes.h"

namespace softwarp::passes {

enum class Sweep { None, EachWarp, EachBlock };

/// What had best run along a row of blocks, judged by the scalar kernel.
Sweep chooseSweep(const Unit &unit, const Linearization &flow, const LaneShapes &shapes);

/// Makes a function that runs one warp, or one block, do so for several blocks.
void sweepRows(Unit &unit, llvm::Function &function);

} // namespace softwarp::passes
