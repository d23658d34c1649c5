// From an LLVM module to a container's manifest. Container.cpp holds the stored format.
#include "ir/Container.h"
#include "ir/InitialValue.h"
#include "ir/Symbols.h"
#include "ir/Verifier.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace softwarp::ir {
namespace {

/// A function has one token, whichever of its names a pointer was taken through.
void bypassAliases(Module &module) {
  for (GlobalAlias &alias : module.aliases())
    alias.replaceAllUsesWith(alias.getAliasee());
}

/// Returns the suffix. It depends on all of the module, which includes its source's name: one file
/// may be compiled twice into a program, with different macros.
std::string makeLocalsUnique(Module &module) {
  std::string suffix = "." + utohexstr(xxh3_64bits(bitcodeOf(module)), /*LowerCase=*/true);
  for (GlobalValue &global : module.global_values())
    if (!global.hasName())
      global.setName("unnamed");
  for (GlobalValue &global : module.global_values())
    if (global.hasLocalLinkage())
      global.setName(global.getName() + suffix);
  return suffix;
}

bool isAllocatedAtLoad(const GlobalVariable &variable) {
  return !variable.isDeclarationForLinker() && !variable.getName().starts_with("llvm.") &&
         storageOf(variable) != Storage::Shared;
}

Expected<VariableInfo> describe(const GlobalVariable &variable, StringRef suffix,
                                StringSaver &saver) {
  StringRef name = variable.getName();
  name.consume_back(suffix);
  Expected<InitialValue> value = evaluateInitializer(variable);
  if (!value)
    return createStringError("the initial value of '" + demangle(name) + "' " +
                             toString(value.takeError()) + ", which is not supported");
  const DataLayout &layout = variable.getDataLayout();
  return VariableInfo{.name = name.str(),
                      .symbol = variable.getName().str(),
                      .storage = storageOf(variable),
                      .size = layout.getTypeAllocSize(variable.getValueType()),
                      .alignment = layout.getPreferredAlign(&variable).value(),
                      .weak = variable.isWeakForLinker(),
                      .initial = saver.save(value->bytes),
                      .relocations = std::move(value->relocations)};
}

} // namespace

std::string bitcodeOf(const Module &module) {
  std::string bitcode;
  raw_string_ostream stream(bitcode);
  WriteBitcodeToFile(module, stream);
  return bitcode;
}

Expected<std::string> pack(Module &module, ArrayRef<KernelInfo> kernels, bool relocatable,
                           unsigned oldestArchitecture) {
  if (Error error = verify(module))
    return error;
  std::vector<const Function *> functions;
  for (const KernelInfo &kernel : kernels) {
    functions.push_back(module.getFunction(kernel.symbol.empty() ? kernel.name : kernel.symbol));
    if (!functions.back() || !isKernel(*functions.back()))
      return createStringError("the module has no kernel '" + kernel.name + "'");
  }
  bypassAliases(module);
  std::string suffix = makeLocalsUnique(module);

  Container container{.relocatable = relocatable,
                      .kernels = kernels.vec(),
                      .oldestArchitecture = oldestArchitecture};
  for (auto [kernel, function] : zip_equal(container.kernels, functions))
    kernel.symbol = function->getName();
  BumpPtrAllocator allocator;
  StringSaver saver(allocator);
  for (const GlobalVariable &variable : make_filter_range(module.globals(), isAllocatedAtLoad)) {
    Expected<VariableInfo> info = describe(variable, suffix, saver);
    if (!info)
      return info.takeError();
    container.variables.push_back(std::move(*info));
  }
  std::string bitcode = bitcodeOf(module);
  container.bitcode = bitcode;
  return serialize(container);
}

} // namespace softwarp::ir
