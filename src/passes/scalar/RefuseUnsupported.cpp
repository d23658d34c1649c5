// RefuseUnsupported: names what no engine can run. It comes after the optimiser, so that, as with
// nvcc, code that is never reached does not count.
#include "ir/Ops.h"
#include "ir/Symbols.h"
#include "passes/Passes.h"
#include "support/Text.h"

using namespace llvm;

namespace softwarp::passes {

void refuseUnsupported(Unit &unit) {
  for (Function *function : unit.userFunctions())
    for (CallInst *call : collect<CallInst>(*function)) {
      const Function &callee = *call->getCalledFunction();
      if (callee.getIntrinsicID() == Intrinsic::vastart)
        unit.refuse(*call, "device functions cannot read a variable argument list");
      else if (callee.isDeclaration() && !callee.isIntrinsic() && !ir::opOf(callee) &&
               !ir::isNative(callee))
        unit.refuse(*call, "the device function " + sourceName(callee.getName()) +
                               " is not defined; one in another file needs -rdc=true");
    }
}

} // namespace softwarp::passes
