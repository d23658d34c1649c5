// What a tool sees of the device. A tool is a library, libsoftwarp-NAME.so, that is loaded with the
// core when SOFTWARP_TOOL names it. Without one, each hook costs a test of one pointer.
//
// The Observer hears what happens on the host. For each piece of work in a stream it makes a
// Tracker, which hears of that work alone:
//
//   submitting thread   track(activity)   queued(after)
//   stream's thread                                       started   accessed...   finished
//   a waiting thread                                                                       awaited
//
// These give the order that the program has established, whatever the timing was. Work comes after
// the trackers that `queued` lists, and after all that was awaited before it was queued. Events,
// the legacy stream's rules and graphs all reduce to that.
#pragma once

#include "device/memory/Transfer.h"
#include "device/stream/StreamValues.h"
#include "engine/Launch.h"

#include <csignal>
#include <variant>

namespace softwarp::passes {
enum class Probes : uint32_t;
}

namespace softwarp::device {

class Function;
struct LaunchConfig;

// What a piece of work is. The references last only for the call of `track`.
namespace activity {

/// An event, or other work that only keeps order.
struct Order {};
struct Launch {
  const Function &function;
  const LaunchConfig &config;
  llvm::ArrayRef<std::byte> parameters;
  uint32_t staticSharedBytes;
};
struct Copy : Box {};
struct Fill {
  Place to;
  Extent extent;
};
struct Value : ValueAccess {};
/// It tells what it touches as it runs.
struct LibraryCall {
  llvm::StringRef name;
  bool onlyMoves = false; ///< Like a copy, it computes nothing from what it reads.
};
struct HostFunction {};
/// A pool's or a graph's memory begins its life in a stream's order.
struct Allocate {
  const Allocation &allocation;
};
struct Free {
  const Allocation &allocation;
};

} // namespace activity

using Activity =
    std::variant<activity::Order, activity::Launch, activity::Copy, activity::Fill, activity::Value,
                 activity::LibraryCall, activity::HostFunction, activity::Allocate, activity::Free>;

/// `rows` runs of `width` bytes, each `pitch` after the one before.
struct Access {
  DeviceAddress start;
  uint64_t width, rows = 1, pitch = 0;
  Use use;
  llvm::StringRef argument; ///< Its name in a library's manual, as a literal.
};

class Tracker {
public:
  virtual ~Tracker() = default;

  /// Calls for one stream come in its order. Some work is never queued, as its call fails first.
  virtual void queued(llvm::ArrayRef<Tracker *> /*after*/) {}
  /// Work that is skipped because a kernel has failed starts and finishes too.
  virtual void started() {}
  virtual void finished() {}

  /// What a launch is to be compiled with. It is asked before the launch is queued.
  virtual passes::Probes probes() const { return {}; }
  /// The launch is about to run.
  virtual void launching(engine::Launch &) {}
  virtual void launched(const std::optional<engine::KernelFault> &) {}
  /// Those two follow again, for a grid that the launch or one of its descendants has launched.
  virtual void descending(const activity::Launch &) {}

  /// It is a conditional node, which has queued a body and waited for `last` and all before that.
  virtual void ranWithin(Tracker & /*last*/) {}

  /// A library call touches this memory. What it reads comes before what it writes.
  virtual void accessed(const Access &) {}
  /// Or it cannot, and does nothing.
  virtual void refused(const Access &) {}

  /// The host has waited for this work or seen it done, and so for all before it.
  virtual void awaited() {}

private:
  friend Context;
  friend Stream;
  std::atomic<bool> isAwaited = false;
};

struct CallResult {
  llvm::StringRef name;
  llvm::StringRef failure; ///< The status's name. Empty for success, and for "not ready".
  llvm::StringRef reason;  ///< May be empty.
};

struct Annotation {
  enum class Kind { Mark, Push, Pop, Start, End };

  Kind kind;
  llvm::StringRef domain, text;
  uint64_t range; ///< Pairs an End with its Start.
};

/// Calls come from any thread, many at once. It lasts as long as the process.
class Observer {
public:
  virtual ~Observer() = default;

  /// Never null. If `synchronous`, the calling thread has drained `stream` and does the work
  /// itself, outside the queue: the tracker is queued after nothing, and awaited as soon as it
  /// finishes.
  virtual std::shared_ptr<Tracker> track(const Stream &, const Activity &, bool /*synchronous*/) {
    return std::make_shared<Tracker>();
  }

  /// The calling thread begins to wait for the device, or is done with that.
  virtual void waiting(bool /*begins*/) {}

  /// A call of an API or a library returns.
  virtual void called(const CallResult &) {}
  /// The current call is about to fail because of this address.
  virtual void refusedAccess(const Access &) {}
  virtual void refusedFree(DeviceAddress) {}

  // These three come under the lock on memory, and the first two on the thread that made the call.
  virtual void allocated(const Allocation &) {}
  /// It is freed, but queued work and softwarp itself may still use it.
  virtual void retired(const Allocation &) {}
  /// Nothing uses it any more.
  virtual void released(const Allocation &) {}
  /// From now on other processes may use it, unseen.
  virtual void exported(const Allocation &) {}
  /// Code that no tool sees, such as MPI's, may write anywhere in the range.
  virtual void exposed(AddressRange) {}
  /// Unused bytes to keep after an allocation.
  virtual uint64_t redZone(const Request &) const { return 0; }
  /// How many released allocations keep their addresses from being given out again.
  virtual size_t quarantine() const { return 0; }
  /// All that the context owns is about to be freed.
  virtual void resetting(const Context &) {}

  /// NVTX, on the thread that made the call.
  virtual void annotated(const Annotation &) {}
  /// cudaProfilerStart and cudaProfilerStop.
  virtual void profilingSwitched(bool /*on*/) {}

  /// In the handler of SIGSEGV: host code touched an address that CUDA gave out. True runs the
  /// instruction again, and false lets the program crash.
  virtual bool hostFaulted(const siginfo_t &, ucontext_t &) { return false; }
  /// In the child, which has no other thread.
  virtual void forked() {}
  /// After the program's static destructors. Streams may still be working. A process that crashes
  /// never gets here, so a tool writes its results as it goes (support/ResultFile.h).
  virtual void exiting() {}
};

/// Null unless a tool is loaded.
extern Observer *const observer;

/// Null unless a tool is loaded.
inline std::shared_ptr<Tracker> track(const Stream &stream, const Activity &activity) {
  return observer ? observer->track(stream, activity, /*synchronous=*/false) : nullptr;
}

/// Gives a place in the stream to an activity that is no work for the device, if a tool is loaded.
inline Error announce(Stream &stream, const Activity &activity) {
  return observer ? stream.submit([] {}, {}, track(stream, activity)) : Error::success();
}

} // namespace softwarp::device

/// What a tool's library defines. It runs while the core is still being loaded, so it must not use
/// the device. `observer` is set once it returns.
extern "C" softwarp::device::Observer *softwarpCreateObserver();
