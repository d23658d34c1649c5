// CheckBounds: tests each access against the object that its pointer came from.
//   before:  %v = load (%array + %offset)
//   after:   if (%offset is outside %array or misaligned, and the observer agrees) %v = 0
//            else %v = load (%array + %offset)
// A wrong access is skipped, so that it harms nothing and the run can find further mistakes. The
// test is inline where the object is a local, a variable or what an argument points into, and is
// left out where it cannot fail. The observer judges any other access, and also runs the heap.
// Needs:  exposed accesses.
#include "ir/Ops.h"
#include "passes/analysis/Addresses.h"
#include "passes/analysis/WideAccesses.h"
#include "passes/lower/Context.h"
#include "passes/observe/Provenance.h"
#include "support/Text.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

using Object = Provenance::Object;

std::optional<uint64_t> fixedSize(const Object &object, const DataLayout &layout) {
  if (auto *local = dyn_cast_or_null<AllocaInst>(object.value))
    return *local->getAllocationSize(layout);
  auto *variable = cast_or_null<GlobalVariable>(object.value);
  if (!variable || variable->isDeclaration())
    return std::nullopt;
  return layout.getTypeAllocSize(variable->getValueType());
}

std::string nameOf(const Object &object) {
  if (object.kind == Object::Local ||
      !fixedSize(object, cast<GlobalValue>(object.value)->getDataLayout()))
    return "";
  const std::string name = sourceName(object.value->getName());
  const StringRef own = StringRef(name).rsplit("::").second;
  return own.empty() ? name : own.str();
}

struct Check {
  Instruction *access;
  Object object;
  uint64_t bytes;
  Align alignment;
};

/// Proves that accesses stay within objects of a fixed size.
class Ranges {
public:
  explicit Ranges(Function &function)
      : noLibrary(Triple(function.getParent()->getTargetTriple())), library(noLibrary),
        assumptions(function), dominators(function), loops(dominators),
        evolution(function, library, assumptions, dominators, loops) {}

  bool isSafe(const Check &check) {
    const DataLayout &layout = check.access->getDataLayout();
    const std::optional<uint64_t> size = fixedSize(check.object, layout);
    if (!size || *size < check.bytes ||
        (check.object.kind != Object::Local &&
         check.object.value->getPointerAlignment(layout) < check.alignment))
      return false;
    const SCEV *offset = evolution.getMinusSCEV(evolution.getSCEV(*addressUse(*check.access)),
                                                evolution.getSCEV(check.object.value));
    return !isa<SCEVCouldNotCompute>(offset) &&
           evolution.getUnsignedRangeMax(offset).ule(*size - check.bytes) &&
           evolution.getMinTrailingZeros(offset) >= Log2(check.alignment);
  }

private:
  const TargetLibraryInfoImpl noLibrary;
  TargetLibraryInfo library;
  AssumptionCache assumptions;
  DominatorTree dominators;
  LoopInfo loops;
  ScalarEvolution evolution;
};

class Checker {
public:
  Checker(Unit &unit, Function &function)
      : function(function), layout(function.getDataLayout()), provenance(unit, function),
        sites(unit), builder(function.getContext()) {}

  void checkAccesses(bool onlyLocals) {
    SmallVector<Check> checks;
    const auto wide = findWideAccesses(function);
    Ranges ranges(function);
    for (Instruction *access : collect<Instruction>(function)) {
      const Use *address = addressUse(*access);
      if (!address || access->hasMetadata(checkedMark) || access->hasMetadata(hiddenMark))
        continue;
      Check check = plan(*access, provenance[*address]);
      if (const WidePart part = wide.lookup(access);
          part.width && !part.offset && check.object.kind != Object::Local)
        check.alignment = Align(part.width);
      if (check.object.kind != Object::Internal &&
          (!onlyLocals || check.object.kind == Object::Local) && !ranges.isSafe(check))
        checks.push_back(check);
    }
    for (const Check &check : reverse(checks)) // from the end, as a split moves what follows
      guard(check);
  }

  Check plan(Instruction &access, const Object &object) const {
    return {&access, object, layout.getTypeStoreSize(accessedType(access)),
            requiredAlignment(access)};
  }

