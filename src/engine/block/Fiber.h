// Native stacks, and switching between them.
#pragma once

#include <boost/context/detail/fcontext.hpp>

#include <cstddef>
#include <cstdint>

namespace softwarp::engine {

// Boost's lowest layer, because the scheduler copies suspended fibers and abandons faulted ones.
// A suspended fiber is just its stack pointer.
using boost::context::detail::fcontext_t;
using boost::context::detail::jump_fcontext;
using boost::context::detail::make_fcontext;
using boost::context::detail::transfer_t;

/// Equal stacks in one mapping. There are no guard pages, which would use up the process's count of
/// mappings; compiled functions compare their stack pointer with `limit` instead.
class Stacks {
public:
  /// What stays free below `limit`, for the host's services.
  static constexpr size_t reserve = 96 << 10;

  Stacks() = default;
  Stacks(const Stacks &) = delete;
  Stacks &operator=(const Stacks &) = delete;
  ~Stacks();

  /// Makes room for `count` stacks with `usable` bytes each. False if the host refuses.
  bool resize(size_t count, size_t usable);

  std::byte *top(size_t index) const { return memory + (index + 1) * stride; }
  uint64_t limit(size_t index) const { return uint64_t(memory + index * stride + reserve); }

  fcontext_t start(size_t index, void (*body)(transfer_t)) const {
    return make_fcontext(top(index), stride, body);
  }

private:
  std::byte *memory = nullptr;
  size_t mapped = 0, stride = 0;
};

} // namespace softwarp::engine
