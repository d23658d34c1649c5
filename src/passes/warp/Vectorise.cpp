// Vectorise: the control flow of a warp. It follows the linearization, with a variable for each
// node that holds the lanes waiting there, and one for each phi.
//   before:  br %c, A, B
//   after:   waiting[A] = mask & c; waiting[B] = mask & ~c
//            if (waiting[A]) { A }  if (waiting[B]) { B }
// A lane's value goes into a phi's variable when the lane takes the edge, so a divergent loop
// blends only what is used after it, only when a lane leaves, and keeps its counter scalar. A
// variable is set without blending wherever no other lanes can be waiting, and is undefined while
// it is unused, which keeps live ranges as short as the scalar kernel's.
#include "passes/warp/Vectorise.h"

#include "passes/analysis/Reach.h"
#include "passes/lower/NativeCalls.h"
#include "passes/warp/widen/WarpBuilder.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

using Node = Linearization::Node;
using NodeSet = Linearization::NodeSet;

/// Finds blocks that always run with the lanes of an earlier one. Above all, after an `if` in
/// converged code the mask is the constant "all" again.
class SameLanes {
public:
  explicit SameLanes(const Linearization &flow) : flow(flow) {
    // A loop is taken to keep its lanes, until its latch turns out to have others.
    for (bool again = true; again;) {
      again = false;
      for (const Node &node : flow.nodes())
        if (!node.nextTrip)
          sources[node.block] = findSource(node);
        else if (const BasicBlock *latch = flow.loops.getLoopFor(node.block)->getLoopLatch();
                 flow[latch].diverges || sources.lookup(latch) != sources.lookup(node.block))
          again |= thinningLoops.insert(node.block).second;
    }
  }

  const BasicBlock *sourceOf(const BasicBlock *block) const { return sources.lookup(block); }

  /// The dominator, if there is one, all of whose lanes come to `block` in the same trip.
  const BasicBlock *twinOf(const BasicBlock *block) const {
    const Loop *loop = flow.loops.getLoopFor(block);
    if (block->isEntryBlock() || flow.loops.isLoopHeader(block))
      return nullptr;
    const DomTreeNode *above = flow.dominators[block]->getIDom();
    while (flow.loops.getLoopFor(above->getBlock()) != loop)
      above = above->getIDom();
    // Post-dominance would not do: a lane could leave the loop, and come back in a later trip.
    const unsigned first = flow.indexOf(above->getBlock()), last = flow.indexOf(block);
    for (const Node &between : flow.nodes().slice(first, last - first)) {
      auto escapes = [&](const BasicBlock *to) {
        return flow.target(between.block, to).value_or(~0U) > last;
      };
      if (isa<ReturnInst>(between.block->getTerminator()) ||
          any_of(successors(between.block), escapes))
        return nullptr;
    }
    return above->getBlock();
  }

private:
  const BasicBlock *findSource(const Node &node) const {
    const BasicBlock *block = node.block, *common = nullptr;
    if (const BasicBlock *twin = twinOf(block))
      return sourceOf(twin);
    if (node.isJoin || thinningLoops.contains(block))
      return block;
    for (const BasicBlock *before : predecessors(block)) {
      if (flow.indexOf(before) >= flow.indexOf(block))
        continue;
      const BasicBlock *source = sourceOf(before);
      const Loop *loop = flow.loops.getLoopFor(source);
      if (flow[before].diverges || (common && common != source) || (loop && !loop->contains(block)))
        return block;
      common = source;
    }
    return common ? common : block;
  }

  const Linearization &flow;
  DenseMap<const BasicBlock *, const BasicBlock *> sources;
  DenseSet<const BasicBlock *> thinningLoops;
};

class Vectoriser {
public:
  Vectoriser(Unit &unit, const Linearization &flow, const LaneShapes &shapes, Function &function)
      : flow(flow), builder(unit, shapes, function.getArg(1)) {
    if (unit.facts.form == abi::Form::Looped) // a split changes any mask
      sameLanes.emplace(flow);
    auto newBlock = [&] { return BasicBlock::Create(function.getContext(), "", &function); };
    builder.SetInsertPoint(newBlock());
    for (const Node &node : flow.nodes()) {
      starts.push_back(newBlock());
      waiting.push_back(createTemporary(builder, builder.getInt32Ty()));
      if (!node.nextTrip)
        for (PHINode &phi : node.block->phis())
          declareVariables(phi);
    }
    exit = newBlock();
    ReturnInst::Create(function.getContext(), exit);
  }

