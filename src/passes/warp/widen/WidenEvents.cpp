// An observer's events, for a warp: one call hands over the operands of all of its lanes.
#include "passes/lower/Events.h"
#include "passes/warp/widen/WarpBuilder.h"

using namespace llvm;

namespace softwarp::passes {

void widenEvent(WarpBuilder &builder, CallInst &observe) {
  Value *zero = builder.getInt32(0);
  EventSource source{builder.warp, builder.mask, builder.at(eventGroup(observe)), zero};
  for (Value *operand : eventOperands(observe))
    source.operands.push_back(builder.vector(operand));
  Value *results = emitEvent(builder, observe, source);
  Type *word = observe.getType();
  if (builder.shapes[&observe].isUniform())
    builder.define(&observe, {.firsts = {loadEventResult(builder, word, results,
                                                         builder.firstBit(builder.mask))}});
  else
    builder.define(&observe, {.parts = {loadEventResult(builder, wide(word), results, zero)}});
}

} // namespace softwarp::passes
