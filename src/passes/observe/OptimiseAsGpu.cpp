// What NVIDIA's compiler does to the number of accesses, and a plain run has no use for. None of it
// touches arithmetic.
#include "ir/Restrict.h"
#include "passes/StockPasses.h"
#include "passes/Unit.h"
#include "passes/analysis/Evolution.h"
#include "passes/analysis/Reach.h"
#include "passes/observe/GpuAccesses.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

bool isParameterOrVariable(const Value *object) {
  const auto *load = dyn_cast<LoadInst>(object);
  return load ? getUnderlyingObject(load->getPointerOperand()) == load->getFunction()->getArg(0)
              : isa<GlobalVariable>(object);
}

/// Only loads and stores get the promise. Calls do not, so nothing moves across a barrier.
void honourRestrict(Function &function) {
  LLVMContext &context = function.getContext();
  MDBuilder builder(context);
  MDNode *domain = builder.createAnonymousAliasScopeDomain();
  MapVector<const Value *, Metadata *> scopes;
  for (const LoadInst *load : collect<LoadInst>(function))
    if (load->getMetadata(ir::restrictMetadata))
      scopes[load] = builder.createAnonymousAliasScope(domain);
  if (scopes.empty())
    return;

  for (Instruction *access : collect<Instruction>(function)) {
    SmallVector<const Value *> objects;
    if (const Value *address = getLoadStorePointerOperand(access))
      getUnderlyingObjects(address, objects, nullptr, /*MaxLookup=*/0);
    if (objects.size() != 1 || !isParameterOrVariable(objects.front()))
      continue;
    for (const auto &[parameter, scope] : scopes) {
      const unsigned kind =
          parameter == objects.front() ? LLVMContext::MD_alias_scope : LLVMContext::MD_noalias;
      access->setMetadata(
          kind, MDNode::concatenate(access->getMetadata(kind), MDNode::get(context, scope)));
    }
  }
}

/// A texture's code is long, and nothing joins across it.
bool keepsLoopRolled(const Instruction &instruction) {
  return synchronises(instruction) ||
         (isLibraryCall(instruction) && !cast<CallInst>(instruction).doesNotAccessMemory());
}

/// Only those with a constant number of trips, in which all lanes stay together anyway.
void markLoopsToUnroll(Function &function) {
  constexpr uint64_t largestWhole = 512, partly = 4;
  Evolution analyses(function);
  for (Loop *loop : analyses.loops.getLoopsInPreorder()) {
    const uint64_t trips = analyses.evolution.getSmallConstantTripCount(loop);
    if (!trips || loop->getNumBlocks() > 1 || hasUnrollTransformation(loop) != TM_Unspecified ||
        any_of(*loop->getHeader(), keepsLoopRolled))
      continue;
    // LLVM would wait for the device library to be inlined.
    for (Instruction &instruction : *loop->getHeader())
      if (isLibraryCall(instruction))
        cast<CallInst>(instruction).setIsNoInline();
    if (trips * loop->getHeader()->size() <= largestWhole)
      addStringMetadataToLoop(loop, "llvm.loop.unroll.count", trips);
    else if (trips % partly == 0)
      addStringMetadataToLoop(loop, "llvm.loop.unroll.count", partly);
  }
}

} // namespace

void optimiseAsGpu(Function &function, StockPasses &stock) {
  honourRestrict(function);
  markLoopsToUnroll(function);
  // The full GVN also drops the load of what the last trip stored.
  stock.run(function,
            "loop-mssa(licm),loop-unroll<O0;no-partial;no-peeling;no-runtime;no-upperbound>,"
            "instcombine<no-verify-fixpoint>,sroa,gvn,dse,simplifycfg");
}

} // namespace softwarp::passes
