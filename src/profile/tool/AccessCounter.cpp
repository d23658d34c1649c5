// Loads, stores and atomics. Most sites repeat a few patterns of addresses, a little further on
// each time, so a site keeps its patterns with their costs, and measures only a new one.
#include "engine/Spaces.h"
#include "passes/observe/Counting.h"
#include "profile/tool/SiteCounter.h"
#include "support/Bits.h"

#include "llvm/Support/MathExtras.h"

namespace softwarp::profile {
namespace {

using passes::Counted;
using enum Counter;

using __softwarp::Space;

Space spaceOf(uint64_t address, const BlockView &view) {
  return engine::spaceAt(address - view.front);
}

struct Cost {
  void operator+=(const Cost &other) {
    requests += other.requests;
    sectors += other.sectors;
    excess += other.excess;
    bytes += other.bytes;
  }

  uint64_t requests = 0, sectors = 0;
  uint64_t excess = 0; ///< Sectors, bank conflicts, collisions or replays, as the access has them.
  uint64_t bytes = 0;
};

struct Pattern {
  uint32_t lanes = 0;
  Space space = Space::Global;
  Cost cost;
  std::array<uint64_t, lanesPerWarp> addresses;
  Footprint footprint; ///< In global memory.
};

constexpr std::array<uint64_t, lanesPerWarp> frameStart = {};

class AccessCounter final : public SiteCounter {
public:
  explicit AccessCounter(const passes::Site &site)
      : kind(Counted(site.kind)), bytes(site.bytes), copies(1 + site.detail[0]) {}

  void count(const engine::Event &event, const BlockView &view) override {
    const Addresses addresses = event.values.operands[0];
    if (kind == Counted::LocalLoad || kind == Counted::LocalStore)
      return countLocal(addresses, event.lanes, event.warp, view);
    // A generic pointer may send the lanes to different spaces, each with a request of its own.
    for (uint32_t lanes = event.lanes; lanes;) {
      const unsigned first = std::countr_zero(lanes);
      const Space space = spaceOf(addresses[first], view);
      // A shift by a multiple of this changes no cost.
      const uint64_t period = space == Space::Global ? lineBytes : bankBytes;
      Pattern &known = patternFor(addresses[first] & (period - 1), lanes);
      uint64_t shift = addresses[first] - known.addresses[first];
      if (lanes != known.lanes || space != known.space || shift & (period - 1) ||
          !isShifted(addresses, known.addresses, shift)) {
        measure(known, addresses, lanes, space, view);
        shift = 0;
      }
      totals[size_t(space)] += known.cost;
      if (space == Space::Global)
        view.access(route(), known.footprint.lines(), shift, traffic);
      else if (space == Space::Local) // where in the frame is not known, so take it to be one place
        countLocal(frameStart, known.lanes, event.warp, view);
      lanes &= ~known.lanes;
    }
  }

  void addTo(Counters &counters) const override {
    const auto add = [&](Space space, Counter requests, Counter excess, Counter sectors = End,
                         Counter used = End) {
      const Cost &total = totals[size_t(space)];
      for (const auto &[counter, value] : {std::pair(requests, total.requests),
                                           {excess, total.excess},
                                           {sectors, total.sectors},
                                           {used, total.bytes}})
        if (counter != End)
          counters[counter] += value * copies;
    };
    if (kind == Counted::Atomic) {
      add(Space::Global, GlobalAtomicRequests, GlobalAtomicCollisions);
      add(Space::Shared, SharedAtomicRequests, SharedAtomicCollisions);
    } else if (loads()) {
      add(Space::Global, GlobalLoadRequests, GlobalLoadExcess, GlobalLoadSectors, GlobalLoadBytes);
      add(Space::Shared, SharedLoadRequests, SharedLoadConflicts);
      add(Space::Local, LocalLoadRequests, End, LocalLoadSectors);
      add(Space::Constant, ConstantRequests, ConstantReplays);
    } else {
      add(Space::Global, GlobalStoreRequests, GlobalStoreExcess, GlobalStoreSectors,
          GlobalStoreBytes);
      add(Space::Shared, SharedStoreRequests, SharedStoreConflicts);
      add(Space::Local, LocalStoreRequests, End, LocalStoreSectors);
    }
    traffic.addTo(counters, /*textures=*/false);
  }

  const log::Request *worst() const override { return example.waste() ? &example : nullptr; }

private:
  bool loads() const {
    return kind == Counted::Load || kind == Counted::VolatileLoad || kind == Counted::LocalLoad;
  }

  Route route() const {
    return kind == Counted::Load           ? Route::Load
           : kind == Counted::Store        ? Route::Store
           : kind == Counted::VolatileLoad ? Route::Volatile
                                           : Route::Atomic;
  }

  Pattern &patternFor(uint64_t phase, uint32_t lanes) {
    std::unique_ptr<Pattern> &slot = patterns[phase / bankBytes ^ lanes * 0x9e3779b9 >> 27];
    if (!slot)
      slot = std::make_unique<Pattern>();
    return *slot;
  }

