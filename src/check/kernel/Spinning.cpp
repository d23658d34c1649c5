#include "check/kernel/Spinning.h"

#include "check/Allocations.h"
#include "support/Bits.h"

namespace softwarp::check {
namespace {

using namespace std::chrono_literals;

/// Another thread of the host may still launch a kernel or a copy, and may write memory that the
/// host can touch at any time.
constexpr auto patience = 2s, patienceWithHost = 10s;

} // namespace

void Spinning::setBusy(bool busy) {
  if (std::exchange(isBusy, busy) == busy || !liveness.nothingElseCanRun)
    return;
  liveness.busyBlocks += busy ? 1 : -1;
  liveness.awakenings += busy;
}

void Spinning::start(ThreadId first) {
  firstThread = first;
  if (!lanes.empty()) {
    lanes.clear();
    repeated = idle = {};
  }
  progress();
}

void Spinning::trip(const engine::Event &event) {
  lanes.resize(scene.warps * warpSize);
  forEachBit(event.lanes, [&](unsigned index) {
    const Lane now{event.site, event.values.operands[0][index], event.values.operands[1][index]};
    const Lane before = std::exchange(lanes[event.warp * warpSize + index], now);
    if (now.site == before.site && now.state == before.state && now.trips > before.trips)
      repeated[event.warp] |= 1U << index;
    else
      progress();
  });
}

bool Spinning::hasLasted() {
  const auto now = std::chrono::steady_clock::now();
  const uint64_t awakenings = liveness.awakenings;
  if (std::exchange(seenAwakenings, awakenings) != awakenings || liveness.busyBlocks ||
      !liveness.nothingElseCanRun())
    quietSince = now;
  return now - quietSince > patienceWithHost ||
         (now - quietSince > patience &&
          llvm::none_of(allocations().allLive(),
                        [](const RecordRef &record) { return record->changesUnseen(); }));
}

engine::Stall Spinning::judge(llvm::ArrayRef<LaneMask> polling, bool moreBlocks) {
  if (!liveness.nothingElseCanRun)
    return engine::Stall::Unknown;
  // A loop that sleeps yields in every trip, and any other in every few, so all have been round.
  bool isIdle = !std::exchange(hasProgressed, false);
  for (auto [warp, yielded] : llvm::enumerate(polling))
    isIdle &= !(yielded & ~repeated[warp]);
  idle = std::exchange(repeated, {});
  setBusy(!isIdle);
  if (!isIdle)
    return engine::Stall::Unknown;
  return hasLasted() && !moreBlocks ? engine::Stall::Hopeless : engine::Stall::Idle;
}

std::vector<Waits::Group> Spinning::idleGroups() const {
  std::vector<Waits::Group> groups;
  for (unsigned warp = 0; warp < scene.warps; ++warp)
    forEachBit(idle[warp], [&](unsigned lane) {
      const unsigned thread = warp * warpSize + lane;
      groups.push_back({lanes[thread].site, firstThread + thread, 1});
    });
  return groups;
}

} // namespace softwarp::check
