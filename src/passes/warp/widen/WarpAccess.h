// A load or a store, for a warp. The address's shape picks the cheapest of:
//   one scalar access           it is uniform
//   plain vector accesses       runs of lanes are contiguous, or all lanes are close together
//   32 scalar accesses          the offsets are known, but far apart
//   a gather or scatter         nothing is known; one that turns out to be regular is plain too
// Masked accesses are slow on many CPUs, so each access first tests whether all lanes are active.
// Shared and local memory need no mask: idle lanes reread and rewrite what is there.
#pragma once

#include "passes/warp/widen/WarpBuilder.h"

namespace softwarp::passes {

/// The functions that emit something give what is loaded, or null for a store.
class WarpAccess {
public:
  WarpAccess(WarpBuilder &builder, llvm::Instruction &access);
  void emit();

private:
  using Value = llvm::Value;
  using AddressOf = llvm::function_ref<Value *(unsigned lane)>;

  /// Addresses as `base + index * scale`, with 32-bit indices; or as they are, with no base.
  struct Places {
    Value *base, *indices;
    uint64_t scale;
  };

  // WidenMemory.cpp: addresses with a shape.
  void emitUniform();
  Value *emitAffine();
  Value *emitPartly(bool mayRewrite);
  bool canMask(const Shape &pattern) const;
  Value *emitMasked(const Shape &pattern, AddressOf addressOf);
  Value *loadSharedByRuns(unsigned run, AddressOf addressOf);
  /// Null, or false, if the pattern is no better than a lane at a time.
  Value *loadVectors(const Shape &pattern, AddressOf addressOf);
  bool storeVectors(const Shape &pattern, AddressOf addressOf);
  Value *loadAll();
  void storeAll();
  void storeRecords();
  Values loadWholeRecords();
  bool storeIntoWindow();

  // WidenScattered.cpp: the others.
  Value *emitScattered();
  Value *emitRarely(bool trustShape);
  Value *scatterOrGather(const Places &places);
  Values gatherRecords(llvm::FixedVectorType *record);
  Places findPlaces(bool trustShape);
  Value *addressesOf(const Places &places, Value *indices);
  llvm::AllocaInst *listPlaces(const Places &places, bool forIdleLanes);
  Value *listedAddress(const Places &places, llvm::AllocaInst *list, unsigned lane);

  Values laneByLane();
  Value *oneByOne();
  Value *loadEach(AddressOf addressOf);
  Value *load(Value *from, unsigned elements);
  void store(Value *value, Value *to);
  Value *slice(Value *vector, unsigned first, unsigned count);
  /// Visits the runs, and joins what is loaded.
  Value *forEachRun(unsigned run, llvm::function_ref<Value *(unsigned first)> visit);

  WarpBuilder &builder;
  llvm::Instruction &access;
  const VectorUnit &cpu;
  Value *const address;
  const Shape shape;
  llvm::Type *const type;
  const uint64_t size;
  Value *const stored; ///< Null for a load.
};

} // namespace softwarp::passes
