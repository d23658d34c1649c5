// Computes, beside each value, which of its bytes are undefined: see `shadow` in CheckSites.h.
//
// Copying is no mistake, and compilers copy by shifting and masking: the host's calling convention
// packs a struct, padding and all, into one integer. So those operations move a shadow's bytes as
// they move the value's. Any other spoils the whole result, and names its own line as the origin
// unless an operand has one already.
#pragma once

#include "passes/observe/Checks.h"

#include "llvm/ADT/DenseSet.h"

#include <map>

namespace softwarp::passes {

class Shadows {
public:
  explicit Shadows(SiteMaker &sites, llvm::IRBuilder<> &builder) : sites(sites), builder(builder) {}

  /// An i32, which is a constant zero for a value that is always defined.
  llvm::Value *operator[](llvm::Value *value);
  void set(llvm::Value *value, llvm::Value *shadow) { shadows[value] = shadow; }

  /// Emits the shadow of an instruction that touches no memory, where the builder stands, which is
  /// after it. Operands come before their users, but for those of phis.
  void compute(llvm::Instruction &instruction);
  void finishPhis();

  /// The shadow of what `at` picks by `condition`, which adds to what it has `otherwise`.
  llvm::Value *chosenBy(llvm::Instruction &at, llvm::Value *condition, llvm::Value *otherwise) {
    return merge(otherwise, spoil(at, (*this)[condition]));
  }
  void add(llvm::Value *value, llvm::Value *shadow) { set(value, merge((*this)[value], shadow)); }

private:
  llvm::Value *moved(llvm::Instruction &instruction);
  llvm::Value *movedBits(llvm::BinaryOperator &operation);
  llvm::Value *shuffled(llvm::CallInst &shuffle);
  llvm::Value *computed(llvm::Instruction &instruction);
  llvm::Value *spoil(llvm::Instruction &at, llvm::ArrayRef<llvm::Value *> inputs);
  llvm::Value *take(llvm::Value *shadow, uint32_t bytes, int distance = 0);
  llvm::Value *merge(llvm::Value *a, llvm::Value *b);
  llvm::Value *unless(llvm::Value *condition, llvm::Value *shadow);

  SiteMaker &sites;
  llvm::IRBuilder<> &builder;
  llvm::DenseMap<const llvm::Value *, llvm::Value *> shadows;
  llvm::DenseSet<const llvm::Value *> spoiled; ///< Shadows that are zero, or whole with an origin.
  llvm::SmallVector<std::pair<llvm::PHINode *, llvm::PHINode *>> phis; ///< With their shadows.
  std::map<std::tuple<const void *, const void *, unsigned>, uint32_t> siteOfLine;
};

} // namespace softwarp::passes
