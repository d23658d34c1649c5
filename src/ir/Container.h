// The stored form of a kernel IR module: its bitcode, and a manifest with all that loading and
// launching need, so that a warm start never parses the bitcode.
#pragma once

#include "support/Dim3.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstdint>
#include <string>
#include <vector>

namespace llvm {
class Module;
}

namespace softwarp::ir {

enum class Storage;

struct Parameter {
  uint32_t offset, size;
};

/// The most that a kernel's parameters may take.
inline constexpr uint32_t maxParameterBytes = 32764;

struct KernelInfo {
  std::string name;   ///< As programs look it up.
  std::string symbol; ///< Its function in the bitcode; `pack` fills this in.
  std::vector<Parameter> parameters;
  uint32_t parameterBytes = 0;
  uint32_t maxThreads = 0;   ///< From the launch bounds, or 0.
  Dim3 cluster = {0, 0, 0};  ///< The shape that its clusters must have, if the source gives one.
  bool needsCluster = false; ///< Whether a launch without clusters is an error.
  uint32_t architecture = 0; ///< The NN of the sm_NN that its source was compiled for, or 0.
  Dim3 block = {0, 0, 0};    ///< The shape that its blocks must have, if the source gives one.
};

/// Eight bytes of an initial value that hold the address of a variable, plus `addend`.
struct Relocation {
  uint64_t offset;
  std::string symbol;
  int64_t addend;
};

/// A variable that the module defines outside shared memory: literals and vtables too.
struct VariableInfo {
  std::string name, symbol;
  Storage storage;
  uint64_t size, alignment;
  bool weak;               ///< Several modules may define it, and share the first definition.
  llvm::StringRef initial; ///< Its leading bytes, within the container; the rest are zero.
  std::vector<Relocation> relocations;
};

/// A parsed container. It points into the bytes that it was read from.
struct Container {
  std::string id;   ///< A hash of the contents.
  bool relocatable; ///< Built for separate compilation: it shares symbols with others like it.
  std::vector<KernelInfo> kernels;
  std::vector<VariableInfo> variables;
  llvm::StringRef bitcode;
  unsigned oldestArchitecture = 0; ///< The NN of the oldest sm_NN that it was built for; 0 is any.
};

/// Verifies `module` and serialises it. Symbols with local linkage get a suffix that is unique to
/// the module, so every symbol names one thing in a whole program. A kernel's function is found by
/// its `symbol` if that is set, and otherwise by its `name`.
llvm::Expected<std::string> pack(llvm::Module &module, llvm::ArrayRef<KernelInfo> kernels,
                                 bool relocatable, unsigned oldestArchitecture = 0);

std::string bitcodeOf(const llvm::Module &module);

/// The stored form of `container`, whose `id` is ignored.
std::string serialize(Container container);

/// The size of the container that starts at `start`, for the APIs that pass none.
llvm::Expected<size_t> containerSize(const void *start);

/// Reads the container that `bytes` start with, which need no alignment.
llvm::Expected<Container> unpack(llvm::StringRef bytes);

} // namespace softwarp::ir
