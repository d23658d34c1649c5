#pragma once

#include "passes/VectorUnit.h"

#include "llvm/ADT/StringRef.h"

#include <memory>

namespace llvm {
class Function;
class TargetMachine;
} // namespace llvm

namespace softwarp::passes {

/// Runs LLVM's own function passes, named as `opt -passes=` names them. `scalarize` stands for the
/// scalarizer with loads and stores included, and `hoist-from-short-loops` for LICM on those alone.
class StockPasses {
public:
  explicit StockPasses(llvm::TargetMachine &target);
  ~StockPasses();

  void run(llvm::Function &function, llvm::StringRef pipeline);

  const VectorUnit &vectorUnit() const { return vectors; }

private:
  struct Managers;
  VectorUnit vectors;
  std::unique_ptr<Managers> managers;
};

} // namespace softwarp::passes
