// The commands of `softwarp`. Each takes the arguments after its name.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace softwarp::cli {

using Arguments = llvm::ArrayRef<std::string>;

/// If `arguments` start with one of softwarp's own options, consumes it and returns true. A setting
/// is checked and put in the environment, for child processes too. --help and --version end the
/// command, with a `Failure` of status 0.
llvm::Expected<bool> consumeOption(Arguments &arguments);
llvm::Error consumeOptions(Arguments &arguments);

llvm::Error run(Arguments arguments);
llvm::Error checkProgram(Arguments arguments);
/// The checker, under the names of NVIDIA's.
llvm::Error sanitize(Arguments arguments);
llvm::Error profileProgram(Arguments arguments);
llvm::Error debug(Arguments arguments);
/// gdb with the extension, and with gdb's own arguments.
llvm::Error runGdb(Arguments arguments);
llvm::Error listDevices(Arguments arguments);
llvm::Error printEnvironment(Arguments arguments);

} // namespace softwarp::cli
