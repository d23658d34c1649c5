// The checker's observer: it hears of allocations, calls and faults, and passes each on.
#include "check/Liveness.h"
#include "check/host/HostSide.h"
#include "check/host/Misuse.h"
#include "check/host/Preload.h"
#include "check/kernel/Heap.h"
#include "check/kernel/Origins.h"
#include "device/Context.h"
#include "device/Device.h"
#include "support/X86.h"

#include "llvm/Support/SaveAndRestore.h"

#include <cuda_runtime_api.h>
#include <dlfcn.h>

using namespace llvm;

namespace softwarp::check {
namespace {

using device::MemoryKind;
using device::Origin;

constexpr uint64_t page = HostWatch::page, longestRedZone = 1 << 30;
constexpr std::chrono::seconds patienceAtExit(10), patienceAtCrash(2);

std::atomic<const engine::AddressSpace *> space; ///< From the first allocation on.
/// A child of a process that had used the device cannot use it, and our locks may be held.
bool isOrphan;

bool isCudas(const void *pointer) {
  const engine::AddressSpace *known = space;
  return known && known->front().contains(device::toAddress(pointer)) && !isOrphan;
}

/// Pools and mappings have no pages of their own, and registered memory has no second view.
bool isWatched(const AllocationRecord &record) {
  return (record.kind == MemoryKind::Managed || record.kind == MemoryKind::Pinned) &&
         (record.origin == Origin::Program || record.origin == Origin::Variable) &&
         isChosen(Kind::StreamRace);
}

/// A program that read its results too early often aborts, before the kernel has shown why.
void onAbort(int number) {
  if (!isOrphan)
    awaitAllWork(patienceAtCrash);
  signal(number, SIG_DFL);
  raise(number);
}

class Checker final : public device::Observer {
public:
  Checker() {
    if (auto *hook =
            static_cast<decltype(&softwarpBufferHook)>(dlsym(RTLD_DEFAULT, "softwarpBufferHook")))
      *hook = [](void *buffer, size_t bytes, bool writes) {
        return isCudas(buffer)
                   ? static_cast<Checker *>(device::observer)->reach(buffer, bytes, writes)
                   : buffer;
      };
    if (auto *hook =
            static_cast<decltype(&softwarpFreeHook)>(dlsym(RTLD_DEFAULT, "softwarpFreeHook")))
      *hook = [](void *pointer) {
        if (isCudas(pointer))
          reportBadFree("free or delete", device::toAddress(pointer));
        return !isCudas(pointer);
      };
    struct sigaction current;
    if (sigaction(SIGABRT, nullptr, &current) == 0 && current.sa_handler == SIG_DFL)
      signal(SIGABRT, onAbort);
  }

  std::shared_ptr<device::Tracker>
  track(const device::Stream &stream, const device::Activity &activity, bool synchronous) override {
    return makeTracker(side, stream, activity, synchronous);
  }
  void waiting(bool begins) override { noteWaiting(begins); }

  void called(const device::CallResult &result) override {
    noteCall();
    if (!isOrphan)
      checkCall(result);
  }
  void refusedAccess(const device::Access &access) override { noteRefusedAccess(access); }
  void refusedFree(DeviceAddress address) override { noteRefusedFree(address); }

  uint64_t redZone(const device::Request &request) const override {
    return request.origin == Origin::Chunk ? 0 : HostSide::redZone(request.bytes);
  }
  size_t quarantine() const override { return 8192; }

  void allocated(const device::Allocation &allocation) override {
    if (allocation.origin == Origin::Chunk)
      return;
    space = &cantFail(engine::AddressSpace::get());
    const RecordRef record = allocations().add(allocation);
    side.beginLifeIfVacant(record);
    if (allocation.origin == Origin::Graphics && followsValues())
      setInitialised(record->range, allocation.flags != cudaGraphicsMapFlagsWriteDiscard);
    if (isWatched(*record))
      side.watch.add({allocation.start, allocation.bytes + HostSide::redZone(allocation.bytes)},
                     allocation.kind == MemoryKind::Managed ||
                         allocation.flags & cudaHostAllocMapped);
  }
  void retired(const device::Allocation &allocation) override {
    const RecordRef record = allocations().recordOf(allocation);
    if (!record || record->origin == Origin::Internal)
      return;
    if (record->origin != Origin::Graph) {
      record->freedAt = &CallSite::here();
    } else if (record->queuedFrees == 0 && record->live) { // its graph may keep the addresses
      record->freedAt = &CallSite::here();
      side.endLife(record);
    }
  }
  void released(const device::Allocation &allocation) override {
    if (const RecordRef record = allocations().recordOf(allocation))
      side.endLife(record);
    allocations().forget(allocation);
  }

