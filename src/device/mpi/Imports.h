// Changing where a loaded binary's calls to other libraries go.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <link.h>
#include <vector>

namespace softwarp::device::mpi {

struct Binary {
  std::string path; ///< Empty for the program itself.
  uintptr_t base;
  llvm::ArrayRef<ElfW(Phdr)> segments;
};

/// It grows whenever the process loads a library.
uint64_t loadCount();
std::vector<Binary> loadedBinaries();

/// Binds each symbol that `binary` imports to what `replacement` gives for it, unless that is null.
void redirectImports(const Binary &binary, llvm::function_ref<void *(llvm::StringRef)> replacement);

} // namespace softwarp::device::mpi
