// Accesses through addresses whose shape is known: see WarpAccess.h.
#include "passes/analysis/Addresses.h"
#include "passes/analysis/Terms.h"
#include "passes/warp/Guesses.h"
#include "passes/warp/widen/WarpAccess.h"

#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

/// A strided load reads up to this many elements for each lane, and shuffles.
constexpr int64_t maxStride = 4, maxShuffled = maxStride * warpSize;
constexpr unsigned windowPiece = 16, shortestRun = 8;

/// The elements of a segment's lanes, if they are all close together.
struct Neighbours {
  int64_t lowest = 0;                 ///< In bytes from the segment's first lane.
  SmallVector<int, warpSize> indices; ///< Counted from the lowest.
};

std::optional<Neighbours> neighboursOf(const Shape &shape, unsigned first, uint64_t size) {
  Neighbours neighbours;
  for (unsigned lane = first; lane < first + shape.segment; ++lane)
    neighbours.lowest = std::min(neighbours.lowest, shape.distance(lane));
  for (unsigned lane = first; lane < first + shape.segment; ++lane) {
    const uint64_t distance = shape.distance(lane) - neighbours.lowest;
    if (distance % size || distance / size >= maxStride * shape.segment)
      return std::nullopt;
    neighbours.indices.push_back(distance / size);
  }
  return neighbours;
}

/// Loads whole vectors, the last of them overlapping so that none passes the highest element. What
/// lies between two valid addresses on one page, or on two, is valid.
Value *loadNearby(IRBuilderBase &builder, MutableArrayRef<int> indices,
                  function_ref<Value *(int first, int count)> load) {
  const int span = *max_element(indices) + 1,
            chunk = std::min<int>(indices.size(), bit_floor(unsigned(span)));
  SmallVector<Value *> chunks;
  for (int start = 0; start < span; start += chunk)
    chunks.push_back(load(std::min(start, span - chunk), chunk));
  for (int &index : indices)
    if (index >= span / chunk * chunk)
      index += chunk - span % chunk;
  chunks.resize(bit_ceil(chunks.size()), chunks.back());
  return builder.CreateShuffleVector(
      chunks.size() > 1 ? concatenateVectors(builder, chunks) : chunks.front(), indices);
}

} // namespace

WarpAccess::WarpAccess(WarpBuilder &builder, Instruction &access)
    : builder(builder), access(access), cpu(builder.unit.stock.vectorUnit()),
      address(getLoadStorePointerOperand(&access)), shape(builder.shapes[address]),
      type(accessedType(access)), size(access.getDataLayout().getTypeStoreSize(type)),
      stored(isa<StoreInst>(access) ? access.getOperand(0) : nullptr) {}

void WarpAccess::emit() {
  if (shape.isUniform())
    return emitUniform();
  const bool isPlain = VectorType::isValidElementType(type) && isPowerOf2_64(size) && size <= 8 &&
                       access.getDataLayout().typeSizeEqualsStoreSize(type);
  if (stored && type->isVectorTy() && shape.runWithStride(size) >= shortestRun)
    return storeRecords();
  if (stored && type->isVectorTy() && shape.isCertain() && storeIntoWindow())
    return;
  if (!stored && type->isVectorTy() && type->getScalarSizeInBits() == 32 &&
      (size == 8 || size == 16))
    return builder.define(&access, {.parts = loadWholeRecords()});
  if (!isPlain)
    return builder.define(&access, {.parts = laneByLane()});
  Value *loaded = shape.varying ? emitScattered() : emitAffine();
  builder.define(&access, {.parts = {loaded}});
}

void WarpAccess::emitUniform() {
  Instruction *copy = access.clone();
  addressUse(*copy)->set(builder.at(address));
  if (stored && builder.shapes[stored].isUniform()) {
    copy->setOperand(0, builder.at(stored));
  } else if (stored && VectorType::isValidElementType(type)) {
    // The last lane wins, as it does when they run one by one.
    Value *last = builder.CreateXor(
        builder.CreateBinaryIntrinsic(Intrinsic::ctlz, builder.mask, builder.getTrue()),
        warpSize - 1);
    copy->setOperand(0, builder.CreateExtractElement(builder.vector(stored), last));
  } else if (stored) {
    copy->deleteValue();
    laneByLane();
    return;
  }
  builder.define(&access, {.firsts = {builder.Insert(copy)}});
}

