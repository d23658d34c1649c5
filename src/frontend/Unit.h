// What a pass leaves behind: Clang's IR, and the facts about it that only the AST had.
#pragma once

#include "frontend/emulation/HostSymbol.h"
#include "ir/Symbols.h"
#include "support/Dim3.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueHandle.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace softwarp::frontend {

/// Of the buffer that holds a kernel's parameters.
inline constexpr llvm::Align bufferAlignment = llvm::Align::Constant<16>();

/// A kernel's parameter, and how the host's calling convention passes it.
struct KernelParameter {
  uint32_t offset, size; ///< In the parameter buffer.
  llvm::Align alignment;
  bool byAddress; ///< One IR argument points to it.
  /// Otherwise, where in it each IR argument lies. An empty class has none.
  llvm::SmallVector<uint32_t, 2> pieces;
};

/// A kernel, or on the host its launch stub.
struct Kernel {
  llvm::Function *function;
  std::string identity; ///< The same in both passes, which a mangled name need not be.
  std::vector<KernelParameter> parameters;
  uint32_t maxThreads;
  std::optional<Dim3> cluster; ///< All zero if any shape will do.
};

/// A variable with a CUDA qualifier, or on the host its shadow.
struct Variable {
  llvm::GlobalVariable *global;
  std::string identity;
  ir::Storage storage;
  bool hostMayName;
};

struct Unit {
  std::unique_ptr<llvm::LLVMContext> context;
  std::unique_ptr<llvm::Module> module;
  std::vector<Kernel> kernels;
  std::vector<Kernel> importedKernels; ///< Those that it names and another file defines.
  std::vector<Variable> variables;
  /// The host functions that device code calls, by way of `__host__ __device__` ones.
  std::vector<llvm::Function *> hostFunctions;
  llvm::StringSet<> imports; ///< The symbols that another of the program's files is to define.

  // Under -deviceemu, by the device's names.
  HostSymbols hostSymbols;                                ///< The device pass finds them,
  llvm::StringMap<llvm::WeakTrackingVH> emittedForDevice; ///< and the host pass emits them.
};

} // namespace softwarp::frontend
