// Builds code for a whole warp, and knows what each of the scalar kernel's values has become.
#pragma once

#include "ir/Ops.h"
#include "passes/Unit.h"
#include "passes/warp/LaneShapes.h"

#include "llvm/IR/IRBuilder.h"

namespace softwarp::passes {

using Values = llvm::SmallVector<llvm::Value *, 2>;

/// The scalar types that make up a type: an aggregate or a short vector has several.
llvm::SmallVector<llvm::Type *, 2> leafTypes(llvm::Type *type);

inline llvm::VectorType *wide(llvm::Type *type) {
  return llvm::FixedVectorType::get(type, warpSize);
}

class WarpBuilder : public llvm::IRBuilder<> {
public:
  struct Lanes {
    Values firsts;                ///< Unless varying: the value in the first lane of each segment.
    Values parts;                 ///< Unless certain: a vector for each leaf of the type.
    llvm::Value *holds = nullptr; ///< If assumed: whether `firsts` and the shape tell the truth.
  };

  WarpBuilder(const Unit &unit, const LaneShapes &shapes, llvm::Value *warp)
      : IRBuilder(unit.module.getContext()), unit(unit), shapes(shapes), warp(warp) {}

  const Unit &unit;
  const LaneShapes &shapes;
  llvm::Value *const warp; ///< Its index in the block.
  /// The active lanes, as an i32 that is never zero. As an integer it is cheap to test and to keep.
  llvm::Value *mask = nullptr;

  void define(const llvm::Value *scalar, Lanes lanes) { values[scalar] = std::move(lanes); }

  /// One lane's value, for a value that is not varying.
  llvm::Value *at(llvm::Value *scalar, unsigned lane = 0);
  /// The same with its sign extended, for a value that LaneShapes::extendsTermByTerm. The lane may
  /// be idle, and so may overflow in 32 bits.
  llvm::Value *extendTerms(llvm::Value *scalar, unsigned lane, llvm::Type *type);
  Values parts(llvm::Value *scalar);
  llvm::Value *vector(llvm::Value *scalar) { return parts(scalar).front(); }
  /// The vector that the shape and the first lanes give, for a value that is not varying.
  llvm::Value *spread(llvm::Value *scalar);
  /// The lanes in which a condition is true, idle ones perhaps included.
  llvm::Value *bits(llvm::Value *condition);
  llvm::Value *holds(const llvm::Value *scalar);
  /// The value in the first active lane.
  llvm::Value *anyLane(llvm::Value *scalar);

  /// A vector as an assumed shape: its active lanes may rise by `stride` from one to the next.
  Lanes testStride(llvm::Value *vector, int64_t stride);

  llvm::Value *splat(llvm::Value *value) { return CreateVectorSplat(warpSize, value); }
  llvm::Value *toBits(llvm::Value *conditions);
  llvm::Value *toConditions(llvm::Value *bits) { return CreateBitCast(bits, wide(getInt1Ty())); }
  /// The vector of conditions for some of the mask's lanes.
  llvm::Value *activeAmong(unsigned first, unsigned count);
  llvm::Value *blend(llvm::Value *bits, llvm::Value *chosen, llvm::Value *other);
  llvm::Value *firstBit(llvm::Value *bits);
  llvm::Value *allActive() { return CreateICmpEQ(mask, getInt32(~0U)); }
  llvm::Constant *laneNumbers();
  llvm::Value *firstThread() { return CreateShl(warp, 5); }

  /// Whether the kernel can afford one more access written out lane by lane. That is the fastest
  /// kind to run where lanes are far apart, and the slowest to compile.
  bool spendOnUnrolling() { return ++unrolledAccesses <= 24; }

  llvm::BasicBlock *newBlock();

  /// An if-else whose first arm is the likely one. Both arms give a value, or both null.
  using Arm = llvm::function_ref<llvm::Value *()>;
  llvm::Value *choose(llvm::Value *condition, Arm usually, Arm otherwise);

  /// In a loop over lanes: the current one.
  class Lane {
  public:
    llvm::Value *const index;
    llvm::Value *operator[](llvm::Value *scalar);
    /// `instruction` itself, on this lane's operands.
    llvm::Instruction *repeat(const llvm::Instruction &instruction);

  private:
    friend WarpBuilder;
    /// The vectors that the loop reads, as arrays that are filled before it.
    struct Spills {
      explicit Spills(llvm::Instruction *beforeLoop) : beforeLoop(beforeLoop) {}

      llvm::Instruction *beforeLoop;
      llvm::SmallDenseMap<const llvm::Value *, llvm::SmallVector<llvm::AllocaInst *, 2>> arrays;
    };

    Lane(WarpBuilder &builder, llvm::Value *index, Spills &spills)
        : index(index), builder(builder), spills(spills) {}
    llvm::Value *readSpilled(llvm::Value *scalar);

    WarpBuilder &builder;
    Spills &spills;
  };

  /// Runs `body` for each active lane in order, and gathers the results of type `result`.
  Values forEachLane(llvm::Type *result, llvm::function_ref<llvm::Value *(Lane &)> body);
  /// The same for a body that is so short that the loop's own work counts, and that has no result.
  void quicklyForEachLane(llvm::function_ref<llvm::Value *(Lane &)> body);

private:
  Values explode(llvm::Value *value);
  llvm::Value *assemble(llvm::Type *type, llvm::ArrayRef<llvm::Value *> &leaves);
  llvm::Value *moved(llvm::Value *value, llvm::Value *distance);

  llvm::DenseMap<const llvm::Value *, Lanes> values;
  unsigned unrolledAccesses = 0;
};

// Each emits an instruction of the scalar kernel for the active lanes, and defines its result.
void widenArithmetic(WarpBuilder &builder, llvm::Instruction &instruction);
void widenAccess(WarpBuilder &builder, llvm::Instruction &access);
void widenAtomic(WarpBuilder &builder, llvm::CallInst &atomic);
/// Gives the vector of conditions.
llvm::Value *widenComparison(WarpBuilder &builder, llvm::ICmpInst &comparison);
/// For a vector of 2 or 4 words in each lane. With `contiguous`, each follows the one before.
Values loadRecords(WarpBuilder &builder, llvm::FixedVectorType *record, bool contiguous,
                   llvm::function_ref<llvm::Value *(unsigned lane)> addressOf);
llvm::Value *createPrefetch(llvm::IRBuilderBase &builder, llvm::Value *address, bool toWrite);
void widenPrefetch(WarpBuilder &builder, llvm::CallInst &prefetch);
void widenEvent(WarpBuilder &builder, llvm::CallInst &observe);
/// Returns the lanes that remain in the strand, if the warp can be split here.
llvm::Value *widenSynchronisation(WarpBuilder &builder, llvm::CallInst &call);

/// Lets the other strands of a warp that was split catch up, and returns the lanes of all that are
/// at this `place`. Places count up in the order of the linearization.
llvm::Value *keepInStep(WarpBuilder &builder, unsigned place);

/// Combines the given lanes of a vector, or gives null for an update that is no reduction.
llvm::Value *reduceLanes(WarpBuilder &builder, ir::Update how, llvm::Value *vector,
                         llvm::Value *lanes);

} // namespace softwarp::passes
