#include "ptx/lift/Calls.h"

#include "ir/Symbols.h"
#include "ptx/lift/KernelOps.h"
#include "ptx/lift/Operation.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace softwarp::ptx {

using llvm::ArrayRef;
using llvm::Twine;
using syntax::Operand;
using syntax::Signature;
using syntax::Variable;

namespace {

constexpr llvm::StringLiteral exitMarker = "ptx.exit";

Type passedAs(const Variable &parameter) {
  if (parameter.space == StateSpace::Register)
    return parameter.type == pred ? pred : parameter.type.asBits();
  return llvm::is_contained({1u, 2u, 4u, 8u}, parameter.size) ? b32.withBits(8 * parameter.size)
                                                              : pointer;
}

bool returnsInMemory(const Signature &signature) {
  return !signature.results.empty() && passedAs(signature.results.front()) == pointer;
}

/// The `.param` variable that an argument names, if it does.
const Symbol *parameterVariable(FunctionLifter &lifter, const Operand &operand) {
  const Symbol *symbol = operand.kind == Operand::Name ? lifter.scopes.find(operand.name) : nullptr;
  return symbol && symbol->space == StateSpace::Parameter ? symbol : nullptr;
}

/// What a call through a table of functions implies, with no prototype to go by.
std::vector<Variable> impliedBy(FunctionLifter &lifter, ArrayRef<Operand> operands) {
  std::vector<Variable> parameters;
  for (const Operand &operand : operands) {
    const Symbol *symbol = lifter.scopes.find(operand.name);
    parameters.push_back(
        symbol && symbol->kind <= Symbol::Variable
            ? Variable{.space = symbol->space, .type = symbol->type, .size = symbol->size}
            : Variable{.size = b32.bytes()});
  }
  return parameters;
}

class CallLifter {
public:
  explicit CallLifter(Operation &op) : op(op), lifter(op.function) {}

  void lift() {
    llvm::Value *callee = findCallee();
    if (!callee)
      return;
    if (results.size() != signature->results.size() ||
        arguments.size() != signature->parameters.size())
      return op.error("has " + Twine(results.size()) + " results and " + Twine(arguments.size()) +
                      " arguments, but the function has " + Twine(signature->results.size()) +
                      " and " + Twine(signature->parameters.size()));

    llvm::SmallVector<llvm::Value *> values;
    if (returnsInMemory(*signature))
      values.push_back(pass(results.front(), signature->results.front()).ir());
    for (auto [argument, parameter] : llvm::zip_equal(arguments, signature->parameters))
      values.push_back(pass(argument, parameter).ir());
    llvm::Value *returned = op.builder().CreateCall(
        functionTypeOf(*signature, op.builder().getContext()), callee, values);
    if (!results.empty() && !returnsInMemory(*signature))
      receive(results.front(), signature->results.front(), returned);
  }

private:
  ArrayRef<Operand> listNamed(llvm::StringRef name) const {
    return op.operand(name) ? ArrayRef(op.operand(name)->parts) : ArrayRef<Operand>();
  }

  /// Also finds its signature.
  llvm::Value *findCallee() {
    const Operand *targets = op.operand("targets");
    if (!targets) {
      const Symbol *function = resolveFunction(*op.operand("f"));
      return function ? function->storage.front() : nullptr;
    }
    const Symbol *symbol = lifter.scopes.find(targets->name);
    if (symbol && symbol->kind == Symbol::TargetList) {
      const syntax::Label &first = symbol->list->targets.front();
      resolveFunction({.where = first.where, .name = first.name});
    } else if (symbol && symbol->kind == Symbol::Variable) {
      implied = {impliedBy(lifter, results), impliedBy(lifter, arguments)};
      signature = &implied;
    } else if ((symbol = lifter.operands.resolve(*targets, Symbol::Prototype))) {
      signature = symbol->signature;
    }
    return signature && results.size() <= 1 ? op["f"].as(pointer).ir() : nullptr;
  }

  const Symbol *resolveFunction(const Operand &name) {
    const Symbol *function = lifter.operands.resolve(name, Symbol::Function);
    if (function && !function->signature)
      op.error("cannot call '" + name.name + "', which is no PTX device function");
    signature = function ? function->signature : nullptr;
    return signature ? function : nullptr;
  }

