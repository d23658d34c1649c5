// LaneLoops: runs a loop one lane at a time, where its lanes have nothing in common.
//
//   for (k = start[row]; k < start[row + 1]; ++k) sum += value[k] * x[column[k]];
//
// As vector code that is three gathers for each trip of the longest row, which walk through 32 rows
// at once. A lane by itself reads its row in order, and takes only its own trips. The body
// of an `if` gets the same treatment, where it is little but gathers and scatters.
#include "ir/Ops.h"
#include "passes/analysis/Addresses.h"
#include "passes/analysis/Reach.h"
#include "passes/warp/LaneShapes.h"
#include "passes/warp/tuning/Tuning.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

constexpr StringLiteral laneLoopAttribute = "softwarp-lane-loop";

/// Rough cycles for one trip of all 32 lanes.
struct Costs {
  double vector = 0, scalar = 0;

  void operator+=(Costs more) { vector += more.vector, scalar += more.scalar; }
};

bool isScattered(const Shape &address) {
  return address.varying || address.segment < Shape::minSegment ||
         address.maxDistance() - address.minDistance() > 1024;
}

Costs costsOf(Instruction &instruction, const LaneShapes &shapes) {
  if (isa<PHINode, GetElementPtrInst, SExtInst, ZExtInst>(instruction) ||
      instruction.isTerminator())
    return {};
  if (const Use *address = addressUse(instruction))
    return {isScattered(shapes[*address]) ? 64.0 : 4.0, 16};
  if (instruction.getOpcode() == Instruction::FDiv || instruction.isIntDivRem())
    return {20, 128};
  return {shapes[&instruction].varying ? 2.0 : 0.3, 10};
}

bool canRunByLane(const BasicBlock *block) {
  return all_of(*block, [](const Instruction &instruction) {
    return !needsLockstep(instruction) &&
           (!isa<CallInst>(instruction) || isa<IntrinsicInst>(instruction) ||
            ir::isOfClass(instruction, ir::OpClass::Pure));
  });
}

bool canRunByLane(const Loop &loop) {
  return loop.isInnermost() && loop.getUniqueExitBlock() &&
         all_of(loop.blocks(), [](const BasicBlock *block) { return canRunByLane(block); });
}

/// The body of an `if` that only moves scattered data, as a step up a tree does.
bool isScatteredUpdate(BasicBlock &block, const Linearization &flow, const LaneShapes &shapes) {
  const BasicBlock *before = block.getSinglePredecessor();
  if (!before || !flow[before].diverges || !block.getSingleSuccessor() || !canRunByLane(&block))
    return false;
  Costs total{.scalar = 24}; // for the loop over lanes
  for (Instruction &instruction : block) {
    if (isa<PHINode>(instruction) || any_of(instruction.users(), [&](User *user) {
          return cast<Instruction>(user)->getParent() != &block;
        }))
      return false;
    total += costsOf(instruction, shapes);
  }
  return total.vector > total.scalar;
}

bool isQuickerByLane(const Loop &loop, const Linearization &flow, const LaneShapes &shapes) {
  Costs total;
  bool tripsDiffer = false;
  for (BasicBlock *block : loop.blocks()) {
    tripsDiffer |= flow[block].diverges && loop.isLoopExiting(block);
    if (flow[block].diverges && !loop.isLoopExiting(block))
      total.scalar += 64; // some of them mispredicted
    for (Instruction &instruction : *block)
      total += costsOf(instruction, shapes);
  }
  // A sum's additions wait for each other.
  if (any_of(loop.getHeader()->phis(),
             [](const PHINode &phi) { return phi.getType()->isFloatingPointTy(); }))
    total.scalar = std::max(total.scalar, 4.0 * warpSize);
  return total.vector * (tripsDiffer ? 1.6 : 1) > 1.3 * total.scalar;
}

