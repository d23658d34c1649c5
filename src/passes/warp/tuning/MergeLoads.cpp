// MergeLoads: puts the loads of a small struct's fields together again.
//   before:  %x = load %p;  %y = load %p + 4;  %z = load %p + 8;  %w = load %p + 12
//   after:   %r = load <4 x float> %p;  %x = %r[0]; ...
// See WidenRecords.cpp. Where lanes share their records, as in a tile, the fields stay apart: each
// is then a broadcast.
// Needs:  flat addresses.
#include "passes/warp/LaneShapes.h"
#include "passes/warp/tuning/Tuning.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"

#include <map>

using namespace llvm;

namespace softwarp::passes {
namespace {

constexpr int64_t fieldBytes = 4;
/// Each is 64 instructions.
constexpr unsigned maxRecords = 24;

struct Record {
  Value *base;
  int64_t offset;
  SmallVector<LoadInst *, 4> fields;
};

/// Loads from one base, with no write between them, by offset.
using Run = std::map<int64_t, LoadInst *>;

void findRecords(Value *base, const Run &run, SmallVectorImpl<Record> &records) {
  for (auto at = run.begin(); at != run.end();) {
    Record record{base, at->first};
    for (; at != run.end() && record.fields.size() < 4 &&
           at->first == record.offset + fieldBytes * int64_t(record.fields.size());
         ++at)
      record.fields.push_back(at->second);
    if (record.fields.size() > 1)
      records.push_back(std::move(record));
  }
}

void merge(const Record &record) {
  IRBuilder<> builder(
      *min_element(record.fields, [](LoadInst *a, LoadInst *b) { return a->comesBefore(b); }));
  const size_t count = bit_floor(record.fields.size());
  Value *whole = builder.CreateAlignedLoad(
      FixedVectorType::get(builder.getFloatTy(), count),
      builder.CreatePtrAdd(record.base, builder.getInt64(record.offset)), Align(fieldBytes));
  SmallVector<Value *, 4> fields;
  for (size_t index = 0; index < count; ++index)
    fields.push_back(builder.CreateBitCast(builder.CreateExtractElement(whole, index),
                                           record.fields[index]->getType()));
  for (size_t index = 0; index < fields.size(); ++index)
    replaceAndErase(*record.fields[index], fields[index]);
}

} // namespace

bool isOwnRecord(const Shape &address, int64_t bytes) {
  const int64_t stride = address.distance(1);
  return address.varying || (stride >= bytes && address.runWithStride(stride) >= 16);
}

void mergeLoads(Unit &unit) {
  normaliseForShapes(unit);
  SmallVector<Record> records;
  MapVector<Value *, Run> runs;
  for (Instruction *instruction : collect<Instruction>(*unit.kernel)) {
    if (instruction->mayWriteToMemory() || instruction->isTerminator())
      for (const auto &[base, run] : std::exchange(runs, {}))
        findRecords(base, run, records);
    auto *load = dyn_cast<LoadInst>(instruction);
    if (!load || !load->isSimple() || load->hasMetadata(LLVMContext::MD_invariant_load) ||
        !(load->getType()->isFloatTy() || load->getType()->isIntegerTy(32)))
      continue;
    int64_t offset = 0;
    Value *base =
        GetPointerBaseWithConstantOffset(load->getPointerOperand(), offset, load->getDataLayout());
    runs[base].try_emplace(offset, load);
  }
  if (records.empty())
    return;
  Linearization flow(*unit.kernel);
  const LaneShapes shapes(*unit.kernel, unit.shape.block, flow);
  erase_if(records, [&](const Record &record) {
    return !isOwnRecord(shapes[record.base], fieldBytes * record.fields.size());
  });
  for_each(ArrayRef(records).take_front(maxRecords), merge);
}

} // namespace softwarp::passes
