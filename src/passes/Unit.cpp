#include "passes/Unit.h"

#include "support/Text.h"

#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;

namespace softwarp::passes {

static constexpr StringLiteral libraryAttribute = "softwarp-library";

bool isLibrary(const Function &function) { return function.hasFnAttribute(libraryAttribute); }

bool isLibraryCall(const Value &value) {
  const auto *call = dyn_cast<CallInst>(&value);
  return call && isLibrary(*call->getCalledFunction());
}

bool isLibraryCall(const Value &value, StringRef name) {
  return isLibraryCall(value) && cast<CallInst>(value).getCalledFunction()->getName() == name;
}

void markLibrary(Function &function) { function.addFnAttr(libraryAttribute); }

SmallVector<Function *> Unit::userFunctions() const {
  SmallVector<Function *> functions;
  for (Function &function : module)
    if (!function.isDeclaration() && !isLibrary(function))
      functions.push_back(&function);
  return functions;
}

std::string sourcePosition(const Instruction &instruction) {
  if (const DILocation *at = instruction.getDebugLoc(); at && at->getLine())
    return (at->getFilename() + ":" + Twine(at->getLine())).str();
  return sourceName(instruction.getFunction()->getName());
}

void Unit::refuse(const Instruction &at, const Twine &why) {
  std::string message = (sourcePosition(at) + ": " + why).str();
  if (!is_contained(errors, message))
    errors.push_back(std::move(message));
}

void replaceAndErase(Instruction &old, Value *replacement) {
  if (!old.use_empty())
    old.replaceAllUsesWith(replacement);
  old.eraseFromParent();
}

} // namespace softwarp::passes