  void run() {
    const unsigned lastLanes = (builder.unit.threads() - 1) % warpSize + 1;
    builder.mask = builder.getInt32(maskTrailingOnes<uint32_t>(lastLanes));
    if (lastLanes < warpSize && builder.unit.warps() > 1)
      builder.mask = builder.CreateSelect(
          builder.CreateICmpEQ(builder.warp, builder.getInt32(builder.unit.warps() - 1)),
          builder.mask, builder.getInt32(~0U));
    builder.CreateStore(builder.mask, waiting.front());
    builder.CreateBr(starts.front());
    for (unsigned index = 0; index < starts.size(); ++index)
      emitNode(index);
  }

private:
  void declareVariables(PHINode &phi) {
    const Shape shape = builder.shapes[&phi];
    auto &slots = variables[&phi];
    if (!shape.isCertain())
      for (Type *leaf : leafTypes(phi.getType()))
        slots.push_back(createTemporary(builder, wide(leaf)));
    else if (!shape.isConstant())
      for (unsigned first = 0; first < warpSize; first += shape.segment)
        slots.push_back(createTemporary(builder, phi.getType()));
  }

  Value *read(AllocaInst *variable) {
    return builder.CreateLoad(variable->getAllocatedType(), variable);
  }

  WarpBuilder::Lanes readPhi(PHINode &phi) {
    const Shape shape = builder.shapes[&phi];
    const Values values(
        map_range(variables[&phi], [&](AllocaInst *variable) { return read(variable); }));
    if (shape.isCertain())
      return {.firsts = values};
    return shape.varying ? WarpBuilder::Lanes{.parts = values}
                         : builder.testStride(values.front(), shape.distance(1));
  }

  void emitNode(unsigned index) {
    const Node &node = flow.nodes()[index];
    builder.SetInsertPoint(starts[index]);
    if (index)
      builder.mask = read(waiting[index]);
    if (node.mayBeEmpty && (node.nextTrip || !sameLanes || !sameLanes->twinOf(node.block))) {
      BasicBlock *skip = builder.newBlock(), *body = builder.newBlock();
      builder.CreateCondBr(builder.CreateIsNotNull(builder.mask), body, skip);
      builder.SetInsertPoint(skip);
      goOn(node.pending);
      builder.SetInsertPoint(body);
    }
    if (node.nextTrip) {
      NodeSet next = node.pending;
      Linearization::insert(next, flow.indexOf(node.block));
      builder.CreateStore(builder.mask, waiting[next.front()]);
      return goOn(next);
    }
    if (sameLanes)
      builder.mask = masks.try_emplace(sameLanes->sourceOf(node.block), builder.mask).first->second;
    for (Instruction &instruction : *node.block)
      emitInstruction(node, instruction);
  }

  void emitInstruction(const Node &node, Instruction &instruction) {
    builder.SetCurrentDebugLocation(instruction.getDebugLoc());
    Value *together = needsLockstep(instruction) ? keepInStep(builder, ++places) : nullptr;
    if (ir::opOf(instruction) == ir::Op::ActiveMask) {
      builder.define(&instruction, {.firsts = {together}});
    } else if (auto *phi = dyn_cast<PHINode>(&instruction)) {
      builder.define(phi, readPhi(*phi));
    } else if (auto *branch = dyn_cast<BranchInst>(&instruction)) {
      emitBranch(node, *branch);
    } else if (isa<ReturnInst>(instruction)) {
      goOn(node.pending);
    } else if (isa<UnreachableInst>(instruction)) {
      // Or LLVM would assume that the mask is empty.
      CallInst *trap = ir::createTrap(builder, ir::Fault::IllegalInstruction);
      widenArithmetic(builder, *trap);
      trap->eraseFromParent();
      builder.CreateUnreachable();
    } else if (isa<LoadInst, StoreInst>(instruction)) {
      widenAccess(builder, instruction);
    } else if (ir::isOfClass(instruction, ir::OpClass::Atomic)) {
      widenAtomic(builder, cast<CallInst>(instruction));
    } else if (ir::opOf(instruction) == ir::Op::Observe) {
      widenEvent(builder, cast<CallInst>(instruction));
    } else if (!synchronises(instruction)) {
      widenArithmetic(builder, instruction);
    } else if (Value *kept = widenSynchronisation(builder, cast<CallInst>(instruction))) {
      builder.mask = builder.CreateAnd(builder.mask, kept);
      for (unsigned later : node.pending)
        builder.CreateStore(builder.CreateAnd(read(waiting[later]), kept), waiting[later]);
    }
  }

