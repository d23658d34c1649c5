// The program's source files, as they are on the disk now, for reports to quote.
#pragma once

#include "llvm/ADT/StringMap.h"

#include <optional>
#include <string>
#include <vector>

namespace softwarp {

class SourceFiles {
public:
  /// Without its end. Lines count from 1. None if the file cannot be read or is not that long.
  std::optional<llvm::StringRef> line(llvm::StringRef file, unsigned number);

private:
  llvm::StringMap<std::vector<std::string>> files;
};

} // namespace softwarp