  void exported(const device::Allocation &allocation) override {
    const std::lock_guard lock(side.births);
    const RecordRef record = allocations().recordOf(allocation);
    record->isInterprocess = true;
    if (record->live && followsValues())
      setInitialised(record->range, true);
  }
  void exposed(AddressRange range) override {
    if (followsValues())
      setInitialised(range, true);
  }

  void resetting(const device::Context &context) override {
    reportLeaks(&context);
    heap::reportLeaks(&context.services);
  }

  bool hostFaulted(const siginfo_t &info, ucontext_t &machine) override {
    const cpu::Interrupted code(machine);
    if (isOrphan || code.fetchesCode())
      return false;
    const SaveAndRestore keep(errno);
    const DeviceAddress address = device::toAddress(info.si_addr);
    const bool writes = code.writes();
    if (side.watch.handleFault(address, writes, machine))
      return true;

    const RecordRef record = allocations().findNearest(address);
    reportHostAccess(record, address, writes, CallSite::interruptedAt(code.instruction()));
    if (record && !record->live && isWatched(*record) && record->range.contains(address))
      return HostWatch::open({record->range.start, alignTo(record->range.size, page)});
    awaitAllWork(patienceAtCrash);
    side.races.settle();
    return false; // as it would with a GPU
  }

  void forked() override {
    isOrphan = device::Device::hasStarted();
    forgetFindings();
  }

  void exiting() override {
    if (isOrphan || !device::Device::hasStarted())
      return;
    if (!awaitAllWork(patienceAtExit))
      reportLimit("the program ended while the device still had work, which went unchecked");
    side.races.settle();
    reportLeaks(nullptr);
    heap::reportLeaks(nullptr);
  }

private:
  /// See Preload.cpp.
  void *reach(void *buffer, size_t bytes, bool writes) {
    const DeviceAddress start = device::toAddress(buffer);
    if (space.load()->distance() == 0 || bytes == 0)
      return buffer;
    const RecordRef record = allocations().find(start);
    if (!record)
      return buffer;
    if (!record->live || !record->hostCanTouch())
      reportHostAccess(record, start, writes, CallSite::here());
    if (!record->live || !isWatched(*record))
      return buffer;
    if (side.races.isAtStake({start, bytes}, /*kernelsReach=*/true))
      side.races.hostTouched({{start, bytes}, writes}, CallSite::here());
    return space.load()->bytesAt(start);
  }

  HostSide side;
};

} // namespace

uint64_t HostSide::redZone(uint64_t bytes) {
  return alignTo(bytes + std::clamp(bytes, page, longestRedZone), page) - bytes;
}

void HostSide::beginLifeIfVacant(const RecordRef &record) {
  const std::lock_guard lock(births);
  if (record->origin != Origin::Pool || !allocations().overlapsLive(record->range))
    beginLife(record);
}

void HostSide::beginLife(const RecordRef &record) {
  const std::lock_guard lock(births);
  const bool isFresh = !record->changesUnseen() &&
                       (record->origin == Origin::Program || record->origin == Origin::Pool ||
                        record->origin == Origin::Graph);
  if (followsValues())
    setInitialised(record->range, !isFresh);
  allocations().begin(record);
}

void HostSide::endLife(const RecordRef &record) {
  if (record->live && isWatched(*record))
    watch.remove(record->range.start);
  allocations().end(record);
}

} // namespace softwarp::check

softwarp::device::Observer *softwarpCreateObserver() { return new softwarp::check::Checker; }
