// The checker names the line of a launch or a CUDA call by its return address. The optimiser would
// lose that by making it a tail call, by merging it with a like call, or by inlining a stub.
#pragma once

#include "frontend/Unit.h"

namespace softwarp::frontend {

/// Keeps each such call in a host unit a call of its own.
void keepCallSites(Unit &host);

} // namespace softwarp::frontend
