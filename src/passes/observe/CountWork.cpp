// CountWork: makes the kernel report what a GPU's counters would see (Counting.h).
//   before:  four loads of a float4;  fmul;  br %c
//   after:   observe(Load of 16 bytes, %p);  the loads;  fmul;  observe(Branch, %c);  br %c
// Arithmetic has no events of its own. The table says how much of it each source line has in a
// block, and any one event of that block says how often the block runs, and with which lanes.
// Needs:  fused arithmetic, calls to the device library, and no knowledge of the block's shape,
//         which a GPU's compiler does not have either.
// Leaves: code that is specialised for that shape.
#include "passes/observe/CountWork.h"

#include "ir/AsyncCopy.h"
#include "ir/MatrixProduct.h"
#include "ir/Ops.h"
#include "passes/Passes.h"
#include "passes/analysis/Addresses.h"
#include "passes/observe/Arithmetic.h"
#include "passes/observe/GpuAccesses.h"
#include "passes/observe/Observe.h"

#include "softwarp/texture_ops.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

using __softwarp::Geometry;
using ir::Op;

/// True of a local that is only still in memory because the device library is not yet inlined.
bool staysInRegisters(const Value &pointer) {
  return all_of(pointer.uses(), [](const Use &use) {
    auto *user = cast<Instruction>(use.getUser());
    if (const auto *step = dyn_cast<GetElementPtrInst>(user))
      return step->hasAllConstantIndices() && staysInRegisters(*step);
    if (isa<CallInst>(user))
      return isLibraryCall(*user);
    return addressUse(*user) == &use;
  });
}

class Instrumenter {
public:
  explicit Instrumenter(Unit &unit) : unit(unit), sites(unit) {}

  void run(Function &function) {
    optimiseAsGpu(function, unit.stock);
    SmallVector<SmallVector<Instruction *>> blocks;
    for (BasicBlock &block : function)
      blocks.emplace_back(make_pointer_range(block));
    for (const AllocaInst *local : collect<AllocaInst>(function))
      place(*local);

    for (const GpuAccess &access : findGpuAccesses(function))
      reportAccess(access);
    for (const SmallVector<Instruction *> &instructions : blocks) {
      for (Instruction *instruction : instructions)
        if (auto *call = dyn_cast<CallInst>(instruction))
          reportCall(*call);
      reportBlock(instructions);
    }
  }

private:
  void report(Instruction &before, Counted kind, uint64_t bytes, ArrayRef<Value *> operands,
              uint32_t detail = 0) {
    IRBuilder<> builder(&before);
    const uint32_t site = sites.add(before, {uint32_t(kind), uint32_t(bytes), {detail}});
    createObserve(builder, site, operands, Delivery::Together);
    carriers[before.getParent()] = site;
  }

  void place(const AllocaInst &local) {
    constexpr uint64_t alignment = 16, ofUnknownSize = 1024;
    if (staysInRegisters(local)) {
      inRegisters.insert(&local);
      return;
    }
    frameOffsets[&local] = frameBytes;
    const std::optional<TypeSize> bytes = local.getAllocationSize(local.getDataLayout());
    frameBytes += alignTo(bytes ? bytes->getFixedValue() : ofUnknownSize, alignment);
  }

  /// Null unless `address` is plainly within a local. The engines lay locals out in their own ways.
  Value *offsetInFrame(IRBuilder<> &builder, Value *address) {
    SmallVector<GetElementPtrInst *> steps;
    for (; isa<GetElementPtrInst>(address); address = steps.back()->getPointerOperand())
      steps.push_back(cast<GetElementPtrInst>(address));
    if (!frameOffsets.contains(address))
      return nullptr;
    Value *offset = builder.getInt64(frameOffsets[address]);
    for (GetElementPtrInst *step : steps)
      offset = builder.CreateAdd(emitGEPOffset(&builder, step->getDataLayout(), step), offset);
    return offset;
  }

