// WatchAccesses: tells the observer of every access and fence, and follows undefined values.
//   before:  %v = load %p;  br (%v > 0)
//   after:   %s = observe(access, %p); %v = load %p;  if (%s) observe(use, %s);  br (%v > 0)
// An event comes before its access, so a release is known by the time that another worker can see
// the store. A strong read has a second event after it, to acquire.
// Needs:  checked bounds, so that the observer gets only valid addresses.
// Leaves: no `unset`.
#include "ir/Ops.h"
#include "passes/analysis/Addresses.h"
#include "passes/lower/Context.h"
#include "passes/observe/Choices.h"
#include "passes/observe/QuietReads.h"
#include "passes/observe/Shadows.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

using ir::Op;
using Object = Provenance::Object;

class Watcher {
public:
  Watcher(Unit &unit, Function &function, bool hasFences)
      : function(function), layout(function.getDataLayout()),
        followsValues(hasAny(unit.shape.probes, Probes::Values)), hasFences(hasFences),
        provenance(unit, function), sites(unit), builder(function.getContext()),
        shadows(sites, builder), table(unit.sites) {
    if (&function == unit.kernel)
      quiet = findQuietReads(function, provenance);
    if (followsValues)
      choices = findChoices(function);
  }

  void run() {
    SmallVector<Instruction *> original;
    for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function))
      append_range(original, make_pointer_range(*block));
    // What an access does is read off its users, before shadows and events are among them.
    for (Instruction *instruction : original) {
      if (const Use *address = addressUse(*instruction))
        traits[instruction] = traitsOf(*instruction, provenance[*address]);
      if (ir::opOf(*instruction) == Op::Vprintf)
        printed.insert(getUnderlyingObject(instruction->getOperand(1)));
    }
    builder.SetInsertPoint(function.getEntryBlock().begin());
    sharedIsUnsure = builder.CreateAlloca(builder.getInt1Ty());
    builder.CreateStore(builder.getTrue(), sharedIsUnsure);
    for (Instruction *instruction : original)
      visit(*instruction);
    shadows.finishPhis();
    for (CallInst *event : reverse(quietEvents))
      skipWhileDefined(*event);
    for (const Decided &use : reverse(uses))
      reportIfUndefined(use);
    for (CallInst *call : collect<CallInst>(function))
      if (fillsWithUnset(*call))
        call->eraseFromParent();
    for (CallInst *call : collect<CallInst>(function))
      if (ir::opOf(*call) == Op::Unset)
        replaceAndErase(*call, builder.getInt32(0));
  }

