// Accesses through addresses whose shape is not known: see WarpAccess.h.
//
// Many are regular all the same, in all but a few warps: an index that was taken apart with `/` and
// `%`, or a row whose number comes from memory. So where arithmetic suggests a stride, groups of
// eight lanes are tested for it.
#include "passes/analysis/Addresses.h"
#include "passes/lower/NativeCalls.h"
#include "passes/warp/LikelyStride.h"
#include "passes/warp/widen/WarpAccess.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace softwarp::passes {
namespace {

/// The low 32 bits of a 64-bit value, computed in 32 bits as far as possible.
Value *narrowed(WarpBuilder &builder, Value *value) {
  Type *narrow = wide(builder.getInt32Ty());
  Value *inner;
  ConstantInt *constant;
  if (match(value, m_ZExtOrSExt(m_Value(inner))))
    return builder.CreateIntCast(builder.vector(inner), narrow, isa<SExtInst>(value));
  if (match(value, m_Shl(m_Value(inner), m_ConstantInt(constant))) && constant->getZExtValue() < 32)
    return builder.CreateShl(narrowed(builder, inner), constant->getZExtValue());
  if (match(value, m_Mul(m_Value(inner), m_ConstantInt(constant))))
    return builder.CreateMul(narrowed(builder, inner),
                             ConstantInt::get(narrow, uint32_t(constant->getZExtValue())));
  return builder.CreateTrunc(builder.vector(value), narrow);
}

/// Whether the indices, or the pointers, rise by `step` from lane to lane within each group.
Value *risesInGroups(WarpBuilder &builder, Value *indices, int64_t step) {
  if (indices->getType()->isPtrOrPtrVectorTy())
    indices = builder.CreatePtrToInt(indices, wide(builder.getInt64Ty()));
  Type *type = indices->getType();
  SmallVector<int, warpSize> leaders;
  SmallVector<Constant *, warpSize> rises;
  for (unsigned lane = 0; lane < warpSize; ++lane) {
    leaders.push_back(lane / likelyGroup * likelyGroup);
    rises.push_back(ConstantInt::getSigned(type->getScalarType(), lane % likelyGroup * step));
  }
  Value *firsts = builder.CreateShuffleVector(indices, leaders);
  if (type->isIntOrIntVectorTy(32) && step) // a group that wraps must fail
    firsts = builder.CreateBinaryIntrinsic(Intrinsic::smin, firsts,
                                           ConstantInt::get(type, INT32_MAX - likelyGroup * step));
  Value *expected = builder.CreateAdd(firsts, ConstantVector::get(rises));
  return builder.CreateFreeze(
      builder.CreateIsNull(builder.CreateOrReduce(builder.CreateXor(indices, expected))));
}

} // namespace

WarpAccess::Places WarpAccess::findPlaces(bool trustShape) {
  const DataLayout &layout = access.getDataLayout();
  if (trustShape && !shape.varying && shape.segment == warpSize) {
    SmallVector<uint32_t, warpSize> distances;
    for (unsigned lane = 0; lane < warpSize; ++lane)
      distances.push_back(shape.distance(lane));
    return {builder.at(address), ConstantDataVector::get(builder.getContext(), distances), 1};
  }
  SmallVector<Value *> uniform, varying;
  Value *root = address;
  for (Value *offset;
       !builder.shapes[root].isUniform() && match(root, m_PtrAdd(m_Value(), m_Value(offset)));
       root = cast<User>(root)->getOperand(0))
    (builder.shapes[offset].isUniform() ? uniform : varying).push_back(offset);
  if (!builder.shapes[root].isUniform() || varying.empty())
    return {nullptr, builder.vector(address), 1};
  Places places{builder.at(root), nullptr, 1};
  for (Value *offset : uniform)
    places.base = builder.CreatePtrAdd(places.base, builder.at(offset));

  Value *index = varying.front();
  if (ConstantInt * shift; varying.size() == 1 &&
                           match(index, m_Shl(m_Value(), m_ConstantInt(shift))) &&
                           shift->getZExtValue() <= 3) {
    places.scale <<= shift->getZExtValue();
    index = varying.front() = cast<User>(index)->getOperand(0);
  }
  auto fitsSum = [&](Value *offset) {
    return ComputeNumSignBits(offset, layout) > 32 + Log2_32_Ceil(varying.size());
  };
  if (isBlockPrivate(windowOf(address)) || all_of(varying, fitsSum)) {
    for (Value *offset : varying)
      places.indices = places.indices ? builder.CreateAdd(places.indices, narrowed(builder, offset))
                                      : narrowed(builder, offset);
    return places;
  }
  if (varying.size() > 1 || computeKnownBits(index, layout).countMinLeadingZeros() < 32)
    return {nullptr, builder.vector(address), 1};
  // The hardware's indices are signed.
  places.indices = builder.CreateXor(narrowed(builder, index), uint64_t(1) << 31);
  places.base = builder.CreatePtrAdd(places.base, builder.getInt64(places.scale << 31));
  return places;
}

