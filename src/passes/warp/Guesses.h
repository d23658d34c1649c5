// Shapes that hold in nearly every warp, and are tested at run time.
//
//   in[min(x + 1, width - 1)]      in[x == 0 ? width - 1 : x - 1]      bias[i % columns]
//
// Away from the edges each of these indices rises with the lane, as x or i does. So it is taken to,
// a few scalar instructions test that, and the warps at the edges take a slower way.
#pragma once

#include "passes/warp/widen/WarpBuilder.h"

namespace softwarp::passes {

/// The shape of an instruction that the certain rules leave varying.
Shape guessShape(llvm::Instruction &instruction, const LaneShapes &shapes);

/// If the shape of the instruction is such a guess: its segments' first lanes, and the test.
std::optional<WarpBuilder::Lanes> emitGuess(WarpBuilder &builder, llvm::Instruction &instruction);

/// What makes an assumed shape fail, from the rarest to the commonest.
enum class Risk { Wrapping, Edges, ShortRows };
Risk riskOf(const llvm::Value *value, const LaneShapes &shapes, unsigned depth = 0);

} // namespace softwarp::passes
