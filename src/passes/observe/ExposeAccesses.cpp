// ExposeAccesses: makes every access a scalar load or store of the kernel's own, and gets the local
// arrays that a GPU would keep in registers out of memory, where checking them would be slow. Their
// bounds are checked first, since that drops what lies outside them.
// Needs:  inlined calls.
#include "passes/Passes.h"
#include "passes/observe/Checks.h"
#include "passes/scalar/NullTests.h"

#include "llvm/Analysis/MemoryLocation.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

#include <set>

using namespace llvm;

namespace softwarp::passes {
namespace {

/// The device library is not instrumented. So what sincosf or a texture fetch returns through a
/// pointer is stored once more after the call, by a store that is.
void repeatLibraryStores(CallInst &call) {
  const DataLayout &layout = call.getDataLayout();
  std::set<std::tuple<unsigned, int64_t, uint64_t>> written;
  for (Instruction *instruction : collect<Instruction>(*call.getCalledFunction())) {
    if (!isa<StoreInst, MemIntrinsic>(instruction))
      continue;
    const MemoryLocation place = isa<StoreInst>(instruction)
                                     ? MemoryLocation::get(instruction)
                                     : MemoryLocation::getForDest(cast<MemIntrinsic>(instruction));
    int64_t offset = 0;
    const Value *base = GetPointerBaseWithConstantOffset(place.Ptr, offset, layout);
    if (isa<Argument>(base) && place.Size.isPrecise())
      written.emplace(cast<Argument>(base)->getArgNo(), offset, place.Size.getValue());
  }
  IRBuilder<> builder(call.getNextNode());
  builder.SetCurrentDebugLocation(call.getDebugLoc());
  for (auto [argument, offset, bytes] : written) {
    const uint64_t piece = MinAlign(bytes, 4);
    for (uint64_t done = 0; done < bytes; done += piece) {
      Value *address =
          builder.CreatePtrAdd(call.getArgOperand(argument), builder.getInt64(offset + done));
      LoadInst *value = builder.CreateAlignedLoad(builder.getIntNTy(8 * piece), address, Align(1));
      value->setMetadata(hiddenMark, MDNode::get(call.getContext(), {}));
      builder.CreateAlignedStore(value, address, Align(piece));
    }
  }
}

void runOnAll(Unit &unit, StringRef pipeline) {
  for (Function *function : unit.userFunctions())
    unit.stock.run(*function, pipeline);
}

} // namespace

void exposeAccesses(Unit &unit) {
  if (!hasAny(unit.shape.probes, Probes::Bounds))
    return;
  foldNullTests(unit);
  runOnAll(unit, "scalarize,lower-switch,instsimplify,loop(loop-rotate)");
  expandMemoryCopies(unit);
  unrollOverLocals(unit);
  limitUnrolling(unit);
  checkLocalBounds(unit);
  runOnAll(unit, "loop(loop-unroll-full),sroa,scalarize,instsimplify,early-cse,adce");
  for (Function *function : unit.userFunctions())
    for (CallInst *call : collect<CallInst>(*function))
      if (isLibraryCall(*call))
        repeatLibraryStores(*call);
}

} // namespace softwarp::passes
