// Tells the runtime, through the calls that nvcc's output makes too, which device code a host
// object holds and which of the host's addresses stand for its kernels and variables.
#pragma once

#include "frontend/Unit.h"
#include "frontend/emulation/Bridge.h"

#include "llvm/Support/Error.h"

namespace softwarp::frontend {

/// A kernel or variable of the device pass.
struct DeviceSymbol {
  std::string identity, name;
};

struct DeviceCode {
  std::string container; ///< Empty if the file has no device code.
  std::vector<DeviceSymbol> symbols;
  std::string linkMarkers;
  bool debug = false;           ///< -G
  std::optional<Bridge> bridge; ///< -deviceemu
};

/// Embeds `device` in the host's module, with a constructor that registers it. The host's code then
/// reaches each managed variable through a pointer that the runtime fills in.
llvm::Error addRegistration(Unit &host, const DeviceCode &device);

} // namespace softwarp::frontend
