// The program that `run`, `check`, `profile` or `debug` was given.
#pragma once

#include "cli/Commands.h"
#include "cli/Process.h"

namespace softwarp::cli {

struct Target {
  std::string program; ///< A path, or a name on the PATH. It is good while this process lives.
  Command command;
};

/// Like `consumeOption`, for options that only one command has.
using OwnOptions = llvm::function_ref<llvm::Expected<bool>(Arguments &)>;

/// Reads `[OPTION | CC-FLAG]... FILE.cu|PROGRAM [ARGUMENT]...`, builds a source file unless the
/// cache has it, and sets the environment in which the program finds softwarp's libraries.
/// `sourceFlags` are compiler flags that come before the user's.
llvm::Expected<Target> prepareTarget(llvm::StringRef verb, Arguments arguments,
                                     OwnOptions ownOptions = {}, const Command &sourceFlags = {});

} // namespace softwarp::cli
