// The functions that compiled code calls in the host.
#pragma once

#include "llvm/ADT/StringMap.h"

namespace softwarp::engine {

/// Their addresses, by symbol.
llvm::StringMap<uint64_t> hostSymbols();

} // namespace softwarp::engine
