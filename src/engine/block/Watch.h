// Passes one resident block's events to its observer.
#pragma once

#include "engine/Observer.h"

#include <vector>

namespace softwarp::engine {

class Watch {
public:
  explicit Watch(Observer &launch) : observer(launch.createBlockObserver()) {}

  /// See abi::eventSymbol.
  const uint64_t *deliver(uint32_t site, uint32_t warp, uint32_t lanes, uint32_t group);

  const std::unique_ptr<BlockObserver> observer;
  abi::EventValues values;

private:
  /// An event of which some lanes are still to come.
  struct Partial {
    uint32_t lanes = 0;
    abi::EventValues values;
  };

  void gather(uint32_t site, uint32_t warp, uint32_t lanes, uint32_t group);

  std::vector<Partial> partials; ///< By warp.
};

} // namespace softwarp::engine
