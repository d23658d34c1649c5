// CompareAsIntegers: runs a network of fminf and fmaxf on integers that sort as the floats do.
//   before:  fminf(fmaxf(a, b), c)
//   after:   float(smin(smax(key(a) + 1, key(b) + 1) - 1, key(c)))
// A GPU ignores a NaN and puts -0 below +0, which takes a CPU seven instructions each time. A NaN's
// key is the greatest int, so it loses a minimum, and after adding one it loses a maximum.
// Needs:  canonical NaNs, and the library not yet inlined.
#include "passes/Passes.h"

#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

/// In instructions.
constexpr int savedByEach = 5, costOfKey = 5, costOfResult = 3;

bool isExtremum(const Value *value) {
  return isLibraryCall(*value, "fminf") || isLibraryCall(*value, "fmaxf");
}

/// Its own inverse: negative floats sort backwards.
Value *flipNegatives(IRBuilder<> &builder, Value *bits) {
  return builder.CreateXor(bits, builder.CreateLShr(builder.CreateAShr(bits, 31), 1));
}

bool pays(ArrayRef<CallInst *> network) {
  SmallPtrSet<const Value *, 16> inputs;
  int saving = 0;
  for (const CallInst *call : network) {
    if (none_of(call->args(), IsaPred<Constant>)) // with one, the plain way is cheap
      saving += savedByEach;
    if (!all_of(call->users(), isExtremum))
      saving -= costOfResult;
    for (const Value *input : call->args())
      if (!isExtremum(input) && !isa<Constant>(input) && inputs.insert(input).second)
        saving -= costOfKey;
  }
  return saving > 0;
}

/// Operands come before their users.
void convert(ArrayRef<CallInst *> network) {
  DenseMap<Value *, Value *> keys;
  for (CallInst *call : network) {
    IRBuilder<> builder(call);
    const bool isMaximum = isLibraryCall(*call, "fmaxf");
    auto key = [&](unsigned index) {
      Value *input = call->getArgOperand(index), *key = keys.lookup(input);
      if (!key)
        key = builder.CreateSelect(
            builder.CreateFCmpUNO(input, input), builder.getInt32(INT32_MAX),
            flipNegatives(builder, builder.CreateBitCast(input, builder.getInt32Ty())));
      return builder.CreateAdd(key, builder.getInt32(isMaximum));
    };
    Value *result =
        builder.CreateSub(builder.CreateBinaryIntrinsic(
                              isMaximum ? Intrinsic::smax : Intrinsic::smin, key(0), key(1)),
                          builder.getInt32(isMaximum));
    Value *asFloat = builder.CreateBitCast(flipNegatives(builder, result), call->getType());
    keys[asFloat] = result;
    replaceAndErase(*call, asFloat);
  }
}

} // namespace

void compareAsIntegers(Unit &unit) {
  if (unit.facts.flushesSubnormals) // which the CPU's mode does only for floats
    return;
  SmallVector<CallInst *> extrema;
  EquivalenceClasses<Value *> connected;
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(unit.kernel))
    for (Instruction &instruction : *block)
      if (isExtremum(&instruction)) {
        extrema.push_back(cast<CallInst>(&instruction));
        connected.insert(&instruction);
        for (Value *input : extrema.back()->args())
          if (!isa<Constant>(input))
            connected.unionSets(&instruction, input);
      }
  MapVector<Value *, SmallVector<CallInst *>> networks;
  for (CallInst *call : extrema)
    networks[connected.getLeaderValue(call)].push_back(call);
  for (const auto &network : make_second_range(networks))
    if (pays(network))
      convert(network);
}

} // namespace softwarp::passes