Value *WarpAccess::emitAffine() {
  const bool needsNoMask =
      isBlockPrivate(windowOf(address)) && shape.segment == warpSize &&
      uint64_t(shape.maxDistance() - shape.minDistance()) + size <= abi::layout::slack;
  auto whenItHolds = [&]() -> Value * {
    if (needsNoMask && !stored)
      return loadAll();
    if (stored && shape.runWithStride(size) < warpSize && storeIntoWindow())
      return nullptr;
    return builder.choose(
        builder.allActive(), [&] { return stored ? storeAll(), nullptr : loadAll(); },
        [&] { return emitPartly(needsNoMask); });
  };
  return builder.choose(builder.holds(address), whenItHolds, [&] {
    switch (riskOf(address, builder.shapes)) {
    case Risk::Wrapping:
      return oneByOne();
    case Risk::Edges:
      return emitRarely(/*trustShape=*/false);
    default:
      return emitScattered();
    }
  });
}

Value *WarpAccess::loadVectors(const Shape &pattern, AddressOf addressOf) {
  if (const unsigned run = pattern.runWithStride(size); run >= Shape::minSegment)
    return forEachRun(run, [&](unsigned first) { return load(addressOf(first), run); });
  if (const unsigned run = pattern.runWithStride(0); run >= shortestRun)
    return forEachRun(run, [&](unsigned first) {
      return builder.CreateVectorSplat(run, load(addressOf(first), 0));
    });
  SmallVector<Neighbours> segments;
  for (unsigned first = 0; first < warpSize; first += pattern.segment)
    if (std::optional<Neighbours> neighbours = neighboursOf(pattern, first, size))
      segments.push_back(std::move(*neighbours));
  if (pattern.segment < shortestRun || segments.size() * pattern.segment < warpSize)
    return nullptr;
  return forEachRun(pattern.segment, [&](unsigned first) {
    Neighbours &neighbours = segments[first / pattern.segment];
    return loadNearby(builder, neighbours.indices, [&](int start, int count) {
      return load(builder.CreatePtrAdd(addressOf(first),
                                       builder.getInt64(neighbours.lowest + start * size)),
                  count);
    });
  });
}

bool WarpAccess::storeVectors(const Shape &pattern, AddressOf addressOf) {
  if (const unsigned run = pattern.runWithStride(size); run >= Shape::minSegment) {
    for (unsigned first = 0; first < warpSize; first += run)
      store(slice(builder.vector(stored), first, run), addressOf(first));
    return true;
  }
  const std::optional<Neighbours> neighbours = neighboursOf(pattern, 0, size);
  if (!neighbours)
    return false;
  SmallVector<int, warpSize> sources(warpSize, -1);
  for (auto [lane, index] : enumerate(neighbours->indices))
    if (index < int(warpSize))
      sources[index] = lane;
  if (is_contained(sources, -1))
    return false;
  store(builder.CreateShuffleVector(builder.vector(stored), sources),
        builder.CreatePtrAdd(addressOf(0), builder.getInt64(neighbours->lowest)));
  return true;
}

Value *WarpAccess::loadAll() {
  auto addressOf = [&](unsigned lane) { return builder.at(address, lane); };
  if (Value *loaded = loadVectors(shape, addressOf))
    return loaded;
  return builder.spendOnUnrolling() ? loadEach(addressOf) : emitRarely(/*trustShape=*/true);
}

void WarpAccess::storeAll() {
  if (storeVectors(shape, [&](unsigned lane) { return builder.at(address, lane); }))
    return;
  if (!builder.spendOnUnrolling()) {
    oneByOne();
    return;
  }
  Value *values = builder.vector(stored);
  for (unsigned lane = 0; lane < warpSize; ++lane)
    store(builder.CreateExtractElement(values, lane), builder.at(address, lane));
}

