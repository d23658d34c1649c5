// PackLoads: reads the bytes or halves of one aligned word with one load, as a GPU does.
//   before:  %r = load i8 %p, align 4;  %g = load i8 (%p + 1)
//   after:   %w = load i32 %p;  %r = trunc %w;  %g = trunc (%w >> 8)
// For a warp, a field of a uchar4 is then a shift and a mask, and not a shuffle of 128 bytes.
// Needs:  flat addresses.
#include "passes/warp/tuning/Tuning.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

constexpr int64_t wordBytes = 4;

struct Field {
  LoadInst *load;
  int64_t offset, bytes;
};

/// Loads from one base, with no write between them, in their order.
using Fields = SmallVector<Field, 4>;

void replaceField(IRBuilder<> &builder, const Field &field, Value *word, int64_t start) {
  builder.SetInsertPoint(field.load);
  Value *shifted = builder.CreateLShr(word, 8 * (field.offset - start));
  // LLVM would convert from the narrow type, after packing the vector down to it.
  for (User *user : make_early_inc_range(field.load->users()))
    if (auto *conversion = dyn_cast<UIToFPInst>(user))
      conversion->setOperand(
          0, builder.CreateAnd(shifted, maskTrailingOnes<uint32_t>(8 * field.bytes)));
  replaceAndErase(*field.load, builder.CreateBitCast(
                                   builder.CreateTrunc(shifted, builder.getIntNTy(8 * field.bytes)),
                                   field.load->getType()));
}

void pack(Value *base, Fields fields) {
  for (;;) {
    const Field *anchor =
        find_if(fields, [](const Field &field) { return field.load->getAlign() >= wordBytes; });
    if (anchor == fields.end())
      return;
    const int64_t start = anchor->offset;
    const Align alignment = anchor->load->getAlign();
    auto isInWord = [&](const Field &field) {
      return field.offset >= start && field.offset + field.bytes <= start + wordBytes;
    };
    const Fields inWord(make_filter_range(fields, isInWord));
    erase_if(fields, isInWord);
    if (inWord.size() < 2)
      continue;
    IRBuilder<> builder(inWord.front().load);
    Value *word = builder.CreateAlignedLoad(
        builder.getInt32Ty(), builder.CreatePtrAdd(base, builder.getInt64(start)), alignment);
    for (const Field &field : inWord)
      replaceField(builder, field, word, start);
  }
}

} // namespace

void packLoads(Unit &unit) {
  if (unit.facts.form == abi::Form::Threads)
    return;
  const DataLayout &layout = unit.module.getDataLayout();
  MapVector<Value *, Fields> byBase;
  for (Instruction *instruction : collect<Instruction>(*unit.kernel)) {
    if (instruction->mayWriteToMemory() || instruction->isTerminator())
      for (auto &[base, fields] : std::exchange(byBase, {}))
        pack(base, std::move(fields));
    auto *load = dyn_cast<LoadInst>(instruction);
    if (!load || !load->isSimple() ||
        !is_contained({8U, 16U}, load->getType()->getPrimitiveSizeInBits().getFixedValue()) ||
        load->getType()->isVectorTy())
      continue;
    int64_t offset = 0;
    Value *base = GetPointerBaseWithConstantOffset(load->getPointerOperand(), offset, layout);
    byBase[base].push_back({load, offset, int64_t(layout.getTypeStoreSize(load->getType()))});
  }
}

} // namespace softwarp::passes
