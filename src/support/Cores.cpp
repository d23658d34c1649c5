#include "support/Cores.h"

#include "support/Messages.h"
#include "support/Rank.h"
#include "support/Settings.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Threading.h"

#include <sched.h>
#include <unistd.h>

namespace softwarp {
namespace {

/// mpirun binds each rank to a core, to a socket or not at all, so a rank's own cores do not show
/// how many others share them. The session's leader still has those that the job was given.
unsigned coresOfJob() {
  cpu_set_t cores;
  return sched_getaffinity(getsid(0), sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 0;
}

unsigned countUsableCores() {
  const unsigned own = llvm::hardware_concurrency().compute_thread_count();
  if (localRanks() == 1)
    return own;
  const unsigned all = std::max(own, coresOfJob());
  const unsigned share = std::min<unsigned>(own, llvm::divideCeil(all, localRanks()));
  reportVerbose(
      llvm::formatv("rank {0} is one of {1} on this machine, and uses {2} of its {3} cores",
                    mpiRank()->number, localRanks(), share, all));
  return share;
}

} // namespace

unsigned usableCores() {
  static const unsigned count = countUsableCores();
  return count;
}

unsigned workerCount() { return settings().workers ? settings().workers : usableCores(); }

} // namespace softwarp
