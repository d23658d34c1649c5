#pragma once

#include <bit>
#include <cstdint>

namespace softwarp {

/// Calls `visit` with the number of each bit that is set, the lowest first.
void forEachBit(uint64_t bits, auto visit) {
  for (; bits; bits &= bits - 1)
    visit(unsigned(std::countr_zero(bits)));
}

} // namespace softwarp
