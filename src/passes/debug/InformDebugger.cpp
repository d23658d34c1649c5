// InformDebugger: adds the code that keeps engine/debug/Debugger.cpp's records, and that stops.
//   before:  thread_wait(strand, Barrier, ...)
//   after:   %self = thread_pauses(Barrier, next, frame); thread_wait(...); thread_resumes(%self)
//            next: if (focus.mustStop) { int3; after_stop(); }
// The engine asks for a stop, but the kernel makes it. So a debugger shows the user's own frame and
// line first, and needs no extension for that.
// Needs:  the operations are lowered.
// Leaves: an entry point of its own, so that the kernel keeps its name.
#include "ir/Symbols.h"
#include "passes/analysis/Addresses.h"
#include "passes/debug/DebugAbi.h"
#include "passes/debug/DebugPasses.h"

#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

CallInst *callHook(IRBuilder<> &builder, StringRef symbol, ArrayRef<Value *> arguments,
                   Type *result = nullptr) {
  const auto types = to_vector(map_range(arguments, [](Value *value) { return value->getType(); }));
  auto *type = FunctionType::get(result ? result : builder.getVoidTy(), types, false);
  return builder.CreateCall(
      builder.GetInsertBlock()->getModule()->getOrInsertFunction(symbol, type), arguments);
}

Constant *focusOf(Module &module) {
  return module.getOrInsertGlobal(abi::focusSymbol, Type::getInt8Ty(module.getContext()));
}

Value *testFlag(IRBuilder<> &builder, size_t offset) {
  Value *flag = builder.CreatePtrAdd(focusOf(*builder.GetInsertBlock()->getModule()),
                                     builder.getInt64(offset));
  return builder.CreateIsNotNull(builder.CreateLoad(builder.getInt32Ty(), flag, true));
}

bool callsEngine(const CallInst &call) {
  const Function *callee = call.getCalledFunction();
  return !callee || (callee->isDeclaration() && !callee->isIntrinsic() && !ir::isNative(*callee));
}

/// Why the call lets other threads run, if it does.
std::optional<abi::Wait> waitOf(const CallInst &call) {
  const StringRef callee = call.getCalledOperand()->getName();
  if (callee != abi::threadWaitSymbol && callee != abi::multiplySymbol)
    return std::nullopt;
  return abi::Wait(cast<ConstantInt>(call.getArgOperand(1))->getZExtValue());
}

void stopIfAsked(CallInst &call) {
  call.removeFnAttr(Attribute::NoReturn);
  if (Function *callee = call.getCalledFunction())
    callee->removeFnAttr(Attribute::NoReturn);
  IRBuilder<> builder(call.getNextNode());
  builder.SetCurrentDebugLocation(call.getDebugLoc());
  Value *asked = testFlag(builder, offsetof(abi::Focus, mustStop));
  Instruction *rejoin = SplitBlockAndInsertIfThen(asked, builder.GetInsertPoint(), false);
  for (Instruction *branch : {call.getParent()->getTerminator(), rejoin})
    branch->setDebugLoc(call.getDebugLoc());
  builder.SetInsertPoint(rejoin);
  builder.CreateIntrinsic(Intrinsic::debugtrap, {}, {});
  callHook(builder, abi::afterStopSymbol, {});
}

/// To step into a function, gdb runs to its first line, and takes any thread that gets there.
void skipWhileStepping(CallInst &wait) {
  IRBuilder<> builder(&wait);
  Value *waits = builder.CreateNot(testFlag(builder, offsetof(abi::Focus, isStepping)));
  wait.moveBefore(SplitBlockAndInsertIfThen(waits, &wait, false));
}

bool isLineWait(const CallInst *call) {
  return waitOf(*call) == abi::Wait::Position && call->getDebugLoc() &&
         !call->getDebugLoc().getLine() && call->use_empty();
}

