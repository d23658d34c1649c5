#include "engine/block/Watch.h"

#include "engine/block/Rendezvous.h"

#include <utility>

namespace softwarp::engine {

const uint64_t *Watch::deliver(uint32_t site, uint32_t warp, uint32_t lanes, uint32_t group) {
  alignas(64) static constexpr uint64_t zeros[abi::warpSize] = {};
  if (group & ~lanes) {
    gather(site, warp, lanes, group);
    return zeros;
  }
  return observer->observe({site, warp, lanes, values}) ? values.results : zeros;
}

// The scheduler lets all of a group go on before any of them can be part of another.
void Watch::gather(uint32_t site, uint32_t warp, uint32_t lanes, uint32_t group) {
  if (partials.size() <= warp)
    partials.resize(warp + 1);
  Partial &partial = partials[warp];
  forEachBit(lanes, [&](unsigned lane) {
    for (unsigned operand = 0; operand < abi::eventOperands; ++operand)
      partial.values.operands[operand][lane] = values.operands[operand][lane];
  });
  if ((partial.lanes |= lanes) == group)
    observer->observe({site, warp, std::exchange(partial.lanes, 0), partial.values});
}

} // namespace softwarp::engine
