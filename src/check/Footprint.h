// The global memory that a piece of work has touched, from which races between streams follow.
#pragma once

#include "check/report/Finding.h"
#include "engine/AddressSpace.h"

namespace softwarp::check {

enum class Strength : uint8_t {
  Plain,
  /// Safe beside another kernel's atomics, but not beside a copy or the host.
  Atomic,
  /// A flag that anyone may pass a message through: volatile, of system scope, polled in a loop, or
  /// an atomic of a kernel that has a system-wide fence.
  Signal,
};

/// An atomic is a write, and also a read if its result is used.
struct Touch {
  engine::AddressRange range;
  bool writes;
  Strength strength = Strength::Plain;
  const Stack *site = nullptr; ///< In a kernel. It lasts as long as the process.
};

/// In any order. Ranges may overlap, but are exact to the byte.
using Footprint = std::vector<Touch>;

} // namespace softwarp::check
