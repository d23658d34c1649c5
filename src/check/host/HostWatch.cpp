#include "check/host/HostWatch.h"

#include "engine/Launch.h"
#include "engine/debug/Debugger.h"
#include "support/X86.h"

#include "llvm/Support/SaveAndRestore.h"

#include <dlfcn.h>
#include <sys/mman.h>

using namespace llvm;

namespace softwarp::check {
namespace {

/// A page's share, and what each piece of queued work adds to the budget for all pages.
constexpr unsigned stepsPerPage = 1024, stepsPerWork = 64;
/// What a wait for all work, and a fault that only opens an allocation, add to the allowance.
constexpr unsigned openingsPerWait = 64, openingsPerFault = 16;
/// So many reads of one address by one instruction, with no other access between, are polling.
constexpr unsigned readsOfPolling = 16;

struct Stepping {
  HostWatch *watch;
  std::array<DeviceAddress, 32> pages; ///< Open for this instruction. A gather may need many.
  unsigned pageCount;
  std::pair<uintptr_t, DeviceAddress> lastAccess;
  unsigned repeats;
};

thread_local Stepping stepping;
struct sigaction programsTrapAction;

bool protect(AddressRange pages, int protection) {
  return mprotect(device::toPointer(pages.start), pages.size, protection) == 0;
}

} // namespace

bool HostWatch::canWatch() {
  static const bool can = [] {
    const char *obstacle =
        cantFail(engine::AddressSpace::get()).distance() == 0 || engine::tracerId()
            ? "under a debugger or -deviceemu"
        : !dlsym(RTLD_DEFAULT, "softwarpBufferHook") ? "in a process that has lost LD_PRELOAD"
                                                     : nullptr;
    if (obstacle)
      reportLimit(std::string("races with host code are not looked for ") + obstacle);
    return !obstacle;
  }();
  return can;
}

bool HostWatch::open(AddressRange pages) { return protect(pages, PROT_READ | PROT_WRITE); }

HostWatch::Watched *HostWatch::find(DeviceAddress address) {
  const auto after = watched.upper_bound(address);
  Watched *candidate = after == watched.begin() ? nullptr : &std::prev(after)->second;
  return candidate && candidate->pages.contains(address) ? candidate : nullptr;
}

void HostWatch::add(AddressRange pages, bool kernelsReach) {
  if (!canWatch())
    return;
  const std::lock_guard lock(mutex);
  open(pages); // they may have been a freed allocation's
  setState(watched[pages.start] = {pages, kernelsReach}, State::Open);
  unreached += !kernelsReach;
}

void HostWatch::remove(DeviceAddress start) {
  const std::lock_guard lock(mutex);
  if (const auto entry = watched.extract(start)) {
    protect(entry.mapped().pages, PROT_NONE);
    setState(entry.mapped(), State::Closed);
    unreached -= !entry.mapped().kernelsReach;
  }
}

void HostWatch::noteReached(DeviceAddress address) {
  if (Watched *entry = unreached ? find(address) : nullptr; entry && !entry->kernelsReach) {
    entry->kernelsReach = true;
    --unreached;
    setState(*entry, entry->state);
  }
}

void HostWatch::noteReached(ArrayRef<DeviceAddress> addresses) {
  const std::lock_guard lock(mutex);
  for (const DeviceAddress address : addresses)
    noteReached(address);
}

void HostWatch::noteReached(const Footprint &footprint) {
  const std::lock_guard lock(mutex);
  for (const Touch &touch : footprint)
    noteReached(touch.range.start);
}

void HostWatch::setState(Watched &entry, State state) {
  const auto list = [&](std::set<DeviceAddress> &starts, bool belongs) {
    if (belongs)
      starts.insert(entry.pages.start);
    else
      starts.erase(entry.pages.start);
  };
  entry.state = state;
  list(partlyOpen, state == State::PartlyOpen);
  list(exposed, entry.kernelsReach && state != State::Closed);
}

/// Neighbours change in one system call.
void HostWatch::change(ArrayRef<DeviceAddress> starts, State state) {
  AddressRange run = {};
  const auto flush = [&] {
    if (run.size)
      protect(run, state == State::Open ? PROT_READ | PROT_WRITE : PROT_NONE);
  };
  for (const DeviceAddress start : starts) {
    Watched &entry = watched.at(start);
    if (entry.state == state)
      continue;
    setState(entry, state);
    if (start != run.end()) {
      flush();
      run = {start, 0};
    }
    run.size += entry.pages.size;
  }
  flush();
}

void HostWatch::close(const Footprint &known, bool isOpaque) {
  const std::lock_guard lock(mutex);
  if (watched.empty())
    return;
  // The program may have replaced the handlers since.
  engine::installFaultHandlers();
  struct sigaction ours = {}, before;
  ours.sa_sigaction = onTrap;
  ours.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
  if (sigaction(SIGTRAP, &ours, &before) == 0 && before.sa_sigaction != onTrap)
    programsTrapAction = before;

  stepsLeft += stepsPerWork;
  if (isOpaque)
    return change(to_vector(exposed), State::Closed);
  for (const Touch &touch : known)
    if (Watched *entry = find(touch.range.start); entry && entry->state != State::Closed) {
      const auto first = DeviceAddress(alignDown(uint64_t(touch.range.start), page));
      protect({first, alignTo(touch.range.end() - first, page)}, PROT_NONE);
      setState(*entry, State::PartlyOpen);
    }
}

void HostWatch::openAll() { change(to_vector(make_first_range(watched)), State::Open); }

void HostWatch::release() {
  const std::lock_guard lock(mutex);
  openingsLeft += openingsPerWait;
  if (openingsLeft >= watched.size()) {
    openingsLeft -= watched.size();
    openAll();
  } else {
    change(to_vector(partlyOpen), State::Open);
  }
  stepsByPage.clear();
}

bool HostWatch::takeStep(DeviceAddress pageStart) {
  if (stepsLeft == 0 || ++stepsByPage[uint64_t(pageStart)] > stepsPerPage) {
    reportLimit("host code made many accesses to pinned or managed memory while work was under "
                "way, and only the first on each page were checked");
    return false;
  }
  --stepsLeft;
  return true;
}

bool HostWatch::handleFault(DeviceAddress address, bool writes, ucontext_t &machine) {
  const std::lock_guard lock(mutex);
  Watched *entry = find(address);
  if (!entry)
    return false;
  const AddressRange ownPage{DeviceAddress(alignDown(uint64_t(address), page)), page};
  const bool isAtStake = races.isAtStake(ownPage, entry->kernelsReach);
  // The system limits the number of separate protections.
  if ((!isAtStake && !races.isAtStake(entry->pages, entry->kernelsReach)) || !open(ownPage)) {
    openingsLeft += openingsPerFault;
    if (open(entry->pages)) {
      setState(*entry, State::Open);
      return true;
    }
    openAll();
    return open(entry->pages);
  }
  setState(*entry, State::PartlyOpen);
  if (!isAtStake)
    return true;

  cpu::Interrupted code(machine);
  const std::pair access(code.instruction(), address);
  stepping.repeats =
      std::exchange(stepping.lastAccess, access) == access ? stepping.repeats + 1 : 0;
  const bool polls = !writes && stepping.repeats >= readsOfPolling;
  races.hostTouched({{address, 1}, writes, polls ? Strength::Signal : Strength::Plain},
                    CallSite::interruptedAt(access.first));

  // An atomic's page stays open: it may hold a mutex, on which the system must be able to wait.
  if (!polls && !code.isAtomic() && !sigismember(&machine.uc_sigmask, SIGTRAP) &&
      stepping.pageCount < stepping.pages.size() && takeStep(ownPage.start)) {
    stepping.watch = this;
    stepping.pages[stepping.pageCount++] = ownPage.start;
    code.startStepping();
  }
  return true;
}

void HostWatch::onTrap(int number, siginfo_t *info, void *machine) {
  if (info->si_code != TRAP_TRACE || !stepping.watch) {
    sigaction(number, &programsTrapAction, nullptr); // the next `close` takes it back
    raise(number);
    return;
  }
  cpu::Interrupted(*static_cast<ucontext_t *>(machine)).stopStepping();
  const SaveAndRestore keep(errno);
  const std::lock_guard lock(stepping.watch->mutex);
  for (const DeviceAddress start :
       ArrayRef(stepping.pages.data(), std::exchange(stepping.pageCount, 0)))
    if (const Watched *entry = stepping.watch->find(start); entry && entry->state != State::Open)
      protect({start, page}, PROT_NONE);
}

} // namespace softwarp::check