/// For runs of lanes that each read one element. An idle run reads an active one's.
Value *WarpAccess::loadSharedByRuns(unsigned run, AddressOf addressOf) {
  auto ownOr = [&](unsigned first, Value *other) {
    Value *lanes = builder.CreateAnd(builder.mask, maskTrailingOnes<uint32_t>(run) << first);
    return builder.CreateSelect(builder.CreateIsNotNull(lanes), addressOf(first), other);
  };
  Value *valid = addressOf(0);
  for (unsigned first = run; first < warpSize; first += run)
    valid = ownOr(first, valid);
  return forEachRun(run, [&](unsigned first) {
    return builder.CreateVectorSplat(run, load(ownOr(first, valid), 0));
  });
}

Value *WarpAccess::emitPartly(bool mayRewrite) {
  if (shape.runWithStride(size) == warpSize && mayRewrite && !cpu.hasMaskRegisters) {
    Value *to = builder.at(address);
    store(builder.blend(builder.mask, builder.vector(stored), load(to, warpSize)), to);
    return nullptr;
  }
  if (canMask(shape))
    return emitMasked(shape, [&](unsigned lane) { return builder.at(address, lane); });
  return stored ? oneByOne() : emitRarely(/*trustShape=*/true);
}

bool WarpAccess::canMask(const Shape &pattern) const {
  return (!stored && pattern.runWithStride(0) >= shortestRun) ||
         (pattern.runWithStride(size) >= shortestRun &&
          (cpu.hasMaskRegisters || (size >= 4 && cpu.isModern)));
}

Value *WarpAccess::emitMasked(const Shape &pattern, AddressOf addressOf) {
  const unsigned run = pattern.runWithStride(size);
  if (run < shortestRun)
    return loadSharedByRuns(pattern.runWithStride(0), addressOf);
  Value *values = stored ? builder.vector(stored) : nullptr;
  return forEachRun(run, [&](unsigned first) -> Value * {
    Value *lanes = builder.activeAmong(first, run);
    Value *at = addressOf(first);
    auto *piece = FixedVectorType::get(type, run);
    return stored ? builder.CreateMaskedStore(slice(values, first, run), at, Align(1), lanes)
                  : builder.CreateMaskedLoad(piece, at, Align(1), lanes,
                                             Constant::getNullValue(piece));
  });
}

/// Each lane's fields, which MergeStores put together, go next to its neighbours'.
void WarpAccess::storeRecords() {
  const unsigned run = shape.runWithStride(size);
  builder.choose(
      builder.CreateAnd(builder.allActive(), builder.holds(address)),
      [&] {
        Values fields = builder.parts(stored);
        const size_t count = fields.size();
        const SmallVector<int, 16> order = createInterleaveMask(warpSize, count);
        fields.resize(bit_ceil(count), fields.back());
        Value *all = concatenateVectors(builder, fields);
        for (size_t piece = 0; piece < order.size() / run; ++piece)
          store(builder.CreateShuffleVector(all, ArrayRef(order).slice(piece * run, run)),
                builder.CreateGEP(type->getScalarType(), builder.at(address, piece / count * run),
                                  builder.getInt64(piece % count * run)));
        return nullptr;
      },
      [&] { return oneByOne(); });
}

Values WarpAccess::loadWholeRecords() {
  auto *record = cast<FixedVectorType>(type);
  auto whole = [&](const Values &fields) { return concatenateVectors(builder, fields); };
  Value *all = shape.varying ? whole(gatherRecords(record))
                             : builder.choose(
                                   builder.CreateAnd(builder.allActive(), builder.holds(address)),
                                   [&] {
                                     return whole(loadRecords(
                                         builder, record, shape.runWithStride(size) > 1,
                                         [&](unsigned lane) { return builder.at(address, lane); }));
                                   },
                                   [&] { return whole(laneByLane()); });
  Values fields;
  for (unsigned field = 0; field < record->getNumElements(); ++field)
    fields.push_back(slice(all, field * warpSize, warpSize));
  return fields;
}

