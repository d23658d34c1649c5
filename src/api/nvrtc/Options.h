// The options of nvrtcCompileProgram.
#pragma once

#include "frontend/Compile.h"

namespace softwarp::api::nvrtc {

struct Options {
  frontend::Options compiler{.standard = "c++17", .architecture = 75};
  std::string target = "sm_75"; ///< For the PTX's `.target`.
  bool wantsCubin = false;      ///< The architecture is a real one, not a virtual one.
  bool searchesSourceFolder = true;
};

/// The error names every option that is unknown, malformed or not supported.
llvm::Expected<Options> parseOptions(llvm::ArrayRef<const char *> arguments);

} // namespace softwarp::api::nvrtc