  /// Accesses to shared memory that are whole words apart cost the same, so one event serves all of
  /// an unrolled loop's. If this is the first, it must get the next site.
  bool isCopyOfAnother(const GpuAccess &access) {
    const Instruction &anchor = *access.anchor;
    if (access.bytes < 4 || windowOf(getLoadStorePointerOperand(&anchor)) != Window::Shared)
      return false;
    const auto [first, isNew] = originals.try_emplace(
        {anchor.getParent(), anchor.getDebugLoc(), anchor.getOpcode(), access.base, access.bytes},
        unit.sites.sites.size());
    if (!isNew)
      ++unit.sites.sites[first->second].detail[0];
    return !isNew;
  }

  void reportAccess(const GpuAccess &access) {
    Instruction &anchor = *access.anchor;
    Value *address = getLoadStorePointerOperand(&anchor);
    const Value *object = getUnderlyingObject(address, /*MaxLookup=*/0);
    if (object == unit.kernel->getArg(0) || inRegisters.contains(object) ||
        windowOf(address) == Window::Host)
      return;
    if (isCopyOfAnother(access))
      return;
    IRBuilder<> builder(&anchor);
    const bool loads = isa<LoadInst>(anchor);
    Value *distance = builder.getInt64(access.offset);
    if (Value *offset = offsetInFrame(builder, address))
      return report(anchor, loads ? Counted::LocalLoad : Counted::LocalStore, access.bytes,
                    builder.CreateAdd(offset, distance));
    report(anchor,
           !loads                ? Counted::Store
           : anchor.isVolatile() ? Counted::VolatileLoad
                                 : Counted::Load,
           access.bytes, builder.CreatePtrAdd(address, distance));
  }

  void reportCall(CallInst &call) {
    if (ir::isOfClass(call, ir::OpClass::Atomic))
      report(call, Counted::Atomic, call.getDataLayout().getTypeStoreSize(call.getType()),
             call.getArgOperand(0));
    else if (ir::opOf(call) == Op::CopyAsync)
      reportCopy(call);
    else if (isLibrary(*call.getCalledFunction()))
      reportTexture(call);
  }

  void reportCopy(CallInst &copy) {
    Value *to = copy.getArgOperand(0), *from = copy.getArgOperand(1),
          *bytes = copy.getArgOperand(2);
    if (ir::kindArgument<ir::Tracking>(copy, 4) != ir::Tracking::Group || !isa<ConstantInt>(bytes))
      return report(copy, Counted::BulkCopy, 0, {to, from, bytes});
    report(copy, Counted::Load, ir::kindArgument<uint64_t>(copy, 2), from);
    report(copy, Counted::Store, ir::kindArgument<uint64_t>(copy, 2), to);
  }

  /// See softwarp/texture_ops.h. The event follows the call, which faults on a bad object.
  void reportTexture(CallInst &call) {
    const auto argument = [&](unsigned index) { return call.getArgOperand(index); };
    const auto geometryAt = [&](unsigned index) {
      return isa<ConstantInt>(argument(index)) ? ir::kindArgument<Geometry>(call, index)
                                               : Geometry::Flat;
    };
    const auto emit = [&](Counted kind, Geometry geometry, unsigned x, unsigned z, Value *level) {
      Instruction &next = *call.getNextNode();
      IRBuilder<> builder(&next);
      const auto pair = [&](Value *low, Value *high) {
        const auto bits = [&](Value *half) {
          return builder.CreateZExt(builder.CreateBitCast(half, builder.getInt32Ty()),
                                    builder.getInt64Ty());
        };
        return builder.CreateOr(bits(low), builder.CreateShl(bits(high), 32));
      };
      const uint32_t site = sites.add(call, {uint32_t(kind), 0, {uint32_t(geometry)}});
      createObserve(builder, site,
                    {argument(2), pair(argument(x), argument(x + 1)), pair(argument(z), level)},
                    Delivery::Together);
    };
    StringRef name = call.getCalledFunction()->getName();
    if (name.consume_front("__softwarp_sample_"))
      emit(Counted::Sample,
           name == "flat"     ? Geometry::Flat
           : name == "volume" ? Geometry::Volume
                              : Geometry::Cube,
           3, name == "flat" ? 6 : 5, argument(7));
    else if (name == "__softwarp_texture_gather")
      emit(Counted::Gather, geometryAt(3), 4, geometryAt(3) == Geometry::Flat ? 7 : 6,
           ConstantInt::get(argument(7)->getType(), 0));
    else if (name == "__softwarp_texture_fetch")
      emit(Counted::Fetch, geometryAt(3), 4, 6, argument(7));
  }