/// Shared and local memory near the lanes' own may be rewritten. So a store in any fixed pattern
/// is some whole vectors, each blended with a shuffle of the values. False if they would be many.
bool WarpAccess::storeIntoWindow() {
  Values fields = builder.parts(stored);
  const int64_t fieldSize = size / fields.size(),
                span = (shape.maxDistance() - shape.minDistance() + size) / fieldSize;
  if (!isBlockPrivate(windowOf(address)) || shape.segment < warpSize || fieldSize < 4 ||
      span > std::min<int64_t>(maxShuffled, 2 * warpSize * fields.size() + warpSize) ||
      span * fieldSize > int64_t(abi::layout::slack) / 2)
    return false;
  // `a[i]` and `a[i + 1]` get the same vectors, or the second's loads would stall on the first's.
  const int64_t phase = Terms(address).offset / fieldSize % windowPiece,
                lowest = shape.minDistance() - phase * fieldSize;
  SmallVector<int, maxShuffled> sources(alignTo(phase + span, windowPiece), PoisonMaskElem);
  for (unsigned lane = 0; lane < warpSize; ++lane) {
    const int64_t distance = shape.distance(lane) - lowest;
    if (distance % fieldSize)
      return false;
    for (size_t field = 0; field < fields.size(); ++field)
      if (std::exchange(sources[distance / fieldSize + field], field * warpSize + lane) !=
          PoisonMaskElem)
        return false;
  }
  fields.resize(bit_ceil(fields.size()), fields.back());
  Value *all = fields.size() > 1 ? concatenateVectors(builder, fields) : fields.front();
  for (size_t first = 0; first < sources.size(); first += windowPiece) {
    const ArrayRef<int> piece = ArrayRef(sources).slice(first, windowPiece);
    const SmallVector<uint32_t, windowPiece> laneBits(
        map_range(piece, [](int source) { return source < 0 ? 0 : 1U << source % warpSize; }));
    if (all_of(laneBits, std::logical_not()))
      continue;
    Value *values = builder.CreateShuffleVector(all, piece);
    Value *to =
        builder.CreatePtrAdd(builder.at(address), builder.getInt64(lowest + first * fieldSize));
    Value *isIdle = builder.CreateIsNull(
        builder.CreateAnd(builder.CreateVectorSplat(windowPiece, builder.mask),
                          ConstantDataVector::get(builder.getContext(), laneBits)));
    Value *old = builder.CreateAlignedLoad(values->getType(), to, Align(1), access.isVolatile());
    builder.CreateAlignedStore(builder.CreateSelect(isIdle, old, values), to, Align(1),
                               access.isVolatile());
  }
  return true;
}

Values WarpAccess::laneByLane() {
  return builder.forEachLane(access.getType(),
                             [&](WarpBuilder::Lane &lane) { return lane.repeat(access); });
}

Value *WarpAccess::oneByOne() {
  const Values results = laneByLane();
  return stored ? nullptr : results.front();
}

Value *WarpAccess::loadEach(AddressOf addressOf) {
  Value *result = PoisonValue::get(wide(type));
  for (unsigned lane = 0; lane < warpSize; ++lane)
    result = builder.CreateInsertElement(result, load(addressOf(lane), 0), lane);
  return result;
}

/// With no elements, a scalar.
Value *WarpAccess::load(Value *from, unsigned elements) {
  return builder.CreateAlignedLoad(elements ? FixedVectorType::get(type, elements) : type, from,
                                   getLoadStoreAlignment(&access), access.isVolatile());
}

void WarpAccess::store(Value *value, Value *to) {
  builder.CreateAlignedStore(value, to, getLoadStoreAlignment(&access), access.isVolatile());
}

Value *WarpAccess::slice(Value *vector, unsigned first, unsigned count) {
  return count == cast<FixedVectorType>(vector->getType())->getNumElements()
             ? vector
             : builder.CreateShuffleVector(vector, createSequentialMask(first, count, 0));
}

Value *WarpAccess::forEachRun(unsigned run, function_ref<Value *(unsigned first)> visit) {
  SmallVector<Value *> pieces;
  for (unsigned first = 0; first < warpSize; first += run)
    pieces.push_back(visit(first));
  return stored ? nullptr : run == warpSize ? pieces.front() : concatenateVectors(builder, pieces);
}

void widenAccess(WarpBuilder &builder, Instruction &access) { WarpAccess(builder, access).emit(); }

} // namespace softwarp::passes
