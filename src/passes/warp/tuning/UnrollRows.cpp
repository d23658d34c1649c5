// UnrollRows: takes four trips at a time through a loop in which each lane reads along its own row.
//   before:  for (k...) sum += a[row * n + k] * x[k];
//   after:   for (k...; k += 4) { p = &a[row * n + k];  sum += p[0] * x[k];  sum += p[1] * ... }
// Each trip would be a gather. MergeLoads makes one access for each lane of the four.
// Needs:  guarded memory.
#include "passes/analysis/Evolution.h"
#include "passes/warp/LaneShapes.h"
#include "passes/warp/tuning/Tuning.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

constexpr unsigned trips = 4, wordBytes = 4, longestBody = 80;
constexpr StringLiteral rowTag = "softwarp.row";

/// Whether the instruction loads a word, and the next one in the loop's next trip.
bool walksRow(Instruction &instruction, const Loop &loop, ScalarEvolution &evolution) {
  auto *load = dyn_cast<LoadInst>(&instruction);
  if (!load || !load->isSimple() || load->getType()->getPrimitiveSizeInBits() != 8 * wordBytes)
    return false;
  const auto *address = dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(load->getPointerOperand()));
  const auto *step = address ? dyn_cast<SCEVConstant>(address->getOperand(1)) : nullptr;
  return step && address->getLoop() == &loop && step->getAPInt() == wordBytes;
}

/// The loads of a short loop of one block that writes nothing.
SmallVector<LoadInst *> rowsIn(const Loop &loop, ScalarEvolution &evolution) {
  BasicBlock &body = *loop.getHeader();
  SmallVector<LoadInst *> rows;
  if (loop.getNumBlocks() == 1 && body.size() <= longestBody &&
      none_of(body, std::mem_fn(&Instruction::mayWriteToMemory)))
    for (Instruction &instruction : body)
      if (walksRow(instruction, loop, evolution))
        rows.push_back(cast<LoadInst>(&instruction));
  return rows;
}

/// Once the loop is unrolled, writes each row's addresses as its first one plus a constant.
void shareBases(BasicBlock &body) {
  MapVector<const MDNode *, SmallVector<Instruction *, trips>> rows;
  for (Instruction &instruction : body)
    if (const MDNode *row = instruction.getMetadata(rowTag))
      rows[row].push_back(&instruction);
  for (const auto &loads : make_second_range(rows))
    if (loads.size() == trips) // unless LLVM has found some to be other loads again
      for (auto [trip, load] : drop_begin(enumerate(loads))) {
        IRBuilder<> builder(load);
        load->setOperand(0, builder.CreatePtrAdd(loads.front()->getOperand(0),
                                                 builder.getInt64(trip * wordBytes)));
      }
}

} // namespace

void unrollRows(Unit &unit) {
  normaliseForShapes(unit);
  Function &kernel = *unit.kernel;
  Evolution analyses(kernel);
  SmallVector<std::pair<Loop *, SmallVector<LoadInst *>>> chosen;
  for (Loop *loop : analyses.loops.getLoopsInPreorder())
    if (SmallVector<LoadInst *> rows = rowsIn(*loop, analyses.evolution); !rows.empty())
      chosen.emplace_back(loop, rows);
  if (chosen.empty())
    return;

  Linearization flow(kernel);
  const LaneShapes shapes(kernel, unit.shape.block, flow);
  erase_if(chosen, [&](const auto &candidate) {
    return none_of(candidate.second, [&](LoadInst *load) {
      return isOwnRecord(shapes[load->getPointerOperand()], trips * wordBytes);
    });
  });
  const TargetTransformInfo costs(kernel.getDataLayout());
  for (const auto &[loop, rows] : chosen) {
    for (LoadInst *row : rows)
      row->setMetadata(rowTag, MDNode::getDistinct(kernel.getContext(), {}));
    BasicBlock &body = *loop->getHeader();
    if (UnrollLoop(loop, {.Count = trips, .Runtime = true, .AllowExpensiveTripCount = true},
                   &analyses.loops, &analyses.evolution, &analyses.dominators,
                   &analyses.assumptions, &costs, nullptr,
                   /*PreserveLCSSA=*/true) != LoopUnrollResult::Unmodified)
      shareBases(body);
  }
  unit.stock.run(kernel, "adce");
}

} // namespace softwarp::passes
