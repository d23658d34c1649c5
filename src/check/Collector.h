// Where the checks of one process report to. Any thread may call, on a small stack too.
//
// Under `softwarp check`, findings go to a journal that the command reads at the end. Otherwise, as
// under a debugger, they are printed at once.
#pragma once

#include "check/report/Finding.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace softwarp::check {

/// Whether --checks includes the kind. `report` drops the others, so asking only saves work.
bool isChosen(Kind kind);

/// Tells a repeat from a new finding without building it, by the addresses of its sites, say. It
/// may be too fine: the report merges findings that have one identity.
struct FindingKey {
  auto operator<=>(const FindingKey &) const = default;

  Kind kind;
  const void *site, *otherSite = nullptr;
  uint64_t detail = 0;
};

/// Counts a finding. Only for a new key is `describe` called, with no lock held; it need not set
/// the kind or the count. True if the finding was printed just now, and so a debugger should stop.
bool report(const FindingKey &key, llvm::function_ref<Finding()> describe, uint64_t count = 1);

/// For the summary.
void countLaunch();
/// A limit has made the checks miss something. Each text is a clause, and is shown once.
void reportLimit(llvm::StringRef text);

/// A forked child starts afresh.
void forgetFindings();

} // namespace softwarp::check