  /// Reports the access, and gives whether to skip it.
  Value *report(const Check &check, Value *offset, Value *size) {
    Value *address = *addressUse(*check.access);
    AccessTraits traits = traitsOf(*check.access, check.object);
    traits.alignment = check.alignment.value();
    Site site{uint32_t(CheckSite::Stray), uint32_t(check.bytes), {traits.bits()}};
    SmallVector<Value *> operands{address, getUnderlyingObject(address, /*MaxLookup=*/0)};
    if (check.object.kind == Object::Argument)
      operands[1] = argumentOf(check.object);
    if (check.object.value) {
      site.kind = uint32_t(CheckSite::Overrun);
      site.detail[1] = sites.intern(nameOf(check.object));
      // A local whose address went to the observer could not become a register.
      operands = {offset, size, check.object.kind == Object::Local ? offset : address};
    }
    return builder.CreateIsNotNull(
        createObserve(builder, sites.add(*check.access, site), operands));
  }

  void checkServices() {
    for (CallInst *call : collect<CallInst>(function)) {
      const std::optional<ir::Op> op = ir::opOf(*call);
      builder.SetInsertPoint(call);
      if (op == ir::Op::CopyAsync)
        checkCopy(*call);
      if (op != ir::Op::Malloc && op != ir::Op::Free)
        continue;
      // The lane makes the operands differ, as the results do.
      Value *result = createObserve(
          builder,
          addSite(sites, *call, op == ir::Op::Malloc ? CheckSite::Malloc : CheckSite::Free),
          {call->getArgOperand(0), ir::createSpecial(builder, ir::Special::Lane)});
      replaceAndErase(*call, op == ir::Op::Malloc ? builder.CreateIntToPtr(result, call->getType())
                                                  : nullptr);
    }
  }

  void checkConstantOverruns() {
    for (Instruction *access : collect<Instruction>(function)) {
      Value *address = getLoadStorePointerOperand(access);
      int64_t offset = 0;
      auto *local = dyn_cast_or_null<AllocaInst>(
          address ? GetPointerBaseWithConstantOffset(address, offset, layout) : nullptr);
      if (!local || !local->isStaticAlloca())
        continue;
      const Check check = plan(*access, {Object::Local, local});
      const uint64_t size = *fixedSize(check.object, layout);
      if (offset >= 0 && offset + check.bytes <= size)
        continue;
      builder.SetInsertPoint(access);
      report(check, builder.getInt64(offset), builder.getInt64(size));
      replaceAndErase(*access,
                      isa<LoadInst>(access) ? Constant::getNullValue(access->getType()) : nullptr);
    }
  }

private:
  Value *argumentOf(const Object &object) {
    return builder.CreateLoad(
        builder.getPtrTy(),
        builder.CreatePtrAdd(function.getArg(0), builder.getInt64(object.parameter)));
  }

  Value *startOf(const Object &object) {
    if (object.kind == Object::Argument)
      return argumentOf(object);
    return object.value ? object.value : ir::createOp(builder, ir::Op::SharedBase);
  }

  Value *sizeOf(const Object &object) {
    if (const std::optional<uint64_t> size = fixedSize(object, layout))
      return builder.getInt64(*size);
    if (object.value)
      return builder.CreateZExt(ir::createSpecial(builder, ir::Special::DynamicSharedBytes),
                                builder.getInt64Ty());
    return loadObserverWord(builder, object.kind == Object::Argument
                                         ? words::sizeOf(provenance.numberOf(object))
                                         : words::sharedBytes);
  }

  /// How far the address is from the object's own pointer: what was added, and what that was
  /// added to, if it was not simply that pointer.
  std::pair<Value *, Value *> distanceOf(Value *address, const Object &object) {
    Value *added = builder.getInt64(0);
    for (GEPOperator *step; (step = dyn_cast<GEPOperator>(address));
         address = step->getPointerOperand())
      added =
          builder.CreateAdd(emitGEPOffset(&builder, layout, step, /*NoAssumptions=*/true), added);
    if (address == object.value || (object.kind == Object::Argument && isa<LoadInst>(address)))
      return {added, builder.getInt64(0)};
    return {added, builder.CreatePtrDiff(builder.getInt8Ty(), address, startOf(object))};
  }

