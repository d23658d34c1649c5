// mpirun ends a job as soon as one rank fails, as one with findings does, and may drop what the
// others have yet to say. So the ranks on a machine wait for each other's reports.
#pragma once

#include <memory>

namespace softwarp::cli {

/// While it lives, the other ranks know that this one's report is still to come.
class PendingReport {
public:
  /// Null outside an MPI job.
  static std::unique_ptr<PendingReport> announce();

  explicit PendingReport(int folder) : folder(folder) {}
  PendingReport(const PendingReport &) = delete;
  PendingReport &operator=(const PendingReport &) = delete;
  ~PendingReport();

  /// Not after the program has failed, as the others may be stuck until this process ends.
  bool awaitsOthers = false;

private:
  const int folder; ///< The job's own, on which each pending report holds a shared lock.
};

} // namespace softwarp::cli
