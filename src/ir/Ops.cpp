#include "ir/Ops.h"

#include "ir/MatrixProduct.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace softwarp::ir {
namespace {

struct OpInfo {
  StringLiteral symbol;
  OpClass opClass;
  StringLiteral signature;
};

constexpr OpInfo opTable[] = {
#define OP(name, symbol, kind, signature) {"__softwarp_" symbol, OpClass::kind, signature},
#include "ir/Ops.def"
#undef OP
};

const OpInfo &infoOf(Op op) { return opTable[size_t(op)]; }

Type *typeForLetter(char letter, LLVMContext &context) {
  switch (letter) {
  case 'v':
    return Type::getVoidTy(context);
  case 'p':
    return PointerType::getUnqual(context);
  case 'h':
    return Type::getInt16Ty(context);
  case 'l':
    return Type::getInt64Ty(context);
  case 'f':
    return ArrayType::get(Type::getInt32Ty(context), fragmentRegisters);
  default:
    return Type::getInt32Ty(context);
  }
}

void addAttributes(Op op, Function &function) {
  function.setAttributes({});
  function.setDoesNotThrow();
  switch (classOf(op)) {
  case OpClass::Pure:
    function.setDoesNotAccessMemory();
    if (op != Op::AdmitHost) // which is slow, and so is kept to its branch
      function.setSpeculatable();
    function.setWillReturn();
    break;
  case OpClass::Exchange:
    function.setOnlyAccessesInaccessibleMemory();
    function.setWillReturn();
    [[fallthrough]];
  case OpClass::WarpSync:
  case OpClass::BlockSync:
    function.setConvergent();
    // Calls in two branches stay apart, or their lanes would count as one group.
    function.addFnAttr(Attribute::NoMerge);
    break;
  default:
    break;
  }
  if (op == Op::Trap)
    function.setDoesNotReturn();
  for (unsigned i = 0; i < function.arg_size(); ++i)
    if (needsConstant(op, i))
      function.addFnAttr(Attribute::NoMerge); // merging would turn the constant into a phi
}

} // namespace

OpClass classOf(Op op) { return infoOf(op).opClass; }
StringRef symbolOf(Op op) { return infoOf(op).symbol; }
bool needsConstant(Op op, unsigned argument) { return infoOf(op).signature[argument + 1] == 'k'; }

FunctionType *typeOf(Op op, LLVMContext &context) {
  StringRef signature = infoOf(op).signature;
  SmallVector<Type *> parameters;
  for (char letter : signature.drop_front())
    parameters.push_back(typeForLetter(letter, context));
  return FunctionType::get(typeForLetter(signature.front(), context), parameters, false);
}

std::optional<Op> opOf(const Value &value) {
  static const StringMap<Op> bySymbol = [] {
    StringMap<Op> map;
    for (size_t i = 0; i < std::size(opTable); ++i)
      map.try_emplace(opTable[i].symbol, Op(i));
    return map;
  }();
  const auto *call = dyn_cast<CallBase>(&value);
  const Function *function = call ? call->getCalledFunction() : dyn_cast<Function>(&value);
  if (!function || function->isIntrinsic())
    return std::nullopt;
  auto found = bySymbol.find(function->getName());
  return found == bySymbol.end() ? std::nullopt : std::optional(found->second);
}

bool isOfClass(const Value &value, OpClass wanted) {
  std::optional<Op> op = opOf(value);
  return op && classOf(*op) == wanted;
}

Function *declare(Op op, Module &module) {
  FunctionCallee callee = module.getOrInsertFunction(symbolOf(op), typeOf(op, module.getContext()));
  auto *function = cast<Function>(callee.getCallee());
  addAttributes(op, *function);
  return function;
}

CallInst *createOp(IRBuilderBase &builder, Op op, ArrayRef<Value *> arguments) {
  return builder.CreateCall(declare(op, *builder.GetInsertBlock()->getModule()), arguments);
}

CallInst *createSpecial(IRBuilderBase &builder, Special which) {
  return createOp(builder, Op::Special, builder.getInt32(unsigned(which)));
}

CallInst *createTrap(IRBuilderBase &builder, Fault why) {
  return createOp(builder, Op::Trap, builder.getInt32(unsigned(why)));
}

} // namespace softwarp::ir