  void guard(const Check &check) {
    Instruction &access = *check.access;
    builder.SetInsertPoint(&access);
    const Object &object = check.object;
    if (object.kind == Object::Unknown)
      return skipIf(report(check, nullptr, nullptr), access);

    const auto [added, before] = distanceOf(*addressUse(access), object);
    Value *offset = builder.CreateAdd(added, before), *size = sizeOf(object);
    if (object.kind == Object::Argument)
      offset = builder.CreateAdd(
          offset, loadObserverWord(builder, words::offsetOf(provenance.numberOf(object))));
    Value *suspect = builder.CreateICmpUGE(
        offset, builder.CreateBinaryIntrinsic(Intrinsic::usub_sat, size,
                                              builder.getInt64(check.bytes - 1)));
    // Term by term, as most are known to be aligned or are the same for all lanes.
    SmallVector<Value *> terms{added, before};
    if (object.kind != Object::Local)
      terms.push_back(builder.CreatePtrToInt(startOf(object), builder.getInt64Ty()));
    for (Value *term : terms)
      suspect = builder.CreateOr(
          suspect, builder.CreateIsNotNull(builder.CreateAnd(term, check.alignment.value() - 1)));

    BasicBlock *head = access.getParent();
    Instruction *slow = SplitBlockAndInsertIfThen(suspect, &access, false, unlikely(builder));
    mark(*head->getTerminator());
    builder.SetInsertPoint(slow);
    builder.SetCurrentDebugLocation(access.getDebugLoc());
    Value *isWrong = report(check, offset, size);
    BasicBlock *body = access.getParent();
    PHINode *skip = PHINode::Create(builder.getInt1Ty(), 2, "", body->begin());
    skip->addIncoming(builder.getFalse(), head);
    skip->addIncoming(isWrong, slow->getParent());
    skipIf(skip, access);
  }

  void skipIf(Value *condition, Instruction &access) {
    builder.SetInsertPoint(&access);
    BasicBlock *head = access.getParent();
    Instruction *body =
        SplitBlockAndInsertIfThen(builder.CreateNot(condition), &access, false, likely(builder));
    BasicBlock *after = access.getParent();
    access.moveBefore(body);
    mark(access);
    mark(*head->getTerminator());
    if (access.use_empty())
      return;
    PHINode *result = PHINode::Create(access.getType(), 2, "", after->begin());
    access.replaceAllUsesWith(result);
    result->addIncoming(&access, access.getParent());
    result->addIncoming(Constant::getNullValue(access.getType()), head);
  }

  void checkCopy(CallInst &copy) {
    Value *isWrong = builder.getFalse();
    for (const bool writes : {true, false}) {
      Value *address = copy.getArgOperand(writes ? 0 : 1);
      const AccessTraits traits{.reads = !writes, .writes = writes};
      isWrong = builder.CreateOr(
          builder.CreateIsNotNull(createObserve(
              builder, addSite(sites, copy, CheckSite::Stray, traits.bits()),
              {address, getUnderlyingObject(address, 0), copy.getArgOperand(writes ? 2 : 3)})),
          isWrong);
    }
    // It still counts towards its mbarrier, but reads nothing.
    copy.setArgOperand(3,
                       builder.CreateSelect(isWrong, builder.getInt32(0), copy.getArgOperand(3)));
  }

  static void mark(Instruction &instruction) {
    instruction.setMetadata(checkedMark, MDNode::get(instruction.getContext(), {}));
  }

  Function &function;
  const DataLayout &layout;
  Provenance provenance;
  SiteMaker sites;
  IRBuilder<> builder;
};

} // namespace

void checkConstantOverruns(Unit &unit, Function &function) {
  if (!hasAny(unit.shape.probes, Probes::Bounds))
    return;
  unit.stock.run(function, "mem2reg,instsimplify");
  Checker(unit, function).checkConstantOverruns();
}

void checkLocalBounds(Unit &unit) {
  for (Function *function : unit.userFunctions())
    Checker(unit, *function).checkAccesses(/*onlyLocals=*/true);
}

void checkBounds(Unit &unit) {
  if (!hasAny(unit.shape.probes, Probes::Bounds))
    return;
  for (Function *function : unit.userFunctions()) {
    Checker checker(unit, *function);
    checker.checkAccesses(/*onlyLocals=*/false);
    checker.checkServices();
  }
}

} // namespace softwarp::passes
