// Loads of a float2, a float4 and the like, for a warp. Field by field, each would be a gather or a
// wide shuffle. Instead each lane's record is one load, and eight of those are transposed within
// the halves of a vector register, where shuffles are cheapest.
#include "passes/warp/widen/WarpBuilder.h"

#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

constexpr unsigned group = 8;

Value *join(IRBuilderBase &builder, Value *low, Value *high) {
  return concatenateVectors(builder, {low, high});
}

/// `quads` has a group's records in order, as vectors of four words.
Values transpose(IRBuilderBase &builder, ArrayRef<Value *> quads) {
  constexpr int evens[] = {0, 2, 8, 10, 4, 6, 12, 14}, odds[] = {1, 3, 9, 11, 5, 7, 13, 15};
  const size_t half = quads.size() / 2;
  Values rows;
  for (size_t i = 0; i < half; ++i)
    rows.push_back(join(builder, quads[i], quads[half + i]));
  // Each round takes one more bit of a word's place in its record.
  for (size_t round = 1; round < half; round *= 2) {
    Values even, odd;
    for (size_t i = 0; i < half; i += 2) {
      even.push_back(builder.CreateShuffleVector(rows[i], rows[i + 1], evens));
      odd.push_back(builder.CreateShuffleVector(rows[i], rows[i + 1], odds));
    }
    rows = even;
    append_range(rows, odd);
  }
  return rows;
}

} // namespace

Values loadRecords(WarpBuilder &builder, FixedVectorType *record, bool contiguous,
                   function_ref<Value *(unsigned lane)> addressOf) {
  const unsigned fields = record->getNumElements();
  auto *quad = FixedVectorType::get(record->getElementType(), 4);
  auto load = [&](Type *type, unsigned lane) {
    return builder.CreateAlignedLoad(type, addressOf(lane), Align(1));
  };
  SmallVector<Values, 4> pieces(fields);
  for (unsigned first = 0; first < warpSize; first += group) {
    SmallVector<Value *, group> quads;
    for (unsigned lane = first; lane < first + group; lane += 4 / fields)
      quads.push_back(fields == 4 || contiguous
                          ? load(quad, lane)
                          : join(builder, load(record, lane), load(record, lane + 1)));
    for (auto [field, row] : zip_equal(pieces, transpose(builder, quads)))
      field.push_back(row);
  }
  return Values(
      map_range(pieces, [&](const Values &field) { return concatenateVectors(builder, field); }));
}

} // namespace softwarp::passes
