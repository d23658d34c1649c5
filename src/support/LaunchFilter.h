// Which launches a tool follows in full: see --kernel and --launches.
#pragma once

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

#include <mutex>

namespace softwarp {

/// Any thread may use it.
class LaunchFilter {
public:
  static llvm::Error checkPattern(llvm::StringRef pattern);

  /// Counts one more launch of a kernel.
  bool admits(llvm::StringRef symbol);

private:
  std::mutex mutex;
  llvm::StringMap<uint64_t> launchesLeft;
};

} // namespace softwarp
