// How a value that has no shape probably differs between neighbouring lanes.
//
//   out[ids[i / n] * n + i % n]
//
// Except where a row ends, a quotient stays and a remainder rises with the lane. What is loaded
// from one address is one value. This is only a hint, of what is worth testing for at run time.
#pragma once

#include "passes/warp/LaneShapes.h"

namespace softwarp::passes {

inline constexpr unsigned likelyGroup = 8;

/// By how much the value rises from lane to lane, within groups of `likelyGroup` lanes.
std::optional<int64_t> likelyStride(const llvm::Value *value, const LaneShapes &shapes);

} // namespace softwarp::passes
