#include "support/Rank.h"

#include "llvm/ADT/StringRef.h"

#include <cstdlib>

namespace softwarp {
namespace {

struct Launcher {
  const char *number, *inJob, *onThisMachine;
};

constexpr Launcher launchers[] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_SIZE"},
    {"PMI_RANK", "PMI_SIZE", "MPI_LOCALNRANKS"},
};

std::optional<unsigned> numberIn(const char *variable) {
  unsigned value = 0;
  const bool malformed = llvm::StringRef(std::getenv(variable)).getAsInteger(10, value);
  return malformed ? std::nullopt : std::optional(value);
}

unsigned countIn(const char *variable) { return std::max(numberIn(variable).value_or(1), 1U); }

std::optional<Rank> readRank() {
  for (const Launcher &launcher : launchers)
    if (const std::optional<unsigned> number = numberIn(launcher.number))
      return Rank{*number, countIn(launcher.inJob), countIn(launcher.onThisMachine)};
  return std::nullopt;
}

} // namespace

const std::optional<Rank> &mpiRank() {
  static const std::optional<Rank> rank = readRank();
  return rank;
}

unsigned localRanks() { return mpiRank() ? mpiRank()->onThisMachine : 1; }

} // namespace softwarp
