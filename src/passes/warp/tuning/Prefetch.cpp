// PrefetchAhead: asks for the memory that an access will need a little later.
//   before:  load a[blockIdx.x * 256 + threadIdx.x]
//   after:   prefetch a[(blockIdx.x + 2) * 256 + threadIdx.x];  load a[blockIdx.x * 256 + ...]
// A GPU hides latency with other warps. A CPU's own prefetcher follows only a few plain streams,
// and rests while a block computes, so it misses tiles, grid-stride loops and all that follows a
// barrier. "Later" is some trips on in a loop with a long stride, and otherwise some blocks on: a
// worker runs neighbouring blocks in order.
// Needs:  guarded memory.
#include "ir/Ops.h"
#include "passes/analysis/Addresses.h"
#include "passes/analysis/Evolution.h"
#include "passes/analysis/Terms.h"
#include "passes/warp/LikelyStride.h"
#include "passes/warp/tuning/Tuning.h"
#include "passes/warp/widen/WarpBuilder.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/ConstantFold.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

#include <map>

using namespace llvm;

namespace softwarp::passes {
namespace {

constexpr unsigned threadsAhead = 512, tripsAhead = 2, fewTrips = 8;
/// More would only queue behind each other.
constexpr int64_t maxPrefetches = 24, maxLines = 16, cacheLine = 64;

/// About how far a value moves when some of its inputs do. Clamps and remainders are ignored, so
/// this is mostly a constant, or the same in every trip, and a prefetch takes no arithmetic.
class Drift {
public:
  /// How far an input moves, or null.
  using Mover = function_ref<Value *(Instruction &)>;

  Drift(IRBuilder<> &builder, Mover move) : builder(builder), move(move) {}

  /// An i64, or null if arithmetic shows no movement.
  Value *operator()(Value *value, unsigned depth = 0) {
    auto *instruction = dyn_cast<Instruction>(value);
    if (!instruction || !value->getType()->isIntOrPtrTy() || depth > 24)
      return nullptr;
    if (auto known = drifts.find(value); known != drifts.end())
      return known->second;
    Value *drift = move(*instruction);
    drift = drift ? extended(drift) : infer(*instruction, depth + 1);
    return drifts[value] = drift;
  }

private:
  Value *extended(Value *value) { return builder.CreateSExtOrTrunc(value, builder.getInt64Ty()); }

  Value *infer(Instruction &instruction, unsigned depth) {
    if (isa<CastInst, FreezeInst>(instruction) || ir::opOf(instruction) == ir::Op::Translate)
      return (*this)(instruction.getOperand(0), depth);
    if (!isa<BinaryOperator, GetElementPtrInst, SelectInst, MinMaxIntrinsic>(instruction))
      return nullptr;
    const unsigned first = isa<SelectInst>(instruction);
    Value *left = instruction.getOperand(first), *right = instruction.getOperand(first + 1);
    Value *a = (*this)(left, depth), *b = (*this)(right, depth);
    if (!a && !b)
      return nullptr;
    switch (instruction.getOpcode()) {
    case Instruction::Add:
    case Instruction::GetElementPtr:
      return a && b ? builder.CreateAdd(a, b) : a ? a : b;
    case Instruction::Sub:
      return b ? builder.CreateSub(a ? a : builder.getInt64(0), b) : a;
    case Instruction::Mul:
      return a ? builder.CreateMul(a, extended(right)) : builder.CreateMul(b, extended(left));
    case Instruction::Shl:
      return a && isa<Constant>(right) ? builder.CreateShl(a, extended(right)) : nullptr;
    case Instruction::LShr:
    case Instruction::AShr:
      return a && isa<Constant>(right) ? builder.CreateAShr(a, extended(right)) : nullptr;
    case Instruction::UDiv:
    case Instruction::SDiv: // by a variable, the remainder moves instead
      return a && isa<Constant>(right) ? builder.CreateSDiv(a, extended(right)) : nullptr;
    case Instruction::And:
    case Instruction::URem:
    case Instruction::SRem:
      if (auto *known = dyn_cast_or_null<Constant>(a); known && isa<Constant>(right))
        return ConstantFoldBinaryInstruction(instruction.getOpcode(), known,
                                             cast<Constant>(extended(right)));
      return a;
    default:
      return a ? a : b;
    }
  }

  IRBuilder<> &builder;
  Mover move;
  DenseMap<Value *, Value *> drifts;
};

/// What the loop adds to the phi in each trip, if that is always the same.
Value *stepOf(Instruction &instruction, const Loop &loop) {
  auto *phi = dyn_cast<PHINode>(&instruction);
  if (!phi || phi->getParent() != loop.getHeader())
    return nullptr;
  auto *next = dyn_cast<Instruction>(phi->getIncomingValueForBlock(loop.getLoopLatch()));
  if (!isa_and_present<AddOperator, GetElementPtrInst>(next) ||
      !is_contained(next->operand_values(), phi))
    return nullptr;
  Value *step = next->getOperand(next->getOperand(0) == phi);
  return loop.isLoopInvariant(step) ? step : nullptr;
}

Value *driftOverTrips(IRBuilder<> &builder, Value *address, const Loop &loop) {
  auto move = [&](Instruction &instruction) -> Value * {
    Value *step = stepOf(instruction, loop);
    return step ? builder.CreateMul(step, ConstantInt::get(step->getType(), tripsAhead)) : nullptr;
  };
  return Drift(builder, move)(address);
}

bool isSpecial(const Value &value, ir::Special which) {
  return ir::opOf(value) == ir::Op::Special &&
         ir::kindArgument<ir::Special>(cast<CallInst>(value), 0) == which;
}

Value *driftOverBlocks(IRBuilder<> &builder, Value *address, unsigned blocks) {
  auto move = [&](Instruction &instruction) -> Value * {
    return isSpecial(instruction, ir::Special::BlockX) ? builder.getInt32(blocks) : nullptr;
  };
  return Drift(builder, move)(address);
}

/// Accesses whose addresses differ by constants, by those.
using Family = std::map<int64_t, Instruction *>;

class Prefetcher {
public:
  explicit Prefetcher(Unit &unit) : unit(unit), analyses(*unit.kernel) {}

