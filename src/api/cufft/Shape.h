// What a plan transforms, and where the elements are.
#pragma once

#include "api/library/Call.h"
#include "api/library/Footprint.h"

#include <cufft.h>

namespace softwarp::api::cufft {

using namespace library;

using Sizes = llvm::SmallVector<Int, 3>;

/// An array of `rank` sizes, from the program. It is empty for null, or a rank out of range.
template <class Integer> Sizes sizesAt(const Integer *sizes, int rank) {
  return sizes && rank > 0 && rank <= 3 ? Sizes(sizes, sizes + rank) : Sizes();
}

/// The input or the output. Without an embedding it is contiguous.
struct Side {
  Type type;
  Sizes embedding;
  Int stride = 1, distance = 0;
};

struct Shape {
  /// Either side's type is that of a transform of this kind.
  static Expected<Shape> make(cufftType kind, Sizes sizes, Int batchSize, Side input = {},
                              Side output = {});
  static Expected<Shape> make(Sizes sizes, Int batchSize, Side input, Side output);

  /// The axes of one side, outermost first, which is the batch.
  using Axes = llvm::SmallVector<Footprint::Axis, 4>;
  Axes axesOf(const Side &side, bool inPlace) const;

  /// Contiguous, and in single or double precision.
  bool isPlain() const { return input.embedding.empty() && sizeOf(partOf(input.type)) > 2; }

  Sizes sizes;
  Int batchSize;
  Side input, output;
};

Footprint footprintOf(const Shape::Axes &axes);

/// The types of the input and the output.
Expected<std::pair<Type, Type>> typesOf(cufftType kind);

} // namespace softwarp::api::cufft
