#include "device/graph/Condition.h"

#include "device/Context.h"
#include "device/Observer.h"
#include "device/graph/Plan.h"

using namespace llvm;

namespace softwarp::device {
namespace {

/// One pass through a conditional node, on the thread of `outer`.
struct PendingConditional {
  void operator()() const {
    if (Error error = run())
      outer.context.recordFault(conclude("a conditional node", std::move(error)));
  }

  Error run() const {
    if (kind == cudaGraphCondTypeWhile) {
      while (condition->value() && outer.context.fault() == cudaSuccess)
        TRY(runBody(bodies.front()));
      return Error::success();
    }
    const uint32_t value = condition->value();
    const uint32_t chosen = kind == cudaGraphCondTypeIf ? value == 0 : value;
    return chosen < bodies.size() ? runBody(bodies[chosen]) : Error::success();
  }

  Error runBody(const Plan &body) const {
    Stream &inner = *condition->bodyStream;
    const auto uninterrupted = inner.excludeOtherThreads();
    if (tracker) // there is nothing to wait for, but the tool must hear of the order
      TRY(inner.waitFor({Mark{outer.shared_from_this(), 0, tracker}}));
    Error error = body.submit(inner);
    if (const std::optional<Mark> end = inner.unfinished()) {
      end->wait();
      if (tracker)
        tracker->ranWithin(*end->tracker);
    }
    return error;
  }

  Stream &outer;
  cudaGraphConditionalNodeType kind;
  std::shared_ptr<const Condition> condition;
  std::vector<Plan> bodies;
  std::shared_ptr<Tracker> tracker;
};

} // namespace

Expected<std::shared_ptr<Condition>> Condition::create(Context &context, unsigned initial,
                                                       unsigned flags) {
  TRY(requireFlags(flags, cudaGraphCondAssignDefault));
  TRY_LET(word, context.memory.allocate(
                    {MemoryKind::Device, sizeof(uint32_t), &context, 0, Origin::Internal}));
  return std::make_shared<Condition>(context, word, flags ? std::optional(initial) : std::nullopt);
}

Condition::Condition(Context &context, AllocationRef word, std::optional<uint32_t> initial)
    : bodyStream(context.internalStream()), word(std::move(word)), initial(initial) {
  reference() = 0;
}

Condition::~Condition() {
  bodyStream->close();
  bodyStream->context.memory.retire(*word);
}

void Condition::reset() const {
  if (initial)
    reference() = *initial;
}

Error submitConditional(Stream &stream, const ConditionalOp &op, std::vector<Plan> bodies) {
  const std::shared_ptr<Tracker> tracker = track(stream, activity::Order());
  return stream.submitToDevice(
      PendingConditional{stream, op.kind, op.condition, std::move(bodies), tracker}, tracker);
}

} // namespace softwarp::device