  void run() {
    using Key = std::pair<const Loop *, decltype(Terms::factors)>;
    MapVector<Key, Family, std::map<Key, unsigned>> families;
    for (Instruction *access : collect<Instruction>(*unit.kernel))
      if (Value *address = getLoadStorePointerOperand(access);
          address && !access->isVolatile() && windowOf(address) == Window::Unknown) {
        const Terms terms(address);
        families[{analyses.loops.getLoopFor(access->getParent()), terms.factors}].emplace(
            terms.offset, access);
      }
    for (const auto &[key, family] : families) {
      const auto thread = find_if(key.second, [](const auto &term) {
        return isSpecial(*term.first, ir::Special::ThreadX);
      });
      if (thread == key.second.end() || !coverStripes(family, thread->first, thread->second))
        coverEach(family);
    }
  }

private:
  /// `in[t]`, `in[t + blockDim.x]` and so on. Asked for as they are read, two warps' lines would
  /// alternate within a page, and that halves the memory's speed. So each warp asks for a stretch.
  bool coverStripes(const Family &family, Value *thread, int64_t stride) {
    const int64_t stripes = family.size();
    Instruction &first = *family.begin()->second;
    if (stripes == 1 || unit.shape.block.x != unit.threads() ||
        stripes * stride * warpSize > maxLines * cacheLine ||
        family.rbegin()->first - family.begin()->first != (stripes - 1) * stride * unit.threads())
      return false;
    IRBuilder<> builder(&first);
    Value *spread = builder.CreateMul(builder.CreateSExt(thread, builder.getInt64Ty()),
                                      builder.getInt64((stripes - 1) * stride));
    prefetch(first, builder.CreatePtrAdd(getLoadStorePointerOperand(&first), spread));
    return true;
  }

  void coverEach(const Family &family) {
    std::optional<int64_t> covered;
    for (const auto &[offset, access] : family)
      if (!covered || offset - *covered >= cacheLine) {
        covered = offset;
        prefetch(*access, getLoadStorePointerOperand(access));
      }
  }

  void prefetch(Instruction &access, Value *address) {
    if (count == maxPrefetches)
      return;
    IRBuilder<> builder(&access);
    const Loop *loop = analyses.loops.getLoopFor(access.getParent());
    if (loop && analyses.evolution.getSmallConstantMaxTripCount(loop) - 1 < fewTrips)
      loop = loop->getParentLoop();
    Value *drift =
        loop ? driftOverTrips(builder, address, *loop)
             : driftOverBlocks(builder, address, divideCeil(threadsAhead, unit.threads()));
    if (auto *known = dyn_cast_or_null<ConstantInt>(drift);
        !drift || (known && known->getValue().abs().ult(cacheLine / 2)))
      return;
    ++count;
    createPrefetch(builder, builder.CreatePtrAdd(address, drift), /*toWrite=*/false);
  }

  const Unit &unit;
  Evolution analyses;
  unsigned count = 0;
};

} // namespace

Value *createPrefetch(IRBuilderBase &builder, Value *address, bool toWrite) {
  return builder.CreateIntrinsic(Intrinsic::prefetch, builder.getPtrTy(),
                                 {address, builder.getInt32(toWrite),
                                  /*locality=*/builder.getInt32(3),
                                  /*data=*/builder.getInt32(1)});
}

void prefetchAhead(Unit &unit) {
  unit.stock.run(*unit.kernel, "loop-simplify");
  Prefetcher(unit).run();
}

// One for each cache line, if the lanes' addresses are known and have few. If they are only likely
// to be close together, two lanes stand for all.
void widenPrefetch(WarpBuilder &builder, CallInst &prefetch) {
  Value *address = prefetch.getArgOperand(0);
  const Shape shape = builder.shapes[address];
  auto emit = [&](Value *place) { builder.Insert(prefetch.clone())->setOperand(0, place); };
  if (shape.varying && likelyStride(address, builder.shapes).value_or(0) > 0)
    for (const unsigned lane : {0U, warpSize / 2})
      emit(builder.CreateExtractElement(builder.vector(address), lane));
  if (shape.varying || shape.isUniform())
    return;
  std::map<std::pair<unsigned, int64_t>, unsigned> lanes;
  for (unsigned lane = 0; lane < warpSize; ++lane)
    lanes.try_emplace({lane / shape.segment, divideFloorSigned(shape.distance(lane), cacheLine)},
                      lane);
  if (lanes.size() > maxLines)
    return;
  for (const unsigned lane : make_second_range(lanes))
    emit(builder.at(address, lane));
}

} // namespace softwarp::passes