private:
  struct Decided {
    Instruction *user;
    WeakTrackingVH shadow;
    Decision what;
  };

  struct Doubt {
    AllocaInst *variable = nullptr;
    LoadInst *taken = nullptr;
  };

  void visit(Instruction &instruction) {
    builder.SetInsertPoint(&instruction);
    const std::optional<Op> op = ir::opOf(instruction);
    if (addressUse(instruction)) {
      watch(instruction);
    } else if (op == Op::Fence) {
      createObserve(builder, addSite(sites, instruction, CheckSite::Fence,
                                     ir::kindArgument<uint32_t>(cast<CallInst>(instruction), 0)));
    } else if (op == Op::Observe) {
      noteDeparture(cast<CallInst>(instruction));
    } else if (op == Op::CopyAsync) {
      watchCopy(cast<CallInst>(instruction));
    } else if (fillsWithUnset(instruction)) {
      createObserve(builder, addSite(sites, instruction, CheckSite::Fresh),
                    {instruction.getOperand(0), instruction.getOperand(2)});
    } else if (auto *branch = dyn_cast<BranchInst>(&instruction)) {
      if (branch->isConditional() && !branch->hasMetadata(checkedMark))
        watchBranch(*branch);
    } else if (followsValues && !instruction.getType()->isVoidTy()) {
      builder.SetInsertPoint(*instruction.getInsertionPointAfterDef());
      builder.SetCurrentDebugLocation(instruction.getDebugLoc());
      shadows.compute(instruction);
      if (Value *doubt = isa<PHINode>(instruction) ? takeDoubt(*instruction.getParent()) : nullptr)
        shadows.add(&instruction, doubt);
    }
  }

  void watchBranch(BranchInst &branch) {
    BasicBlock *join = choices.lookup(&branch);
    if (!join)
      return decide(branch, branch.getCondition(), Decision::Branch);
    Type *type = builder.getInt32Ty();
    AllocaInst *&doubt = doubts[join].variable;
    if (!doubt) {
      IRBuilder<> atEntry(sharedIsUnsure);
      doubt = atEntry.CreateAlloca(type);
      atEntry.CreateStore(builder.getInt32(0), doubt);
    }
    builder.CreateStore(
        shadows.chosenBy(branch, branch.getCondition(), builder.CreateLoad(type, doubt)), doubt);
  }

  /// The shadow of the choices that have led to this block, or null.
  Value *takeDoubt(BasicBlock &join) {
    const auto found = doubts.find(&join);
    if (found == doubts.end())
      return nullptr;
    auto &[variable, taken] = found->second;
    if (!taken) {
      taken = builder.CreateLoad(builder.getInt32Ty(), variable);
      builder.CreateStore(builder.getInt32(0), variable);
    }
    builder.SetInsertPoint(taken->getNextNode());
    return taken;
  }

  Target targetOf(const Object &object) {
    if (object.kind == Object::Argument)
      return Target(FirstPointer + provenance.numberOf(object));
    return object.kind == Object::Unknown ? Anything : NamedObject;
  }

  void watch(Instruction &access) {
    Value *address = *addressUse(access);
    const Object object = provenance[address];
    if (object.kind == Object::Internal || access.hasMetadata(hiddenMark))
      return;
    AccessTraits does = traits.lookup(&access);
    does.polled = access.hasMetadata(polledMark);
    Value *stored = does.writes ? access.getOperand(isa<StoreInst>(access) ? 0 : 1) : nullptr;
    const bool onlyChooses = followsValues && isa<LoadInst>(access) && choosesLocal(address);
    if (!onlyChooses)
      decide(access, address, Decision::Address);
    if (stored && printed.contains(object.value))
      return decide(access, stored, Decision::Output);
    does.isQuiet = !does.strong && quiet.contains(&access);
    if (((does.space == ir::Space::Local || does.isQuiet) && !followsValues) ||
        does.space == ir::Space::Constant)
      return;

    const uint64_t bytes = layout.getTypeStoreSize(accessedType(access));
    SmallVector<Value *> operands{address};
    if (stored) {
      const bool isWord =
          (stored->getType()->isIntOrPtrTy() || stored->getType()->isFloatingPointTy()) &&
          bytes <= 8;
      does.hasValue = isWord && !does.isUpdate;
      operands.append({does.hasValue ? stored : builder.getInt64(0), shadows[stored]});
    }
    // Lanes that update one word find different shadows there.
    if (does.isUpdate)
      operands[1] = ir::createSpecial(builder, ir::Special::Lane);
    Site site{uint32_t(CheckSite::Access), uint32_t(bytes), {does.bits(), targetOf(object)}};
    CallInst *found = createObserve(builder, sites.add(access, site), operands);
    if (does.isQuiet)
      quietEvents.push_back(found);
    if (followsValues && does.reads)
      shadows.set(&access, builder.CreateTrunc(found, builder.getInt32Ty()));
    if (onlyChooses)
      shadows.set(&access, shadows.chosenBy(access, address, shadows[&access]));
    if (hasFences && does.strong && does.reads) {
      builder.SetInsertPoint(access.getNextNode());
      site.kind = uint32_t(CheckSite::Acquire);
      createObserve(builder, sites.add(access, site), address);
    }
  }

  void noteDeparture(CallInst &event) {
    if (kindOf(table.sites[ir::kindArgument<size_t>(event, 0)]) != CheckSite::BarrierDeparture)
      return;
    builder.SetInsertPoint(event.getNextNode());
    builder.CreateStore(builder.CreateIsNotNull(&event), sharedIsUnsure);
  }

  /// If all of shared memory was defined at the last barrier, a quiet read has nothing to ask.
  void skipWhileDefined(CallInst &event) {
    builder.SetInsertPoint(&event);
    BasicBlock *head = event.getParent();
    Instruction *ask = SplitBlockAndInsertIfThen(
        builder.CreateLoad(builder.getInt1Ty(), sharedIsUnsure), &event, false, unlikely(builder));
    BasicBlock *after = event.getParent();
    auto *shadow = cast<TruncInst>(event.user_back());
    event.moveBefore(ask);
    shadow->moveBefore(ask);
    PHINode *result = PHINode::Create(shadow->getType(), 2, "", after->begin());
    shadow->replaceAllUsesWith(result);
    result->addIncoming(shadow, ask->getParent());
    result->addIncoming(builder.getInt32(0), head);
  }

  void watchCopy(CallInst &copy) {
    decide(copy, copy.getArgOperand(1), Decision::Address);
    auto widened = [&](unsigned index) {
      return builder.CreateZExt(copy.getArgOperand(index), builder.getInt64Ty());
    };
    const AccessTraits does{
        .reads = true, .writes = true, .space = provenance[copy.getArgOperand(0)].space()};
    const Site site{
        uint32_t(CheckSite::Copy), 0, {does.bits(), targetOf(provenance[copy.getArgOperand(1)])}};
    createObserve(builder, sites.add(copy, site),
                  {copy.getArgOperand(0), copy.getArgOperand(1),
                   builder.CreateOr(widened(2), builder.CreateShl(widened(3), 32))});
  }

  void decide(Instruction &user, Value *value, Decision what) {
    Value *shadow = shadows[value];
    if (auto *known = dyn_cast<Constant>(shadow); !known || !known->isNullValue())
      uses.push_back({&user, shadow, what});
  }

  void reportIfUndefined(const Decided &use) {
    builder.SetInsertPoint(use.user);
    const uint32_t site = addSite(sites, *use.user, CheckSite::Use, uint32_t(use.what));
    builder.SetInsertPoint(SplitBlockAndInsertIfThen(builder.CreateIsNotNull(use.shadow), use.user,
                                                     false, unlikely(builder)));
    createObserve(builder, site, {use.shadow});
  }

  Function &function;
  const DataLayout &layout;
  const bool followsValues, hasFences;
  Provenance provenance;
  SiteMaker sites;
  IRBuilder<> builder;
  Shadows shadows;
  DenseMap<const Instruction *, AccessTraits> traits;
  SmallPtrSet<const Value *, 4> printed; ///< The locals that hold printf's arguments.
  SmallVector<Decided> uses;
  DenseMap<const BranchInst *, BasicBlock *> choices;
  DenseMap<const BasicBlock *, Doubt> doubts; ///< By the block where a choice ends.
  const SiteTable &table;
  DenseSet<const Instruction *> quiet;
  SmallVector<CallInst *> quietEvents;
  AllocaInst *sharedIsUnsure = nullptr;
};

} // namespace

void watchAccesses(Unit &unit) {
  if (!hasAny(unit.shape.probes, Probes::Accesses | Probes::Values))
    return;
  const Function *fence = unit.module.getFunction(ir::symbolOf(Op::Fence));
  for (Function *function : unit.userFunctions()) {
    Watcher(unit, *function, fence && !fence->use_empty()).run();
    unit.stock.run(*function, "mem2reg");
  }
}

} // namespace softwarp::passes
