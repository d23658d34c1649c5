#include "frontend/ConstantUses.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;

namespace softwarp::frontend {
namespace {

void findHolders(Constant &constant, SetVector<GlobalVariable *> &holders) {
  for (User *user : constant.users())
    if (auto *holder = dyn_cast<GlobalVariable>(user))
      holders.insert(holder);
    else if (isa<ConstantExpr, ConstantAggregate>(user))
      findHolders(*cast<Constant>(user), holders);
}

} // namespace

void localise(GlobalVariable &constant, function_ref<void(IRBuilderBase &, Value *)> fill) {
  DenseMap<Function *, AllocaInst *> copies;
  for (Use &use : make_early_inc_range(constant.uses())) {
    Function *function = cast<Instruction>(use.getUser())->getFunction();
    AllocaInst *&copy = copies[function];
    if (!copy) {
      BasicBlock &entry = function->getEntryBlock();
      copy = new AllocaInst(constant.getValueType(), 0, nullptr, constant.getAlign().valueOrOne(),
                            "", entry.begin());
      IRBuilder<> builder(&entry, entry.getFirstNonPHIOrDbgOrAlloca());
      builder.SetCurrentDebugLocation({});
      fill(builder, copy);
    }
    use.set(copy);
  }
  constant.eraseFromParent();
}

Error expandConstantUses(GlobalVariable &variable) {
  SetVector<GlobalVariable *> holders;
  findHolders(variable, holders);
  for (GlobalVariable *holder : holders) {
    if (!holder->hasPrivateLinkage() || !holder->isConstant())
      return createStringError("'" + demangle(holder->getName()) +
                               "' cannot start out with the address of '" +
                               demangle(variable.getName()) + "', which is not a constant");
    if (Error error = expandConstantUses(*holder))
      return error;
    // Such as the initial value of a local array.
    localise(*holder, [&](IRBuilderBase &builder, Value *copy) {
      builder.CreateAlignedStore(holder->getInitializer(), copy, holder->getAlign().valueOrOne());
    });
  }
  convertUsersOfConstantsToInstructions(&variable);
  variable.removeDeadConstantUsers();
  return Error::success();
}

} // namespace softwarp::frontend
