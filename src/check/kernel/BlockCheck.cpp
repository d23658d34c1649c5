#include "check/kernel/BlockCheck.h"

#include "check/kernel/Bounds.h"
#include "check/kernel/Heap.h"
#include "support/Bits.h"

namespace softwarp::check {
namespace {

using engine::Event;

class BlockCheck final : public engine::BlockObserver {
public:
  explicit BlockCheck(LaunchState &launch)
      : scene(launch.scene), bounds(scene), ordering(scene, launch.publications),
        accesses(scene, launch.plan, launch.pages, ordering), waits(scene, ordering),
        spinning(scene, launch.liveness) {}

  void started(const engine::BlockStart &block) override {
    firstThread = block.index << scene.threadBits;
    bounds.start(block.shared);
    ordering.start(firstThread);
    accesses.start(firstThread, block.shared);
    waits.start(firstThread);
    spinning.start(firstThread);
  }

  void finished() override { spinning.finish(); }

  bool observe(const Event &event) override {
    const ThreadId firstLane = firstThread + event.warp * warpSize;
    switch (kindOf(scene[event.site])) {
    case CheckSite::Access:
      return accesses.access(event);
    case CheckSite::BarrierArrival:
      waits.arriveAtBarrier(event);
      return false;
    case CheckSite::BarrierDeparture:
      waits.departFromBarrier(event);
      if (accesses.sharedIsDefined())
        return false;
      std::ranges::fill(event.values.results, 1);
      return true;
    case CheckSite::Overrun:
      return bounds.overrun(event, firstLane);
    case CheckSite::Stray:
      return bounds.stray(event, firstLane);
    case CheckSite::Malloc:
      allocate(event, firstLane);
      return true;
    default:
      note(event, firstLane);
      return false;
    }
  }

  void copyLanded(AddressRange to, unsigned thread, bool byWaiter) override {
    accesses.copyLanded(to, thread, byWaiter);
  }

  engine::Stall stalled(llvm::ArrayRef<LaneMask> polling, bool moreBlocks) override {
    return spinning.judge(polling, moreBlocks);
  }

  void deadlocked() override { waits.reportDeadlock(spinning.idleGroups()); }

private:
  [[gnu::noinline]] void allocate(const Event &event, ThreadId firstLane) {
    forEachBit(event.lanes, [&](unsigned lane) {
      const uint64_t bytes = event.values.operands[0][lane];
      const DeviceAddress address = heap::allocate(scene, event.site, firstLane + lane, bytes);
      if (address != DeviceAddress())
        accesses.renew({address, bytes});
      event.values.results[lane] = uint64_t(address);
    });
  }

  /// For the rarer events, which have no result.
  [[gnu::noinline]] void note(const Event &event, ThreadId firstLane) {
    const auto &operands = event.values.operands;
    switch (kindOf(scene[event.site])) {
    case CheckSite::Free:
      return forEachBit(event.lanes, [&](unsigned lane) {
        heap::release(scene, event.site, firstLane + lane, DeviceAddress(operands[0][lane]));
      });
    case CheckSite::Fresh:
      return forEachBit(event.lanes, [&](unsigned lane) {
        accesses.renew({DeviceAddress(operands[0][lane]), operands[1][lane]});
      });
    case CheckSite::Acquire:
      return accesses.acquire(event);
    case CheckSite::Fence:
      return ordering.fence(event.warp, event.lanes, Scope(scene[event.site].detail[0]));
    case CheckSite::Copy:
      return accesses.copy(event);
    case CheckSite::Use:
      return accesses.use(event);
    case CheckSite::ClusterArrival:
      return waits.arriveInCluster(event);
    case CheckSite::ClusterDeparture:
      return waits.departInCluster(event);
    case CheckSite::CollectiveArrival:
      return waits.arriveAtCollective(event);
    case CheckSite::CollectiveDeparture:
      return waits.departFromCollective(event);
    case CheckSite::PastBarriers:
      return waits.passBarriers(event);
    case CheckSite::Trip:
      return spinning.trip(event);
    case CheckSite::Progress:
      return spinning.progress();
    default:
      llvm_unreachable("the site has no such event");
    }
  }

  const Scene &scene;
  ThreadId firstThread = 0;
  Bounds bounds;
  Ordering ordering;
  Accesses accesses;
  Waits waits;
  Spinning spinning;
};

} // namespace

std::unique_ptr<engine::BlockObserver> createBlockCheck(LaunchState &launch) {
  return std::make_unique<BlockCheck>(launch);
}

} // namespace softwarp::check
