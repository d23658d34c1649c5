// The place in the host's code from which something was done.
#pragma once

#include "check/report/Finding.h"

namespace softwarp::check {

/// Return addresses, kept once for each distinct stack and never freed. Capturing one takes
/// microseconds; the line tables are read only for a finding.
class CallSite {
public:
  /// The calling thread's stack.
  static const CallSite &here();
  /// In a signal handler: the stack that was interrupted at `instruction`.
  static const CallSite &interruptedAt(uintptr_t instruction);

  /// Without softwarp's own frames, and those above `main`. It needs little of the caller's stack.
  Location locate() const;

  explicit CallSite(std::vector<uintptr_t> addresses) : addresses(std::move(addresses)) {}
  auto operator<=>(const CallSite &) const = default;

private:
  std::vector<uintptr_t> addresses; ///< Each is within its instruction.
};

} // namespace softwarp::check