  void emitBranch(const Node &node, BranchInst &branch) {
    NodeSet occupied = node.pending;
    if (branch.isUnconditional()) {
      takeEdge(node.block, branch.getSuccessor(0), builder.mask, occupied);
      return goOn(occupied);
    }
    if (node.diverges) {
      Value *taken = builder.CreateAnd(builder.bits(branch.getCondition()), builder.mask);
      takeEdge(node.block, branch.getSuccessor(0), taken, occupied);
      takeEdge(node.block, branch.getSuccessor(1), builder.CreateXor(builder.mask, taken),
               occupied);
      return goOn(occupied);
    }
    BasicBlock *edges[] = {builder.newBlock(), builder.newBlock()};
    builder.CreateCondBr(builder.at(branch.getCondition()), edges[0], edges[1],
                         branch.getMetadata(LLVMContext::MD_prof));
    for (unsigned side : {0, 1}) {
      builder.SetInsertPoint(edges[side]);
      occupied = node.pending;
      takeEdge(node.block, branch.getSuccessor(side), builder.mask, occupied);
      goOn(occupied);
    }
  }

  /// Makes `lanes` wait at the edge's end, which joins `occupied`.
  void takeEdge(BasicBlock *from, BasicBlock *to, Value *lanes, NodeSet &occupied) {
    const std::optional<unsigned> target = flow.target(from, to);
    if (!target)
      return;
    const bool shared = is_contained(occupied, *target);
    Linearization::insert(occupied, *target);
    auto arrive = [&](Value *only) -> Value * {
      builder.CreateStore(only ? builder.CreateOr(read(waiting[*target]), only) : lanes,
                          waiting[*target]);
      for (PHINode &phi : to->phis())
        assign(phi, phi.getIncomingValueForBlock(from), only);
      return nullptr;
    };
    auto alone = [&] { return arrive(nullptr); };
    auto joining = [&] { return arrive(lanes); };
    if (!shared)
      alone();
    else if (all_of(to->phis(), [&](PHINode &phi) { return builder.shapes[&phi].isCertain(); }))
      joining();
    else if (flow[from].diverges && flow.loops.getLoopDepth(to) < flow.loops.getLoopDepth(from))
      builder.choose(builder.CreateIsNull(lanes), [] { return nullptr; }, joining); // few trips do
    else // most branches that could diverge do not, and then nothing needs blending
      builder.choose(builder.CreateICmpEQ(lanes, builder.getInt32(~0U)), alone, joining);
  }

  /// Sets the phi's variable, in `lanes` only if given.
  void assign(PHINode &phi, Value *value, Value *lanes) {
    const Shape shape = builder.shapes[&phi];
    const bool isVector = !shape.isCertain();
    const Values parts = isVector ? builder.parts(value) : Values();
    for (auto [index, variable] : enumerate(variables[&phi])) {
      Value *part = isVector ? parts[index] : builder.at(value, index * shape.segment);
      builder.CreateStore(lanes && isVector ? builder.blend(lanes, part, read(variable)) : part,
                          variable);
    }
  }

  /// Jumps to the first of the nodes where lanes may wait, and returns if there is none.
  void goOn(const NodeSet &occupied) {
    if (occupied.empty()) {
      builder.CreateBr(exit);
      return;
    }
    for (unsigned expected : flow.nodes()[occupied.front()].pending) {
      if (is_contained(occupied, expected))
        continue;
      builder.CreateStore(builder.getInt32(0), waiting[expected]);
      for (PHINode &phi : flow.nodes()[expected].block->phis())
        for (AllocaInst *variable : variables[&phi])
          builder.CreateStore(UndefValue::get(variable->getAllocatedType()), variable);
    }
    builder.CreateBr(starts[occupied.front()]);
  }

  const Linearization &flow;
  WarpBuilder builder;
  std::optional<SameLanes> sameLanes;
  std::vector<BasicBlock *> starts;
  std::vector<AllocaInst *> waiting;
  DenseMap<const PHINode *, SmallVector<AllocaInst *, 2>> variables;
  DenseMap<const BasicBlock *, Value *> masks;
  BasicBlock *exit;
  unsigned places = 0;
};

} // namespace

Function *vectorise(Unit &unit, const Linearization &flow, const LaneShapes &shapes) {
  LLVMContext &context = unit.module.getContext();
  auto *type =
      FunctionType::get(Type::getVoidTy(context),
                        {PointerType::getUnqual(context), Type::getInt32Ty(context)}, false);
  Function *function = Function::Create(type, GlobalValue::ExternalLinkage, "warp", unit.module);
  function->addFnAttr(Attribute::NullPointerIsValid);
  function->setSubprogram(unit.kernel->getSubprogram());
  Vectoriser(unit, flow, shapes, *function).run();
  return function;
}

} // namespace softwarp::passes
