#pragma once

#include "passes/Abi.h"
#include "passes/Sites.h"
#include "passes/StockPasses.h"
#include "support/Dim3.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

#include <bit>
#include <string>

namespace softwarp::passes {

/// Up to this many blocks along x, `blockIdx.x * blockDim.x + threadIdx.x` fits an int.
inline uint32_t narrowGridBlocks(Dim3 block) { return INT32_MAX / std::bit_ceil(block.x); }

enum class Purpose : uint8_t {
  Run,
  Debug,           ///< Under a debugger.
  DebugInLockstep, ///< The same, with the lanes of a warp going from line to line together.
  Replay,          ///< To find the thread behind a fault of the warp engine. It changes nothing.
};

/// What a kernel is specialised for.
struct LaunchShape {
  Dim3 block;
  bool narrowGrid = true;   ///< Whether the grid is within `narrowGridBlocks`, as nearly all are.
  bool reachesHost = false; ///< Whether the program has registered host memory.
  Purpose purpose = Purpose::Run;
  Probes probes = Probes::None;

  auto operator<=>(const LaunchShape &) const = default;
};

/// One kernel on its way to machine code: a module with the kernel and all that it calls.
struct Unit {
  llvm::Module &module;
  llvm::Function *kernel;
  LaunchShape shape;
  StockPasses &stock;
  abi::KernelFacts facts{};
  SiteTable sites{};
  /// What the kernel needs and softwarp lacks, as messages for the user. Any of them ends the job.
  llvm::SmallVector<std::string> errors;

  unsigned threads() const { return shape.block.volume(); }
  unsigned warps() const { return (threads() + abi::warpSize - 1) / abi::warpSize; }

  /// The defined functions, less the device library's.
  llvm::SmallVector<llvm::Function *> userFunctions() const;

  void refuse(const llvm::Instruction &at, const llvm::Twine &why);
};

/// "file:line", or the function's name where the instruction has no line.
std::string sourcePosition(const llvm::Instruction &instruction);

/// The device library is already optimised, and has C++'s semantics rather than the GPU's.
bool isLibrary(const llvm::Function &function);
void markLibrary(llvm::Function &function);
bool isLibraryCall(const llvm::Value &value);
bool isLibraryCall(const llvm::Value &value, llvm::StringRef name);

/// The instructions of one kind, as a list that stays valid while they are replaced.
template <class Kind> llvm::SmallVector<Kind *> collect(llvm::Function &function) {
  llvm::SmallVector<Kind *> found;
  for (llvm::BasicBlock &block : function)
    for (llvm::Instruction &instruction : block)
      if (auto *match = llvm::dyn_cast<Kind>(&instruction))
        found.push_back(match);
  return found;
}

void replaceAndErase(llvm::Instruction &old, llvm::Value *replacement);

} // namespace softwarp::passes
