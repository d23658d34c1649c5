#include "device/code/LinkCheck.h"

#include "devicelib/DeviceLibrary.h"
#include "ir/Container.h"
#include "ir/Ops.h"
#include "ir/Symbols.h"
#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"

#include <set>

using namespace llvm;

namespace softwarp::device {
namespace {

bool isProvidedByEngine(const GlobalValue &global) {
  if (const auto *variable = dyn_cast<GlobalVariable>(&global))
    return ir::storageOf(*variable) == ir::Storage::Shared;
  return global.getName().starts_with("llvm.") || ir::opOf(global) || ir::isNative(global);
}

class SymbolTable {
public:
  Error add(StringRef bitcode, bool mayBeOverridden = false) {
    TRY_LET(module, getLazyBitcodeModule({bitcode, ""}, context));
    for (const GlobalValue &global : module->global_values()) {
      const std::string name = global.getName().str();
      if (global.hasLocalLinkage() || isProvidedByEngine(global))
        continue;
      if (global.isDeclaration()) {
        if (!mayBeOverridden && !global.hasExternalWeakLinkage())
          wanted.insert(name);
        continue;
      }
      defined.insert(name);
      if (!mayBeOverridden && !global.isWeakForLinker() && !strong.insert(name).second)
        faults.push_back("multiple definitions of '" + sourceName(name) + "'");
    }
    return Error::success();
  }

  std::vector<std::string> takeFaults() {
    for (const std::string &name : wanted)
      if (!defined.contains(name))
        faults.push_back("undefined reference to '" + sourceName(name) + "'");
    return std::move(faults);
  }

private:
  LLVMContext context;
  std::set<std::string> wanted, defined, strong;
  std::vector<std::string> faults;
};

} // namespace

Error checkLink(ArrayRef<std::string> containers) {
  SymbolTable symbols;
  for (const std::string &bytes : containers) {
    Expected<ir::Container> container = ir::unpack(bytes);
    if (Error error = container ? symbols.add(container->bitcode) : container.takeError())
      return failLoudly(cudaErrorInvalidKernelImage, toString(std::move(error)));
  }
  TRY(symbols.add(devicelib::bitcode(), /*mayBeOverridden=*/true));
  const std::vector<std::string> faults = symbols.takeFaults();
  return faults.empty() ? Error::success() : failLoudly(cudaErrorInvalidSource, join(faults, "\n"));
}

} // namespace softwarp::device
