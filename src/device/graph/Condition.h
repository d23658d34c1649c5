// Conditional nodes.
//
// A condition is a word of device memory. Its handle is its address, so a kernel sets it with a
// store. What a conditional node runs is only known when its stream gets there, so the stream's own
// thread then submits a body to the node's private stream, and waits for it.
#pragma once

#include "device/memory/Memory.h"

namespace softwarp::device {

struct ConditionalOp;
struct Plan;

class Condition {
public:
  static Expected<std::shared_ptr<Condition>> create(Context &context, unsigned initial,
                                                     unsigned flags);
  Condition(Context &context, AllocationRef word, std::optional<uint32_t> initial);
  ~Condition();

  cudaGraphConditionalHandle handle() const { return uint64_t(word->start); }
  uint32_t value() const { return reference().load(); }
  /// Gives it its default value, if it has one.
  void reset() const;

  const std::shared_ptr<Stream> bodyStream;
  bool hasNode = false; ///< Under the lock on graphs.

private:
  std::atomic_ref<uint32_t> reference() const {
    return std::atomic_ref(*reinterpret_cast<uint32_t *>(word->contents));
  }

  const AllocationRef word;
  const std::optional<uint32_t> initial;
};

/// The bodies are a copy, so later changes to the executable do not reach this launch.
Error submitConditional(Stream &stream, const ConditionalOp &op, std::vector<Plan> bodies);

} // namespace softwarp::device
