// Comparisons of integers, for a warp. Most of them test an index against a bound:
//
//   if (x < width && y < height)      if (i > 0) sum += in[i - 1];
//
// These come out the same way in all but the warps at the edges, and one lane's test shows it. The
// other warps get their mask by scalar arithmetic too, if their indices are consecutive.
#include "passes/warp/widen/WarpBuilder.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

/// The lanes of a run `first, first + 1, ...` that compare true with `bound`, without a vector.
Value *compareRun(WarpBuilder &builder, ICmpInst::Predicate predicate, Value *first, Value *bound,
                  unsigned run) {
  if (predicate == ICmpInst::ICMP_NE || ICmpInst::isGT(predicate) || ICmpInst::isGE(predicate))
    return builder.CreateXor(
        compareRun(builder, ICmpInst::getInversePredicate(predicate), first, bound, run),
        maskTrailingOnes<uint32_t>(run));
  const bool inclusive = ICmpInst::isLE(predicate);
  Value *gap = builder.CreateSub(bound, first);
  gap = builder.CreateBinaryIntrinsic(Intrinsic::umin, gap,
                                      ConstantInt::get(gap->getType(), run - inclusive));
  Value *bit = builder.CreateShl(builder.getInt64(1 + inclusive),
                                 builder.CreateZExt(gap, builder.getInt64Ty()));
  if (predicate == ICmpInst::ICMP_EQ)
    return builder.CreateAnd(builder.CreateTrunc(bit, builder.getInt32Ty()),
                             maskTrailingOnes<uint32_t>(run));
  Value *below =
      builder.CreateTrunc(builder.CreateSub(bit, builder.getInt64(1)), builder.getInt32Ty());
  return builder.CreateSelect(builder.CreateICmp(predicate, first, bound), below,
                              builder.getInt32(0));
}

/// `index predicate bound`, where the index has a certain shape and the bound is uniform.
class BoundTest {
public:
  BoundTest(WarpBuilder &builder, ICmpInst &comparison, bool swapped)
      : builder(builder), index(comparison.getOperand(swapped)),
        bound(comparison.getOperand(!swapped)), shape(builder.shapes[index]),
        predicate(swapped ? comparison.getSwappedPredicate() : comparison.getPredicate()),
        isExact(comparison.isEquality() ||
                builder.shapes.cannotWrap(index, comparison.isSigned())) {}

  bool applies() const {
    const bool isInt = index->getType()->isIntegerTy(32);
    return (isInt || index->getType()->isIntegerTy(64)) && shape.isCertain() &&
           builder.shapes[bound].isUniform() &&
           (isExact ||
            (isInt && ICmpInst::isSigned(predicate) && builder.shapes.extendsTermByTerm(index)));
  }

  Value *emit(function_ref<Value *()> asVectors) {
    auto exactly = [&] {
      return shape.runWithStride(1) >= 16 ? compareRuns() : builder.toBits(asVectors());
    };
    // An index within the block is tested to pick some of its threads.
    if (constexpr unsigned blockBits = 12;
        computeKnownBits(index, builder.unit.module.getDataLayout()).countMaxActiveBits() <=
        blockBits)
      return shape.runWithStride(1) >= 16 ? builder.toConditions(compareRuns()) : asVectors();
    const bool isTrue = isUsuallyTrue();
    return builder.toConditions(builder.choose(
        holdsInAll(isTrue ? predicate : ICmpInst::getInversePredicate(predicate)),
        [&] { return builder.getInt32(isTrue ? ~0U : 0); }, exactly));
  }

private:
  Value *at(Value *value, unsigned lane) {
    return isExact ? builder.at(value, lane)
                   : builder.extendTerms(value, lane, builder.getInt64Ty());
  }

  /// A small constant is taken for the lower edge, and any other bound for the upper one.
  bool isUsuallyTrue() const {
    if (ICmpInst::isEquality(predicate))
      return predicate == ICmpInst::ICMP_NE;
    const auto *known = dyn_cast<ConstantInt>(bound);
    return (known && known->getValue().slt(warpSize)) ==
           (ICmpInst::isGT(predicate) || ICmpInst::isGE(predicate));
  }

  Value *holdsInAll(ICmpInst::Predicate usual) {
    Value *holds = builder.getTrue();
    for (unsigned first = 0; first < warpSize; first += shape.segment) {
      const auto [least, greatest] =
          std::ranges::minmax_element(std::span(shape.offsets).subspan(first, shape.segment));
      const bool isBelow = ICmpInst::isLT(usual) || ICmpInst::isLE(usual);
      Value *nearest = at(index, &*(isBelow ? greatest : least) - shape.offsets.data());
      Value *test =
          usual == ICmpInst::ICMP_NE
              ? builder.CreateICmpUGT(builder.CreateSub(at(bound, 0), nearest),
                                      ConstantInt::get(index->getType(), *greatest - *least))
              : builder.CreateICmp(usual, nearest, at(bound, 0));
      holds = builder.CreateAnd(test, holds);
    }
    return holds;
  }

  Value *compareRuns() {
    const unsigned run = shape.runWithStride(1);
    Value *bits = builder.getInt32(0);
    for (unsigned first = 0; first < warpSize; first += run)
      bits = builder.CreateOr(
          builder.CreateShl(compareRun(builder, predicate, at(index, first), at(bound, 0), run),
                            first),
          bits);
    return bits;
  }

  WarpBuilder &builder;
  Value *const index, *const bound;
  const Shape shape;
  const ICmpInst::Predicate predicate;
  const bool isExact; ///< Whether no lane's index wraps, or that does not matter.
};

} // namespace

Value *widenComparison(WarpBuilder &builder, ICmpInst &comparison) {
  auto asVectors = [&] {
    return builder.CreateICmp(comparison.getPredicate(), builder.vector(comparison.getOperand(0)),
                              builder.vector(comparison.getOperand(1)));
  };
  for (const bool swapped : {false, true})
    if (BoundTest test(builder, comparison, swapped); test.applies())
      return test.emit(asVectors);
  return asVectors();
}

} // namespace softwarp::passes