  void reportBlock(ArrayRef<Instruction *> instructions) {
    // By file, line and kind: an instruction that has that position, and the amount.
    MapVector<std::tuple<const DIFile *, unsigned, unsigned>, std::pair<Instruction *, uint32_t>>
        tally;
    for (Instruction *instruction : instructions) {
      const auto add = [&](Work work, uint32_t amount = 1) {
        const DILocation *at = instruction->getDebugLoc();
        auto &row = tally[{at ? at->getFile() : nullptr, at ? at->getLine() : 0, unsigned(work)}];
        row = {instruction, row.second + amount};
      };
      if (!isa<PHINode, AllocaInst>(instruction) && !instruction->isTerminator())
        add(Work::Step);
      if (const std::optional<Work> arithmetic = arithmeticOf(*instruction))
        add(*arithmetic);
      else if (ir::isOfClass(*instruction, ir::OpClass::BlockSync))
        add(Work::Barrier);
      else if (ir::opOf(*instruction) == Op::Multiply)
        add(Work::TensorFused, multiplyAdds(cast<CallInst>(*instruction)));
    }

    Instruction &last = *instructions.back();
    if (last.getNumSuccessors() > 1)
      report(last, Counted::Branch, 0, wayOf(last));
    else if (!tally.empty() && !carriers.contains(last.getParent()))
      report(last, Counted::Visit, 0, {});
    for (const auto &[key, row] : tally)
      sites.add(
          *row.first,
          {uint32_t(Counted::Work), row.second, {carriers[last.getParent()], std::get<2>(key)}});
  }

  static uint32_t multiplyAdds(const CallInst &call) {
    const auto product = ir::MatrixProduct::fromBits(ir::kindArgument<uint32_t>(call, 0));
    return product.rows() * product.columns * product.depth() * (product.isFourfold() ? 4 : 1);
  }

  /// A value that two lanes share if they go to the same block.
  static Value *wayOf(Instruction &terminator) {
    auto *choice = dyn_cast<SwitchInst>(&terminator);
    if (!choice)
      return cast<BranchInst>(terminator).getCondition();
    IRBuilder<> builder(choice);
    SmallDenseMap<BasicBlock *, unsigned> ways = {{choice->getDefaultDest(), 0}};
    Value *way = builder.getInt32(0);
    for (const auto &each : choice->cases())
      way = builder.CreateSelect(
          builder.CreateICmpEQ(choice->getCondition(), each.getCaseValue()),
          builder.getInt32(ways.try_emplace(each.getCaseSuccessor(), ways.size()).first->second),
          way);
    return way;
  }

  Unit &unit;
  SiteMaker sites;
  DenseMap<const BasicBlock *, uint32_t> carriers;
  DenseMap<std::tuple<const BasicBlock *, const DILocation *, unsigned, unsigned, uint64_t>,
           uint32_t>
      originals;
  DenseSet<const Value *> inRegisters;
  DenseMap<const Value *, uint64_t> frameOffsets;
  uint64_t frameBytes = 0;
};

} // namespace

void countWork(Unit &unit) {
  if (!hasAny(unit.shape.probes, Probes::Counters))
    return;
  Instrumenter instrumenter(unit);
  for (Function *function : unit.userFunctions())
    instrumenter.run(*function);
  specialiseShape(unit);
  for (Function *function : unit.userFunctions())
    unit.stock.run(*function, "correlated-propagation,instcombine<no-verify-fixpoint>,simplifycfg");
}

} // namespace softwarp::passes