/// The blocks become a call that gives the values of their exit's phis. The first is their entry.
void outline(BasicBlock *preheader, ArrayRef<BasicBlock *> blocks, BasicBlock *exit) {
  Function &kernel = *preheader->getParent();
  LLVMContext &context = kernel.getContext();
  const SmallVector<PHINode *> outputs(make_pointer_range(exit->phis()));
  SetVector<Value *> inputs;
  auto addInputs = [&](Instruction &user) {
    for (Value *operand : user.operand_values())
      if (auto *made = dyn_cast<Instruction>(operand);
          made && !is_contained(blocks, made->getParent()))
        inputs.insert(made);
  };
  for (BasicBlock *block : blocks)
    for_each(*block, addInputs);
  for_each(exit->phis(), addInputs);

  auto typesOf = [](const auto &values) {
    return SmallVector<Type *>(map_range(values, [](Value *value) { return value->getType(); }));
  };
  Type *result = StructType::get(context, typesOf(outputs));
  Function *function =
      Function::Create(FunctionType::get(result, typesOf(inputs), false),
                       GlobalValue::InternalLinkage, "lane_loop", kernel.getParent());
  function->addFnAttr(laneLoopAttribute);
  function->addFnAttr(Attribute::NullPointerIsValid);

  IRBuilder<> builder(preheader->getTerminator());
  Value *call = builder.CreateCall(function, inputs.getArrayRef());
  preheader->getTerminator()->setSuccessor(0, exit);
  BasicBlock *entry = BasicBlock::Create(context, "", function),
             *leave = BasicBlock::Create(context, "", function);
  BranchInst::Create(blocks.front(), entry);
  blocks.front()->replacePhiUsesWith(preheader, entry);
  for (BasicBlock *block : blocks) {
    block->getTerminator()->replaceSuccessorWith(exit, leave);
    function->splice(leave->getIterator(), &kernel, block->getIterator());
  }
  for (auto [index, phi] : enumerate(outputs)) {
    phi->replaceAllUsesWith(builder.CreateExtractValue(call, index));
    phi->moveBefore(*leave, leave->end());
  }
  builder.SetInsertPoint(leave);
  Value *results = PoisonValue::get(result);
  for (auto [index, phi] : enumerate(outputs))
    results = builder.CreateInsertValue(results, phi, index);
  builder.CreateRet(results);
  for (auto [input, argument] : zip_equal(inputs, function->args()))
    input->replaceUsesWithIf(&argument, [&](Use &use) {
      return cast<Instruction>(use.getUser())->getFunction() == function;
    });
}

} // namespace

void outlineLaneLoops(Unit &unit) {
  normaliseForShapes(unit);
  Linearization flow(*unit.kernel);
  SmallVector<Loop *> chosen = flow.loops.getLoopsInPreorder();
  erase_if(chosen, [](const Loop *loop) { return !canRunByLane(*loop); });
  const LaneShapes shapes(*unit.kernel, unit.shape.block, flow);
  erase_if(chosen, [&](const Loop *loop) { return !isQuickerByLane(*loop, flow, shapes); });
  SmallVector<BasicBlock *> updates;
  for (BasicBlock &block : *unit.kernel)
    if (!is_contained(chosen, flow.loops.getLoopFor(&block)) &&
        isScatteredUpdate(block, flow, shapes))
      updates.push_back(&block);

  for (Loop *loop : chosen)
    outline(loop->getLoopPreheader(), loop->getBlocks(), loop->getUniqueExitBlock());
  for (BasicBlock *block : updates) {
    BasicBlock *body = block->splitBasicBlock(block->begin());
    outline(block, body, body->splitBasicBlock(body->getTerminator()));
  }
}

void inlineLaneLoops(Unit &unit) {
  Function &warps = *unit.kernel;
  for (CallInst *call : collect<CallInst>(warps))
    if (const Function *callee = call->getCalledFunction();
        callee && callee->hasFnAttribute(laneLoopAttribute)) {
      call->setDebugLoc({}); // the loop keeps its own lines, which are the kernel's
      InlineFunctionInfo info;
      InlineFunction(*call, info, /*MergeAttributes=*/false, nullptr, /*InsertLifetime=*/false);
    }
  for (Function &function : make_early_inc_range(*warps.getParent()))
    if (function.hasFnAttribute(laneLoopAttribute))
      function.eraseFromParent();
}

} // namespace softwarp::passes
