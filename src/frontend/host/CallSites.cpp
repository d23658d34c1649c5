#include "frontend/host/CallSites.h"

#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace softwarp::frontend {
namespace {

void keepCallsOf(Function &callee) {
  callee.addFnAttr(Attribute::NoMerge);
  for (User *user : callee.users())
    if (auto *call = dyn_cast<CallInst>(user); call && !call->isMustTailCall())
      call->setTailCallKind(CallInst::TCK_NoTail);
}

} // namespace

void keepCallSites(Unit &host) {
  // The names of all of CUDA's APIs and libraries start so. Another that does loses nothing.
  for (Function &function : *host.module)
    if (function.isDeclaration() && function.getName().starts_with("cu"))
      keepCallsOf(function);
  for (const Kernel &stub : host.kernels) {
    stub.function->removeFnAttr(Attribute::AlwaysInline);
    stub.function->addFnAttr(Attribute::NoInline);
    keepCallsOf(*stub.function);
  }
}

} // namespace softwarp::frontend
