#include "cli/PendingReport.h"

#include "support/Rank.h"

#include <chrono>
#include <cstdlib>
#include <fcntl.h>
#include <sys/file.h>
#include <thread>
#include <unistd.h>

using namespace std::chrono_literals;

namespace softwarp::cli {

std::unique_ptr<PendingReport> PendingReport::announce() {
  const char *path = localRanks() > 1 ? std::getenv("PMIX_SERVER_TMPDIR") : nullptr;
  const int folder = path ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
  if (folder < 0)
    return nullptr;
  flock(folder, LOCK_SH);
  return std::make_unique<PendingReport>(folder);
}

PendingReport::~PendingReport() {
  flock(folder, LOCK_UN);
  // A program that ends without MPI_Finalize leaves the others stuck too.
  const auto deadline = std::chrono::steady_clock::now() + 10s;
  while (awaitsOthers && flock(folder, LOCK_EX | LOCK_NB) != 0 &&
         std::chrono::steady_clock::now() < deadline)
    std::this_thread::sleep_for(5ms);
  close(folder);
}

} // namespace softwarp::cli
