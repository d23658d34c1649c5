// MergeStores: puts the stores of a small struct's fields together again.
//   before:  store %x, %p;  store %y, %p + 4;  store %z, %p + 8
//   after:   store <%x, %y, %z>, %p
// Field by field, `points[i] = p` is 96 scalar stores for a warp. As one, it is a transposition and
// three vector stores; or, where the lanes' records are not adjacent, one store for each lane.
// Needs:  flat addresses.
#include "passes/warp/tuning/Tuning.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"

#include <map>

using namespace llvm;

namespace softwarp::passes {
namespace {

constexpr size_t maxFields = 4;

/// Stores from one base, with no other access between them, by offset.
struct Run {
  Value *base = nullptr;
  uint64_t size = 0;
  std::map<int64_t, StoreInst *> stores;
  StoreInst *last = nullptr;
};

void merge(const Run &run) {
  const size_t count = run.stores.size();
  if (count < 2 || count > maxFields ||
      uint64_t(run.stores.rbegin()->first - run.stores.begin()->first) != (count - 1) * run.size)
    return;
  IRBuilder<> builder(run.last);
  Type *bits = builder.getIntNTy(8 * run.size);
  Value *record = PoisonValue::get(FixedVectorType::get(bits, count));
  for (auto [index, store] : enumerate(make_second_range(run.stores)))
    record = builder.CreateInsertElement(
        record, builder.CreateBitOrPointerCast(store->getValueOperand(), bits), index);
  const StoreInst *first = run.stores.begin()->second;
  builder.CreateAlignedStore(record, first->getOperand(1), first->getAlign());
  for (StoreInst *store : make_second_range(run.stores))
    store->eraseFromParent();
}

bool isField(const StoreInst &store) {
  Type *type = store.getValueOperand()->getType();
  const uint64_t bits = store.getDataLayout().getTypeSizeInBits(type);
  return store.isSimple() && VectorType::isValidElementType(type) &&
         is_contained({8, 16, 32, 64}, bits);
}

} // namespace

void mergeStores(Unit &unit) {
  const DataLayout &layout = unit.module.getDataLayout();
  Run run;
  for (Instruction *instruction : collect<Instruction>(*unit.kernel)) {
    if (!instruction->mayReadOrWriteMemory() && !instruction->isTerminator())
      continue;
    auto *store = dyn_cast<StoreInst>(instruction);
    if (!store || !isField(*store)) {
      merge(std::exchange(run, {}));
      continue;
    }
    int64_t offset = 0;
    Value *base = GetPointerBaseWithConstantOffset(store->getPointerOperand(), offset, layout);
    const uint64_t size = layout.getTypeStoreSize(store->getValueOperand()->getType());
    if (base != run.base || size != run.size || run.stores.contains(offset))
      merge(std::exchange(run, {base, size}));
    run.stores[offset] = run.last = store;
  }
}

} // namespace softwarp::passes
