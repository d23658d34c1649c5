#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/Twine.h"

#include <string>
#include <system_error>

namespace softwarp {

/// Unlike a bare raw_fd_ostream, this does not end the process when a write fails. "-" is standard
/// output.
std::error_code writeFile(llvm::StringRef path,
                          llvm::function_ref<void(llvm::raw_ostream &)> write);

/// A file of /proc or /sys, without the blanks around it. Empty if it cannot be read.
std::string readSystemFile(const llvm::Twine &path);

/// The path from the current folder, if the file is under it.
llvm::StringRef fromCurrentFolder(llvm::StringRef path);

/// The path by which the shared library that holds `address` was loaded.
llvm::StringRef libraryAt(const void *address);

} // namespace softwarp
