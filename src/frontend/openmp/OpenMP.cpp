// Clang turns OpenMP's pragmas into calls of LLVM's runtime, __kmpc_*, but `g++ -fopenmp` links
// GCC's. Linking both would give two pools of threads, of which omp_get_thread_num() knows one. So
// each object gets private definitions of the calls that it makes, written over GCC's runtime.
#include "frontend/openmp/OpenMP.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"

// A compiler cache would not see this file change, hence this word to it: ccache:disable
asm(".pushsection .rodata\n"
    ".balign 16\n"
    "softwarpOpenMPBegin: .incbin \"" SOFTWARP_OPENMP_BITCODE "\"\n"
    "softwarpOpenMPEnd:\n"
    ".popsection");

extern "C" [[gnu::visibility("hidden")]] const char softwarpOpenMPBegin[], softwarpOpenMPEnd[];

using namespace llvm;

namespace softwarp::frontend {
namespace {

bool isRuntimeCall(const Function &function) {
  return function.isDeclaration() && function.getName().starts_with("__kmpc_");
}

/// GCC's runtime gives a parallel region one pointer, where LLVM's passes on any number of words.
///   before:  __kmpc_fork_call(location, 2, region, a, b)
///   after:   softwarp_fork(entry, {a, b}), where entry(words) calls region(id, id, words...)
void packArguments(CallBase &fork) {
  Module &module = *fork.getModule();
  auto *region = cast<Function>(fork.getArgOperand(2));
  SmallVector<Value *> captured(drop_begin(fork.args(), 3));

  IRBuilder<> builder(module.getContext());
  builder.SetInsertPointPastAllocas(fork.getFunction());
  Type *word = builder.getInt64Ty(), *pointer = builder.getPtrTy(), *none = builder.getVoidTy();
  Value *words = builder.CreateAlloca(ArrayType::get(word, captured.size()));
  Function *entry = Function::Create(FunctionType::get(none, pointer, false),
                                     GlobalValue::InternalLinkage, "omp.entry", module);
  entry->setUWTableKind(UWTableKind::Default);

  IRBuilder<> inEntry(BasicBlock::Create(module.getContext(), "", entry));
  Value *thread = inEntry.CreateAlloca(inEntry.getInt32Ty());
  inEntry.CreateStore(inEntry.getInt32(0), thread);
  SmallVector<Value *> arguments{thread, thread};
  builder.SetInsertPoint(&fork);
  for (auto [index, value] : enumerate(captured)) {
    builder.CreateStore(value, builder.CreateConstGEP1_64(word, words, index));
    arguments.push_back(inEntry.CreateLoad(
        value->getType(), inEntry.CreateConstGEP1_64(word, entry->getArg(0), index)));
  }
  inEntry.CreateCall(region, arguments)->setIsNoInline(); // which keeps its line table
  inEntry.CreateRetVoid();
  builder.CreateCall(module.getOrInsertFunction("softwarp_fork", none, pointer, pointer),
                     {entry, words});
  fork.eraseFromParent();
}

/// A critical section must also exclude its namesakes in code that GCC compiled.
void shareLocks(Module &module) {
  for (GlobalVariable &lock : make_early_inc_range(module.globals())) {
    StringRef name = lock.getName();
    if (name == ".gomp_critical_user_.var") {
      lock.replaceAllUsesWith(Constant::getNullValue(lock.getType()));
      lock.eraseFromParent();
    } else if (name.starts_with(".gomp_critical_user_") && name.consume_back(".var")) {
      lock.setName(name.str());
    }
  }
}

} // namespace

Error adaptOpenMP(Module &module) {
  if (!module.getModuleFlag("openmp"))
    return Error::success();
  if (Function *fork = module.getFunction("__kmpc_fork_call")) {
    for (User *call : make_early_inc_range(fork->users()))
      packArguments(*cast<CallBase>(call));
    fork->eraseFromParent();
  }
  shareLocks(module);

  StringRef bitcode(softwarpOpenMPBegin, softwarpOpenMPEnd - softwarpOpenMPBegin);
  std::unique_ptr<Module> adapter =
      cantFail(parseBitcodeFile({bitcode, "adapter"}, module.getContext()));
  adapter->setTargetTriple(module.getTargetTriple());
  adapter->eraseNamedMetadata(adapter->getModuleFlagsMetadata());
  Linker::linkModules(module, std::move(adapter), Linker::LinkOnlyNeeded,
                      [](Module &linked, const StringSet<> &names) {
                        for (StringRef name : names.keys()) {
                          GlobalValue &added = *linked.getNamedValue(name);
                          added.setLinkage(GlobalValue::InternalLinkage);
                          added.setName("softwarp." + name); // LLVM has views on the old name
                          if (auto *object = dyn_cast<GlobalObject>(&added))
                            object->setComdat(nullptr);
                        }
                      });

  for (const Function &function : module)
    if (isRuntimeCall(function) && !function.use_empty())
      return createStringError("the OpenMP construct that needs " + function.getName() +
                               " is not supported");
  return Error::success();
}

} // namespace softwarp::frontend
