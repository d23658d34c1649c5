// Atomics, for a warp: a lane at a time, or all at once where they share an address.
#include "passes/lower/Atomics.h"
#include "passes/lower/NativeCalls.h"
#include "passes/warp/widen/WarpBuilder.h"

using namespace llvm;

namespace softwarp::passes {

void widenAtomic(WarpBuilder &builder, CallInst &atomic) {
  Value *address = atomic.getArgOperand(0), *value = atomic.getArgOperand(1),
        *expected = atomic.getArgOperand(2);
  const auto how = ir::kindArgument<ir::Update>(atomic, 3);
  auto expectedIn = [&](WarpBuilder::Lane &lane) {
    return how == ir::Update::CompareExchange ? lane[expected] : nullptr;
  };
  Type *result = atomic.use_empty() ? builder.getVoidTy() : atomic.getType();
  auto update = [&](WarpBuilder::Lane &lane) {
    return emitAtomic(builder, atomic, lane[address], lane[value], expectedIn(lane));
  };
  // A locked instruction waits for its cache line alone, where prefetches wait together.
  if (builder.shapes[address].varying && !needsNoLock(atomic))
    builder.forEachLane(builder.getVoidTy(), [&](WarpBuilder::Lane &lane) {
      return createPrefetch(builder, lane[address], /*toWrite=*/true);
    });
  if (!builder.shapes[address].isUniform())
    return atomic.use_empty() && needsNoLock(atomic)
               ? builder.quicklyForEachLane(update)
               : builder.define(&atomic, {.parts = builder.forEachLane(result, update)});

  // The lanes take their turns on a register, and memory is updated once.
  Value *cell = builder.at(address);
  if (Value *total = atomic.use_empty()
                         ? reduceLanes(builder, how, builder.vector(value), builder.mask)
                         : nullptr) {
    emitAtomic(builder, atomic, cell, total, nullptr);
    return;
  }
  Values olds;
  updateMemory(builder, cell, atomic.getType(), needsNoLock(atomic), [&](Value *start) {
    Value *current = createTemporary(builder, atomic.getType());
    builder.CreateStore(start, current);
    olds = builder.forEachLane(result, [&](WarpBuilder::Lane &lane) {
      Value *old = builder.CreateLoad(atomic.getType(), current);
      builder.CreateStore(applyUpdate(builder, atomic, cell, old, lane[value], expectedIn(lane)),
                          current);
      return old;
    });
    return builder.CreateLoad(atomic.getType(), current);
  });
  builder.define(&atomic, {.parts = olds});
}

} // namespace softwarp::passes
