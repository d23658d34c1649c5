// What the work of one timeline has touched.
#pragma once

#include "check/CallSite.h"
#include "check/Footprint.h"
#include "check/host/Clock.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <map>
#include <memory>

namespace softwarp::check {

/// A kernel, a copy or the like, or an access by host code.
struct Work {
  enum class Kind {
    Order,
    Kernel,
    Copy,
    Fill,
    Value,
    LibraryCall,
    HostFunction,
    Allocate,
    Free,
    HostCode
  };

  /// Whether it has a footprint at all, and whether that is unknown until it has run.
  bool touchesMemory() const { return kind != Kind::Order && kind != Kind::HostFunction; }
  bool isOpaque() const { return kind == Kind::Kernel || kind == Kind::LibraryCall; }

  Kind kind;
  std::string name;               ///< Of a kernel, a library call or a change of lifetime.
  const CallSite *site = nullptr; ///< Null for work that touches no memory.
  bool inDefaultStream = false;
  Moment moment = {};
  Clock clock;                ///< Its own moment and all that comes before it, once it has started.
  uint64_t memoryVersion = 0; ///< Allocations::version() at its end.
};

using WorkRef = std::shared_ptr<Work>;

/// It keeps, for each byte and each way of touching it, only the latest work. That is enough:
/// whatever finishes later and is not ordered after an earlier access is not after the latest.
///
/// Most programs have one stream and never ask, so footprints are indexed on demand.
class History {
public:
  using Visitor = llvm::function_ref<void(const WorkRef &, const Touch &)>;

  void add(WorkRef work, Footprint footprint);
  /// Visits the touches that overlap `touch`, unless both only read, cut to the overlap.
  void forEachConflict(const Touch &touch, Visitor visit);

  uint64_t latestTick() const { return latest; }

private:
  struct Entry {
    engine::DeviceAddress end;
    WorkRef work;
    const Stack *site;
  };
  using Index = std::map<engine::DeviceAddress, Entry>;

  static void splitAt(Index &index, engine::DeviceAddress address);
  void indexRecent();

  std::vector<std::pair<WorkRef, Footprint>> recent;
  size_t recentTouches = 0;
  std::map<std::pair<bool, Strength>, Index> indices; ///< By whether it writes, and how.
  uint64_t latest = 0;
};

} // namespace softwarp::check
