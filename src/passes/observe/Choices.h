// Finds the branches that only choose between values, as a select does.
//
//   if (a.cost < b.cost) best = a; else if (b.cost < a.cost) best = b; else best = first(a, b);
//
// CUB's scans apply such operators in lanes that hold nothing, and drop the results. So an
// undefined condition there is no mistake yet: it makes what was chosen undefined.
#pragma once

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Instructions.h"

namespace softwarp::passes {

/// For each such branch, the block in which its ways meet again.
llvm::DenseMap<const llvm::BranchInst *, llvm::BasicBlock *> findChoices(llvm::Function &function);

/// Whether the address is that of one of several locals, as `min(a, b)` returns it.
bool choosesLocal(const llvm::Value *address);

} // namespace softwarp::passes
