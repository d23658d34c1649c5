#pragma once

#include "llvm/IR/Value.h"

#include <map>

namespace softwarp::passes {

/// An address as a sum of multiples of values, as if nothing wrapped. So it is only for hints.
struct Terms {
  explicit Terms(llvm::Value *address) { add(address, 1, 0); }

  std::map<llvm::Value *, uint64_t> factors;
  uint64_t offset = 0;

private:
  void add(llvm::Value *value, uint64_t factor, unsigned depth);
};

} // namespace softwarp::passes
