// Every CUDA file starts with <softwarp/prelude.h>, which takes longer to parse than most programs.
// So it is precompiled and kept in the disk cache.
#pragma once

#include "frontend/pass/Invocation.h"

#include "llvm/Support/MemoryBuffer.h"

namespace softwarp::frontend {

struct Prelude {
  std::unique_ptr<llvm::MemoryBuffer> storage;
  std::vector<llvm::MemoryBufferRef> memoryFiles; ///< For the pass; they point into `storage`.
  std::vector<FileRead> filesRead;
};

/// Makes `invocation` start with the prelude's text.
void includePrelude(Invocation &invocation);

/// Makes `invocation` start with the precompiled prelude, from the cache or built now. Has no value
/// if the prelude does not compile, which `messages` then explains. `headers` is softwarp's folder.
std::optional<Prelude> precompilePrelude(Invocation &invocation, llvm::StringRef headers,
                                         Messages &messages);

} // namespace softwarp::frontend
