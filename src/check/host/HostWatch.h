// Sees host code touch pinned and managed memory, in a program that was not built for it.
//
// While the host has not waited for work that may use such memory, the host's view of it is
// protected; the device has a view of its own. An access then faults. The handler passes it on,
// opens the page, lets the one instruction run with the CPU's trap flag set, and closes the page
// again.
//
// That takes microseconds, so pages that no work can conflict with are left open, and so are those
// that have used up their share of steps. All are closed again when more work is queued.
//
// To open and close every allocation for each launch would cost their product. So that is paid for
// from an allowance, which launches and faults add to. While it is short, what kernels can reach
// stays closed after the wait, until the host touches it.
#pragma once

#include "check/Allocations.h"
#include "check/host/StreamRaces.h"

#include "llvm/ADT/DenseMap.h"

#include <csignal>
#include <set>

namespace softwarp::check {

class HostWatch {
public:
  static constexpr uint64_t page = engine::pageBytes;

  explicit HostWatch(StreamRaces &races) : races(races) {}

  /// `pages` are the allocation's alone. Kernels are taken to use it only if `kernelsReach`, or
  /// once one was given its address or has touched it: protecting large staging buffers is slow.
  void add(AddressRange pages, bool kernelsReach);
  /// The pages stay protected, so that a use after the free faults.
  void remove(DeviceAddress start);
  void noteReached(llvm::ArrayRef<DeviceAddress> addresses);
  void noteReached(const Footprint &footprint);

  /// Protects what the work that was just queued may touch.
  void close(const Footprint &known, bool isOpaque);
  /// The host has waited for all work.
  void release();

  /// False unless the address is in a watched allocation.
  bool handleFault(DeviceAddress address, bool writes, ucontext_t &machine);
  /// Lets the program go on after a mistake.
  static bool open(AddressRange pages);

private:
  enum class State { Open, Closed, PartlyOpen };
  struct Watched {
    AddressRange pages;
    bool kernelsReach;
    State state = State::Open;
  };

  static void onTrap(int number, siginfo_t *info, void *machine);
  static bool canWatch();
  Watched *find(DeviceAddress address);
  void noteReached(DeviceAddress address);
  void setState(Watched &entry, State state);
  void change(llvm::ArrayRef<DeviceAddress> starts, State state);
  void openAll();
  bool takeStep(DeviceAddress pageStart);

  StreamRaces &races;
  std::mutex mutex;
  std::map<DeviceAddress, Watched> watched;
  std::set<DeviceAddress> partlyOpen;
  std::set<DeviceAddress> exposed; ///< Kernels reach them, and they are not closed.
  size_t unreached = 0;
  uint64_t openingsLeft = 1 << 18;
  llvm::DenseMap<uint64_t, unsigned> stepsByPage; ///< Since all pages were last open.
  uint64_t stepsLeft = 1 << 16;
};

} // namespace softwarp::check