  /// Makes `pattern` that of those `lanes` that are in `space`.
  [[gnu::noinline]] void measure(Pattern &pattern, Addresses addresses, uint32_t lanes, Space space,
                                 const BlockView &view) {
    std::ranges::copy(addresses, pattern.addresses.begin());
    if (differingBits(addresses, view.front) >= abi::layout::gibibyte) // spaces are whole ones
      forEachBit(lanes, [&](unsigned lane) {
        lanes ^= uint32_t(spaceOf(addresses[lane], view) != space) << lane;
      });
    pattern.space = space;
    pattern.lanes = lanes;
    pattern.cost = {};
    if (space == Space::Global)
      measureFootprint(addresses, lanes, bytes, pattern.footprint);
    if (space == Space::Local || space == Space::Parameter)
      return;
    pattern.cost.requests = 1;
    if (kind == Counted::Atomic)
      measureCollisions(pattern);
    else if (space == Space::Global)
      measureSectors(pattern);
    else if (space == Space::Shared)
      measureConflicts(pattern);
    else
      charge(pattern, log::Access::ConstantLoad, countRepeats(addresses, lanes).distinct, 1);
  }

  void measureCollisions(Pattern &pattern) {
    const Repeats repeats = countRepeats(pattern.addresses, pattern.lanes);
    charge(pattern,
           pattern.space == Space::Shared ? log::Access::SharedAtomic : log::Access::GlobalAtomic,
           repeats.most, 1);
    pattern.cost.excess = std::popcount(pattern.lanes) - repeats.distinct;
  }

  void measureSectors(Pattern &pattern) {
    pattern.cost.sectors = pattern.footprint.sectors;
    pattern.cost.bytes = uint64_t(pattern.footprint.elements) * bytes;
    charge(pattern, loads() ? log::Access::GlobalLoad : log::Access::GlobalStore,
           pattern.footprint.sectors, llvm::divideCeil(pattern.cost.bytes, sectorBytes));
  }

  void measureConflicts(Pattern &pattern) {
    const Passes passes = countBankPasses(pattern.addresses, pattern.lanes, bytes, loads());
    charge(pattern, loads() ? log::Access::SharedLoad : log::Access::SharedStore, passes.taken,
           passes.ideal);
  }

  void charge(Pattern &pattern, log::Access access, unsigned cost, unsigned ideal) {
    pattern.cost.excess = cost - ideal;
    if (cost - ideal > example.waste())
      example = {{}, access, bytes, pattern.lanes, cost, ideal, pattern.addresses};
  }

  /// A GPU interleaves the frames of a warp's threads, word by word.
  [[gnu::noinline]] void countLocal(Addresses offsets, uint32_t lanes, unsigned warp,
                                    const BlockView &view) {
    Cost &total = totals[size_t(Space::Local)];
    ++total.requests;
    std::array<uint64_t, lanesPerWarp> addresses;
    for (unsigned lane = 0; lane < lanesPerWarp; ++lane)
      addresses[lane] = offsets[lane] / bankBytes * lineBytes % frameBytes + lane * bankBytes;
    Footprint footprint;
    measureFootprint(addresses, lanes, bankBytes, footprint);
    for (uint64_t word = 0; word * bankBytes < bytes; ++word) {
      total.sectors += footprint.sectors;
      view.access(loads() ? Route::Load : Route::LocalStore, footprint.lines(),
                  view.frames + warp * frameBytes + word * lineBytes, traffic);
    }
  }

  const Counted kind;
  const unsigned bytes, copies;
  std::array<std::unique_ptr<Pattern>, lineBytes / bankBytes> patterns;
  std::array<Cost, size_t(Space::Parameter) + 1> totals;
  Traffic traffic;
  log::Request example = {};
};

/// The copy engine of a multiprocessor goes past the L1, and makes no requests of a warp.
class BulkCounter final : public SiteCounter {
public:
  void count(const engine::Event &event, const BlockView &view) override {
    const auto &[to, from, bytes] = event.values.operands;
    forEachBit(event.lanes, [&](unsigned lane) {
      pass(Route::Volatile, from[lane], bytes[lane], view);
      pass(Route::Bulk, to[lane], bytes[lane], view);
    });
  }

  void addTo(Counters &counters) const override {
    Traffic beyondL1 = traffic;
    beyondL1.l1Lookups = 0;
    beyondL1.addTo(counters, /*textures=*/false);
  }

private:
  void pass(Route route, uint64_t start, uint64_t bytes, const BlockView &view) {
    if (spaceOf(start, view) != Space::Global)
      return;
    for (uint64_t at = llvm::alignDown(start, sectorBytes); at < start + bytes; at += sectorBytes)
      view.access(route, {{sectorAt(at)}}, 0, traffic);
  }

  Traffic traffic;
};

} // namespace

std::unique_ptr<SiteCounter> createAccessCounter(const passes::Site &site) {
  return std::make_unique<AccessCounter>(site);
}

std::unique_ptr<SiteCounter> createBulkCounter() { return std::make_unique<BulkCounter>(); }

} // namespace softwarp::profile