  std::optional<Value> memoryOf(const Operand &operand, const Variable &parameter) {
    const Symbol *variable = parameterVariable(lifter, operand);
    if (variable && (variable->size == parameter.size || parameter.size == 0) &&
        parameter.type != pred)
      return Value(op.builder(), variable->storage.front(), pointer);
    if (!variable && passedAs(parameter) != pointer)
      return std::nullopt;
    lifter.diagnostics.error(operand.where,
                             "expected a .param variable of " + Twine(parameter.size) + " bytes");
    return lifter.operands.allocate(parameter.size, 1);
  }

  Value pass(const Operand &argument, const Variable &parameter) {
    const Type type = passedAs(parameter);
    if (const std::optional<Value> memory = memoryOf(argument, parameter))
      return type == pointer ? *memory : load(*memory, type, 1);
    return lifter.operands.read(argument, type, /*wider=*/true);
  }

  void receive(const Operand &destination, const Variable &result, llvm::Value *returned) {
    const Value value(op.builder(), returned, passedAs(result));
    if (const std::optional<Value> memory = memoryOf(destination, result))
      store(*memory, value, 1);
    else
      lifter.operands.write(destination, value, std::nullopt, /*wider=*/true);
  }

  Operation &op;
  FunctionLifter &lifter;
  const ArrayRef<Operand> results = listNamed("result"), arguments = listNamed("arguments");
  const Signature *signature = nullptr;
  Signature implied;
};

Value linearIndex(llvm::IRBuilderBase &builder, ir::Special position, ir::Special extent,
                  Type type) {
  auto read = [&](ir::Special first, unsigned axis) {
    return special(builder, ir::Special(unsigned(first) + axis)).to(type);
  };
  const Value row = read(position, 2) * read(extent, 1) + read(position, 1);
  return row * read(extent, 0) + read(position, 0);
}

Value failAssertion(llvm::IRBuilderBase &builder, ArrayRef<Value> a) {
  using enum ir::Special;
  emit(builder, ir::Op::ReportAssert,
       {a[0], a[1], a[2], a[3], linearIndex(builder, BlockX, GridDimX, u64),
        linearIndex(builder, ThreadX, BlockDimX, u32)});
  return emit(builder, ir::Op::Trap, kind(ir::Fault::Assert));
}

/// The handle is the address of the condition.
Value setConditional(llvm::IRBuilderBase &builder, ArrayRef<Value> a) {
  store({builder, builder.CreateIntToPtr(a[0].ir(), builder.getPtrTy()), pointer}, a[1], 4)
      ->setVolatile(true);
  return a[1];
}

template <ir::Op op> Value forward(llvm::IRBuilderBase &builder, ArrayRef<Value> arguments) {
  return emit(builder, op, arguments);
}

const struct {
  llvm::StringLiteral name;
  unsigned resultBits;
  std::initializer_list<unsigned> parameterBits;
  Value (*body)(llvm::IRBuilderBase &, ArrayRef<Value>);
} systemCalls[] = {
    {"vprintf", 32, {64, 64}, forward<ir::Op::Vprintf>},
    {"malloc", 64, {64}, forward<ir::Op::Malloc>},
    {"free", 0, {64}, forward<ir::Op::Free>},
    {"__assertfail", 0, {64, 64, 32, 64, 64}, failAssertion},
    {"cudaGraphSetConditional", 0, {64, 32}, setConditional},
};

} // namespace

llvm::FunctionType *functionTypeOf(const Signature &signature, llvm::LLVMContext &context) {
  llvm::Type *result = llvm::Type::getVoidTy(context);
  llvm::SmallVector<llvm::Type *> parameters;
  if (returnsInMemory(signature))
    parameters.push_back(llvmType(pointer, context));
  else if (!signature.results.empty())
    result = llvmType(passedAs(signature.results.front()), context);
  for (const Variable &parameter : signature.parameters)
    parameters.push_back(llvmType(passedAs(parameter), context));
  return llvm::FunctionType::get(result, parameters, false);
}