void recordPause(CallInst &call, abi::Wait why) {
  BasicBlock *next = call.getParent()->splitBasicBlock(call.getNextNode());
  if (BasicBlock *after = next->getSingleSuccessor();
      after && next->size() == 1 && isLineWait(&call))
    next = after;
  IRBuilder<> builder(&call);
  Value *frame =
      builder.CreateIntrinsic(Intrinsic::frameaddress, builder.getPtrTy(), builder.getInt32(0));
  Value *self = callHook(builder, abi::threadPausesSymbol,
                         {builder.getInt32(unsigned(why)), builder.getInt32(isLineWait(&call)),
                          BlockAddress::get(next), frame},
                         frame->getType());
  call.getNextNode()->setDebugLoc(call.getDebugLoc());
  builder.SetInsertPoint(call.getNextNode());
  callHook(builder, abi::threadResumesSymbol, self);
}

/// The extension shows a paused thread from its frame pointer alone.
void fixFrame(Function &function) {
  function.addFnAttr("frame-pointer", "all");
  function.addFnAttr("no-realign-stack");
  function.addFnAttr("disable-tail-calls", "true");
  BasicBlock &entry = function.getEntryBlock();
  for (AllocaInst *local : collect<AllocaInst>(function))
    if (isOnNativeStack(*local)) // the tests for overflow have come before it
      local->moveBefore(entry, entry.begin());
}

/// So a step off the kernel's end lets the program run on, and never stops in the scheduler.
void endThreadInFrame(Function &kernel) {
  for (ReturnInst *exit : collect<ReturnInst>(kernel)) {
    IRBuilder<> builder(exit);
    callHook(builder, abi::threadEndsSymbol, kernel.getArg(0));
  }
}

Function *wrap(Function &kernel) {
  Module &module = *kernel.getParent();
  Function *entry =
      Function::Create(kernel.getFunctionType(), GlobalValue::ExternalLinkage, "", module);
  fixFrame(*BasicBlock::Create(module.getContext(), "", entry)->getParent());
  IRBuilder<> builder(&entry->getEntryBlock());
  if (const DISubprogram *inner = kernel.getSubprogram()) {
    DIBuilder describer(module, true, inner->getUnit());
    DIFile *file = describer.createFile(abi::outermostFrame, "");
    entry->setSubprogram(describer.createFunction(file, abi::outermostFrame, abi::outermostFrame,
                                                  file, 1, describer.createSubroutineType(nullptr),
                                                  1, DINode::FlagArtificial,
                                                  DISubprogram::SPFlagDefinition));
    describer.finalizeSubprogram(entry->getSubprogram());
    builder.SetCurrentDebugLocation(
        DILocation::get(module.getContext(), 1, 0, entry->getSubprogram()));
  }
  // A backtrace ends here.
  builder.CreateCall(InlineAsm::get(FunctionType::get(builder.getVoidTy(), false),
                                    ".cfi_undefined %rip", "", /*hasSideEffects=*/true));
  Value *strand = entry->getArg(0);
  callHook(builder, abi::threadStartsSymbol, {strand, &kernel});
  builder.CreateCall(&kernel, SmallVector<Value *>(make_pointer_range(entry->args())));
  builder.CreateUnreachable();
  kernel.setLinkage(GlobalValue::InternalLinkage);
  return entry;
}

void publishAddressTable(Module &module) {
  GlobalVariable *table = module.getNamedGlobal(addressTableSymbol);
  auto *type = cast<ArrayType>(table->getValueType());
  SmallVector<Constant *> addresses{focusOf(module)};
  while (addresses.size() < type->getNumElements())
    addresses.push_back(table->getInitializer()->getAggregateElement(addresses.size()));
  table->setInitializer(ConstantArray::get(type, addresses));
  table->setLinkage(GlobalValue::ExternalLinkage); // or the linker would drop it as unused
}

} // namespace

void informDebugger(Unit &unit) {
  for (Function *function : unit.userFunctions()) {
    fixFrame(*function);
    const SmallVector<CallInst *> calls = collect<CallInst>(*function);
    if (const auto *first = find_if(calls, isLineWait);
        first != calls.end() && function != unit.kernel)
      skipWhileStepping(**first);
    for (CallInst *call : calls) {
      const std::optional<abi::Wait> wait = waitOf(*call);
      if (callsEngine(*call) && wait != abi::Wait::Position)
        stopIfAsked(*call);
      if (wait)
        recordPause(*call, *wait);
    }
  }
  publishAddressTable(unit.module);
  endThreadInFrame(*unit.kernel);
  unit.kernel = wrap(*unit.kernel);
  unit.facts.debuggable = true;
}

} // namespace softwarp::passes
