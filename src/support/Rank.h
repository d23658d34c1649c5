// This process's place in an MPI job, as its launcher tells it through the environment.
#pragma once

#include <optional>

namespace softwarp {

struct Rank {
  unsigned number;
  unsigned inJob, onThisMachine; ///< How many ranks there are.
};

/// Empty unless Open MPI's or MPICH's mpirun started this process or an ancestor.
const std::optional<Rank> &mpiRank();

/// How many ranks of the job run on this machine, or 1.
unsigned localRanks();

} // namespace softwarp
