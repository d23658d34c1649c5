// A whole run, gathered from the logs of its processes.
#pragma once

#include "profile/Log.h"
#include "support/Text.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"

#include <map>
#include <optional>
#include <vector>

namespace softwarp::profile {

struct Position {
  auto key() const { return std::pair(std::string_view(file), line); }
  bool operator<(const Position &other) const { return key() < other.key(); }

  llvm::StringRef file; ///< Empty for code without line tables.
  unsigned line;
};

struct Line {
  Counters counters;
  std::map<log::Access, log::Request> worst;
};

/// All launches of one name.
struct Kernel {
  /// Without the return type and the parameters.
  llvm::StringRef shortName() const;

  llvm::StringRef name;
  uint64_t launches = 0, mostBlocks = 0;
  log::Occupancy occupancy; ///< The lowest of any launch.
  Counters counters;
  std::map<Position, Line> lines;
};

/// Something on the timeline. Its times count from the first of them.
struct Event : log::Slot {
  bool isOnHost() const { return activity >= log::Activity::Range; }

  log::Activity activity;
  llvm::StringRef name;
  unsigned process;
  uint64_t bytes = 0;
};

struct Launch : Event {
  llvm::StringRef fault;
  Dim3 grid, block;
  uint32_t sharedBytes;
  log::Occupancy occupancy;
  Counters counters;
};

struct Card : log::Card {
  llvm::StringRef name;
};

class Profile {
public:
  /// Adds one process's log. It may have been cut short anywhere.
  llvm::Error read(llvm::StringRef log);
  /// Puts everything in order, after the last log.
  void finish();

  /// By the work that they do, the most first.
  std::vector<const Kernel *> busiestKernels() const;

  std::string command;
  int status = 0; ///< The program's, as a shell would give it.
  Card card = {}; ///< Without a name, if nothing was launched.
  std::map<std::string_view, Kernel> kernels;
  std::vector<Launch> launches; ///< In the order of their submission.
  std::vector<Event> events;    ///< All but the launches.
  uint64_t launchesLeftOut = 0;

private:
  friend class LogReader;

  llvm::StringRef keep(llvm::StringRef text);

  llvm::StringSet<> texts; ///< All are valid UTF-8 but the names of files.
  unsigned processes = 0;
};

/// In UTF-8, and from the current folder if the file is within it.
std::string shownPath(llvm::StringRef file);
double percentOf(const log::Occupancy &occupancy);
llvm::StringRef nameOf(log::Limiter limiter);
llvm::StringRef nameOf(log::Activity activity);

} // namespace softwarp::profile
