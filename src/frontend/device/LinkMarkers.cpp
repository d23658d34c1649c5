#include "frontend/device/LinkMarkers.h"

using namespace llvm;

namespace softwarp::frontend {

std::string linkMarkers(const Unit &device) {
  std::string assembly;
  raw_string_ostream out(assembly);
  for (const GlobalValue &value : device.module->global_values()) {
    std::string marker = ("\"softwarp.device." + value.getName() + "\"").str();
    // No relocation uses a marker, so one that nothing defines is left for the loader to report.
    if (device.imports.contains(value.getName()))
      out << ".globl " << marker << "\n";
    else if (!value.isDeclaration() && !value.hasLocalLinkage())
      out << ".weak " << marker << "\n.set " << marker << ", 1\n";
  }
  return assembly;
}

} // namespace softwarp::frontend
