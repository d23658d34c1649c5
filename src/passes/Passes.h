// The passes, in the order in which jit/Pipeline.cpp runs them. Each file opens with what its pass
// does, needs and leaves.
#pragma once

#include "passes/Unit.h"

namespace softwarp::passes {

// scalar/: the same for both engines, which is what makes them agree bit for bit.
void resolveFunctionPointers(Unit &unit);
void applyGpuSemantics(Unit &unit);
void adoptAtomics(Unit &unit);
void specialiseShape(Unit &unit);
void inlineCalls(Unit &unit);
void expandMemoryCopies(Unit &unit);
void unrollOverLocals(Unit &unit);
void limitUnrolling(Unit &unit);
void optimiseScalars(Unit &unit);
void fuseMultiplyAdd(Unit &unit);
void fuseFloat16(Unit &unit);
void simplifyPowers(Unit &unit);
void flushSubnormals(Unit &unit);
void canonicaliseNans(Unit &unit);
void compareAsIntegers(Unit &unit);
void inlineLibrary(Unit &unit);
void markPollingLoops(Unit &unit);
void refuseUnsupported(Unit &unit);

// memory/: gives every object a device address, and guards every access.
void placeVariables(Unit &unit);
void flattenAddresses(Unit &unit);
void placeLocals(Unit &unit);
void guardMemory(Unit &unit);

/// The bytes of shared memory that the module's variables take.
uint32_t staticSharedBytes(llvm::Module &module);

// thread/
void trackPositions(Unit &unit);
void lowerWaits(Unit &unit);

// warp/
/// What keeps the kernel off the warp engine, or nothing.
std::string whyNotWarp(const Unit &unit);
void lowerToWarps(Unit &unit);

// lower/
void lowerOps(Unit &unit);
void limitBlockSize(Unit &unit);

} // namespace softwarp::passes
