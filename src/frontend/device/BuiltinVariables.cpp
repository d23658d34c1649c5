#include "frontend/device/BuiltinVariables.h"

#include "frontend/ConstantUses.h"
#include "ir/Ops.h"

#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace softwarp::frontend {
namespace {

using ir::Special;

constexpr unsigned axes = 3, axisBytes = 4;

constexpr struct Builtin {
  StringLiteral name;
  Special registers[axes];
} builtins[] = {
    {"threadIdx", {Special::ThreadX, Special::ThreadY, Special::ThreadZ}},
    {"blockIdx", {Special::BlockX, Special::BlockY, Special::BlockZ}},
    {"blockDim", {Special::BlockDimX, Special::BlockDimY, Special::BlockDimZ}},
    {"gridDim", {Special::GridDimX, Special::GridDimY, Special::GridDimZ}},
};

void replaceLoads(Value &address, const Builtin &builtin, const DataLayout &layout) {
  APInt offset(64, 0);
  address.stripAndAccumulateConstantOffsets(layout, offset, /*AllowNonInbounds=*/true);
  const uint64_t axis = offset.getZExtValue() / axisBytes;
  for (User *user : make_early_inc_range(address.users())) {
    if (isa<ConstantExpr>(user) && isa<GEPOperator>(user)) {
      replaceLoads(*user, builtin, layout);
    } else if (auto *load = dyn_cast<LoadInst>(user);
               load && load->getType()->isIntegerTy(32) && axis < axes) {
      IRBuilder<> builder(load);
      load->replaceAllUsesWith(ir::createSpecial(builder, builtin.registers[axis]));
      load->eraseFromParent();
    }
  }
}

} // namespace

bool isBuiltinVariable(const GlobalVariable &variable) {
  return any_of(builtins, [&](const Builtin &each) { return each.name == variable.getName(); });
}

Error lowerBuiltinVariables(Module &module) {
  for (const Builtin &builtin : builtins) {
    GlobalVariable *variable = module.getNamedGlobal(builtin.name);
    if (!variable)
      continue;
    replaceLoads(*variable, builtin, module.getDataLayout());
    if (Error error = expandConstantUses(*variable))
      return error;
    localise(*variable, [&](IRBuilderBase &builder, Value *copy) {
      for (unsigned axis = 0; axis < axes; ++axis)
        builder.CreateStore(ir::createSpecial(builder, builtin.registers[axis]),
                            builder.CreateConstInBoundsGEP1_32(builder.getInt32Ty(), copy, axis));
    });
  }
  return Error::success();
}

} // namespace softwarp::frontend