void emitPrologue(FunctionLifter &lifter, const Signature &signature) {
  llvm::Argument *next = lifter.function.arg_begin();
  auto declare = [&](const Variable &parameter, bool arrives) {
    const Type type = passedAs(parameter);
    Symbol symbol = Symbol::of(parameter, type == pointer ? next++ : nullptr);
    if (type != pointer && symbol.kind == Symbol::Variable) {
      const Value memory = lifter.operands.allocate(parameter.size, parameter.alignment);
      symbol.storage = {memory.ir()};
      if (arrives)
        store(memory, {lifter.builder(), next++, type}, 1);
    } else if (type != pointer && arrives) {
      lifter.operands.set(symbol, {lifter.builder(), next++, type});
    }
    lifter.scopes.declare(parameter.name, parameter.where, std::move(symbol));
  };
  for (const Variable &result : signature.results)
    declare(result, /*arrives=*/false);
  for (const Variable &parameter : signature.parameters)
    declare(parameter, /*arrives=*/true);
}

void emitReturn(FunctionLifter &lifter, const Signature &signature) {
  llvm::IRBuilderBase &builder = lifter.builder();
  if (lifter.function.getReturnType()->isVoidTy() || lifter.diagnostics.hasErrors()) {
    builder.CreateRetVoid();
    return;
  }
  const Variable &result = signature.results.front();
  Symbol &symbol = *lifter.scopes.find(result.name);
  const Value value = symbol.kind == Symbol::Register
                          ? lifter.operands.get(symbol).as(passedAs(result))
                          : load({builder, symbol.storage.front(), pointer}, passedAs(result), 1);
  builder.CreateRet(value.ir());
}

void liftCall(Operation &op) { CallLifter(op).lift(); }

void defineIfSystemCall(llvm::Function &declaration, llvm::StringRef name) {
  const auto *call = llvm::find_if(systemCalls, [&](auto &call) { return call.name == name; });
  if (call == std::end(systemCalls))
    return;
  llvm::IRBuilder<> builder(declaration.getContext());
  llvm::SmallVector<llvm::Type *> parameters;
  for (unsigned bits : call->parameterBits)
    parameters.push_back(builder.getIntNTy(bits));
  llvm::Type *result = call->resultBits ? builder.getIntNTy(call->resultBits) : builder.getVoidTy();
  if (declaration.getFunctionType() != llvm::FunctionType::get(result, parameters, false))
    return;

  declaration.setLinkage(llvm::GlobalValue::InternalLinkage);
  builder.SetInsertPoint(llvm::BasicBlock::Create(builder.getContext(), "", &declaration));
  Values arguments;
  for (auto [argument, bits] : llvm::zip_equal(declaration.args(), call->parameterBits))
    arguments.push_back({builder, &argument, u32.withBits(bits)});
  const Value returned = call->body(builder, arguments);
  builder.CreateRet(call->resultBits ? returned.bits().ir() : nullptr);
}

void emitThreadExit(FunctionLifter &lifter) {
  llvm::IRBuilderBase &builder = lifter.builder();
  builder.CreateCall(
      lifter.function.getParent()->getOrInsertFunction(exitMarker, builder.getVoidTy()));
  lifter.stop();
}

bool resolveThreadExits(llvm::Module &module) {
  llvm::Function *marker = module.getFunction(exitMarker);
  if (!marker)
    return true;
  constexpr size_t mostInlinedInstructions = 1 << 22;
  size_t inlined = 0;
  while (!marker->use_empty()) {
    auto *exit = llvm::cast<llvm::CallInst>(marker->user_back());
    llvm::Function &function = *exit->getFunction();
    if (ir::isKernel(function)) {
      llvm::Instruction *end = exit->getParent()->getTerminator();
      llvm::IRBuilder<>(end).CreateRetVoid();
      end->eraseFromParent();
      exit->eraseFromParent();
      continue;
    }
    if (function.hasAddressTaken() || function.hasExternalLinkage())
      return false;
    const size_t size = function.getInstructionCount();
    while (!function.use_empty()) {
      auto &call = *llvm::cast<llvm::CallInst>(function.user_back());
      llvm::InlineFunctionInfo unused;
      if (call.getFunction() == &function || (inlined += size) > mostInlinedInstructions ||
          !llvm::InlineFunction(call, unused).isSuccess())
        return false;
    }
    function.eraseFromParent();
  }
  marker->eraseFromParent();
  return true;
}

} // namespace softwarp::ptx
