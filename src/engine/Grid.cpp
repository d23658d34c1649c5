#include "engine/Grid.h"

#include "engine/block/Cluster.h"
#include "engine/block/Shuffle.h"
#include "jit/CompiledKernel.h"
#include "support/Settings.h"

#include <algorithm>

namespace softwarp::engine {

constexpr auto relaxed = std::memory_order_relaxed;

Grid::Grid(const Launch &launch, unsigned workers)
    : launch(launch), start(launch.timeLimit.count() ? Clock::now() : Clock::time_point()),
      seed(settings().seed) {
  const uint64_t clusters = clustersIn(launch).volume();
  // A tool reports the first block that it sees go wrong, which should be an early one.
  const uint64_t count =
      isUnordered() && !launch.observer ? std::min<uint64_t>(workers, clusters) : 1;
  stretches = std::vector<Stretch>(count);
  sharers = workers / count;
  for (uint64_t i = 0; i < count; ++i)
    setStretch(i, clusters / count * i, i + 1 < count ? clusters / count * (i + 1) : clusters);
}

Grid::Grid(const Launch &launch, Dim3 block) : Grid(launch, 1) {
  const Dim3 shape = launch.cluster.value_or(Dim3()), extent = clustersIn(launch);
  const uint64_t index =
      (uint64_t(block.z / shape.z) * extent.y + block.y / shape.y) * extent.x + block.x / shape.x;
  setStretch(0, index, index + 1);
  seed = 0;
}

bool Grid::isUnordered() const { return launch.kernel->facts.form == abi::Form::Looped && !seed; }

void Grid::setStretch(size_t index, uint64_t first, uint64_t end) {
  stretches[index].left.store(end - first, relaxed);
  stretches[index].front.store(first, relaxed);
  stretches[index].back.store(end, relaxed);
}

bool Grid::renew(Claim &claim) {
  for (size_t tried = 0; tried < stretches.size(); ++tried) {
    Stretch &stretch = stretches[(claim.worker + tried) % stretches.size()];
    const int64_t seen = stretch.left.load(relaxed);
    // Claims shrink so that the workers end together. Blocks that can wait for each other go one by
    // one, or a claim would hold up the one after it.
    const int64_t wanted = isUnordered() ? std::clamp<int64_t>(seen / (8 * sharers), 1, 1024) : 1;
    const int64_t count = seen > 0 ? std::min(wanted, stretch.left.fetch_sub(wanted, relaxed)) : 0;
    if (count <= 0)
      continue;
    if (!tried)
      stretch.hasOwner.store(true, relaxed);
    claim.next = tried && stretch.hasOwner.load(relaxed)
                     ? stretch.back.fetch_sub(count, relaxed) - count
                     : Shuffle::block(seed, stretch.front.fetch_add(count, relaxed), stretch.back);
    claim.end = claim.next + count;
    return true;
  }
  return false;
}

bool Grid::exhausted() const {
  return failed ||
         std::ranges::all_of(stretches, [](const Stretch &each) { return each.left <= 0; });
}

void Grid::fail(KernelFault fault) {
  if (!failed.exchange(true))
    firstFault = std::move(fault);
}

} // namespace softwarp::engine
