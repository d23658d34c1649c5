// All that the processes of one run have found.
#pragma once

#include "check/report/Finding.h"

#include "llvm/ADT/StringMap.h"

namespace softwarp::check {

struct Report {
  /// Merges it into an earlier finding of the same identity, if there is one.
  void add(Finding finding);
  void addLimit(llvm::StringRef text);
  size_t count(Severity severity) const;

  std::vector<Finding> findings; ///< In the order in which they were first seen.
  std::vector<std::string> limits;
  uint64_t launches = 0, processes = 0, suppressed = 0;

private:
  llvm::StringMap<size_t> byIdentity;
};

} // namespace softwarp::check