Value *WarpAccess::addressesOf(const Places &places, Value *indices) {
  if (!places.base)
    return indices;
  return builder.CreateGEP(builder.getIntNTy(8 * places.scale), places.base,
                           builder.CreateSExt(indices, indices->getType()->getWithNewBitWidth(64)));
}

/// An array with each lane's place, where idle lanes can be given an active one's.
AllocaInst *WarpAccess::listPlaces(const Places &places, bool forIdleLanes) {
  AllocaInst *list = createTemporary(builder, places.indices->getType());
  Type *place = places.indices->getType()->getScalarType();
  builder.CreateAlignedStore(places.indices, list, list->getAlign());
  builder.choose(
      forIdleLanes ? builder.allActive() : builder.getTrue(), [] { return nullptr; },
      [&] {
        Value *valid = builder.CreateLoad(
            place, builder.CreateGEP(place, list, builder.firstBit(builder.mask)));
        builder.CreateAlignedStore(
            builder.blend(builder.mask, places.indices, builder.splat(valid)), list,
            list->getAlign());
        return nullptr;
      });
  return list;
}

Value *WarpAccess::listedAddress(const Places &places, AllocaInst *list, unsigned lane) {
  Type *place = places.indices->getType()->getScalarType();
  return addressesOf(places,
                     builder.CreateLoad(place, builder.CreateConstGEP1_32(place, list, lane),
                                        /*isVolatile=*/true)); // or LLVM would extract each
}

Values WarpAccess::gatherRecords(FixedVectorType *record) {
  const Places places = findPlaces(/*trustShape=*/false);
  AllocaInst *list = listPlaces(places, /*forIdleLanes=*/true);
  return loadRecords(builder, record, false,
                     [&](unsigned lane) { return listedAddress(places, list, lane); });
}

/// In as little code as can be.
Value *WarpAccess::emitRarely(bool trustShape) {
  if (size < 4 || !(stored ? cpu.hasMaskRegisters : cpu.isModern))
    return oneByOne();
  const Places places = findPlaces(trustShape);
  Value *addresses = addressesOf(places, places.indices);
  Value *lanes = builder.toConditions(builder.mask);
  if (!stored)
    return builder.CreateMaskedGather(wide(type), addresses, Align(size), lanes,
                                      Constant::getNullValue(wide(type)));
  builder.CreateMaskedScatter(builder.vector(stored), addresses, Align(size), lanes);
  return nullptr;
}

Value *WarpAccess::scatterOrGather(const Places &places) {
  if (cpu.hasQuickGathers && size >= 4)
    return emitRarely(/*trustShape=*/false);
  if (stored) {
    builder.quicklyForEachLane([&](WarpBuilder::Lane &lane) { return lane.repeat(access); });
    return nullptr;
  }
  if (!builder.spendOnUnrolling())
    return emitRarely(/*trustShape=*/false);
  // A microcoded gather fills the processor's window, so that few of its cache misses overlap.
  AllocaInst *list = listPlaces(places, /*forIdleLanes=*/true);
  return loadEach([&](unsigned lane) { return listedAddress(places, list, lane); });
}

Value *WarpAccess::emitScattered() {
  const Places places = findPlaces(/*trustShape=*/false);
  const uint64_t stride = likelyStride(address, builder.shapes).value_or(-1);
  if ((stored ? stride != size : stride % size || stride > 3 * size) || stride % places.scale)
    return scatterOrGather(places);
  Shape::Offsets offsets;
  for (unsigned lane = 0; lane < warpSize; ++lane)
    offsets[lane] = lane * stride;
  const Shape pattern = Shape::affine(64, likelyGroup, 0, offsets);
  auto addressOf = [&](unsigned lane) {
    return addressesOf(places, builder.CreateExtractElement(places.indices, lane));
  };
  auto whole = [&] {
    return stored ? storeVectors(pattern, addressOf), nullptr : loadVectors(pattern, addressOf);
  };
  const bool allowsIdle = !stored && canMask(pattern);
  Value *isRegular = risesInGroups(builder, places.indices, stride / places.scale);
  return builder.choose(
      allowsIdle ? isRegular : builder.CreateAnd(builder.allActive(), isRegular),
      [&] {
        return builder.choose(allowsIdle ? builder.allActive() : builder.getTrue(), whole,
                              [&] { return emitMasked(pattern, addressOf); });
      },
      [&] { return scatterOrGather(places); });
}

} // namespace softwarp::passes
