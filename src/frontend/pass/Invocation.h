// From softwarp's options to Clang's.
#pragma once

#include "frontend/Compile.h"
#include "frontend/pass/Diagnostics.h"

#include <memory>
#include <optional>

namespace clang {
class CompilerInvocation;
}

namespace softwarp::frontend {

/// Plain C and C++ have only a host side.
enum class Side { Host, Device };

/// Everything that says what one pass does, in Clang's terms.
struct Invocation {
  std::shared_ptr<clang::CompilerInvocation> clang;
  /// How many of the header search entries, from the first, are the user's.
  size_t userFolders;
};

/// Has no value if the flags are wrong, which `messages` then explains.
std::optional<Invocation> createInvocation(llvm::StringRef source, const Options &options,
                                           Side side, bool colours, Messages &messages);

} // namespace softwarp::frontend
