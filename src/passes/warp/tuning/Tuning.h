// The steps that only make the warp engine's code faster.
#pragma once

#include "passes/Unit.h"
#include "passes/warp/Shape.h"

namespace softwarp::passes {

void packLoads(Unit &unit);
void factorInductions(Unit &unit);
void mergeStores(Unit &unit);
void unrollRows(Unit &unit);
void mergeLoads(Unit &unit);
/// Whether each lane has these bytes to itself. A stencil's neighbouring words are no record.
bool isOwnRecord(const Shape &address, int64_t bytes);

void specialiseStrides(Unit &unit);

/// Moves the loops that are quicker a lane at a time into functions, which a warp calls for each
/// lane. They are inlined again once the kernel is code for a warp.
void outlineLaneLoops(Unit &unit);
void inlineLaneLoops(Unit &unit);

void separateEdges(Unit &unit);
void stepTogether(Unit &unit);
void prefetchAhead(Unit &unit);

// These come after the last of LLVM's passes.
void keepMasksInIntegers(Unit &unit);
void orderByLanes(Unit &unit);

} // namespace softwarp::passes
