#include "check/kernel/Accesses.h"

#include "check/Allocations.h"
#include "support/Bits.h"

#include <cstring>
#include <numeric>

namespace softwarp::check {
namespace {

using __softwarp::Space;
using engine::Event;
namespace shadow = passes::shadow;

/// For each lane, whether the next one's address follows its own, or is the same.
struct Steps {
  LaneMask follows, repeats;
};

template <size_t... lane>
[[gnu::always_inline]] inline Steps stepsOf(const uint64_t *addresses, uint64_t bytes,
                                            std::index_sequence<lane...>) {
  using Words = uint64_t __attribute__((ext_vector_type(warpSize)));
  using Bits = bool __attribute__((ext_vector_type(warpSize)));
  Words own;
  std::memcpy(&own, addresses, sizeof own);
  const Words steps = __builtin_shufflevector(own, own, (lane + 1)...) - own;
  const auto follows = __builtin_bit_cast(LaneMask, __builtin_convertvector(steps == bytes, Bits));
  if (follows == ~0U >> 1)
    return {follows, 0};
  return {follows, __builtin_bit_cast(LaneMask, __builtin_convertvector(steps == 0, Bits))};
}

/// Whether it has fewer than three bits.
bool isSparse(LaneMask links) {
  links &= links - 1;
  return !(links & (links - 1));
}

} // namespace

struct Accesses::Job {
  abi::EventValues &values;
  Races::Access access;
  bool findsRaces;
  TouchKind touch;
  bool storesUndefined = false, hasResults = false;
};

template <class Visit> void Accesses::forEachPart(AddressRange range, Visit visit) {
  for (uint64_t done = 0; done < range.size;) {
    const uint32_t offset = uint64_t(range.start + done) % pageBytes;
    const uint32_t bytes = std::min<uint64_t>(range.size - done, pageBytes - offset);
    visit(pages[range.start + done], offset, bytes);
    done += bytes;
  }
}

void Accesses::start(ThreadId first, AddressRange memory) {
  firstThread = first;
  shared = unproven = memory;
  renew(shared);
}

// Each call goes on from the undefined byte at which the last one stopped.
bool Accesses::sharedIsDefined() {
  constexpr uint32_t stride = 256;
  while (plan.followsValues && unproven.size) {
    const uint32_t bytes = std::min<uint64_t>(unproven.size, stride);
    if (!pages[unproven.start].defined.isDefined(uint64_t(unproven.start) % pageBytes, bytes))
      return false;
    unproven = {unproven.start + bytes, unproven.size - bytes};
  }
  return true;
}

void Accesses::renew(AddressRange range) {
  if (plan.findsRaces || plan.followsValues)
    forEachPart(range, [&](Page &page, uint32_t offset, uint32_t bytes) {
      if (plan.followsValues)
        page.defined.forget(offset, bytes);
      races.forget(page, offset, bytes);
    });
}

bool Accesses::access(const Event &event) {
  return cpu::hasWideVectors() ? takeApartWithWideVectors(event) : takeApart(event);
}

[[SOFTWARP_WIDE_VECTORS]] bool Accesses::takeApartWithWideVectors(const Event &event) {
  return takeApart(event);
}

[[gnu::always_inline]] inline bool Accesses::takeApart(const Event &event) {
  const passes::Site &site = scene[event.site];
  const AccessTraits does = AccessTraits::of(site);
  const auto &[addresses, stored, shadows] = event.values.operands;
  Job job{
      event.values,
      {event.site, does, firstThread + event.warp * warpSize, ordering.stamp(event.warp), stored}};
  job.findsRaces = plan.findsRaces && !does.isQuiet && !plan.isReadOnly[site.detail[1]] &&
                   races.canRecord(job.access);
  if (plan.keepsFootprint && does.space == Space::Global)
    job.touch = TouchKind::of(scene, event.site, does.writes, plan.hasSystemFence);
  if (plan.followsValues && does.writes) {
    if (event.lanes == ~0U)
      job.storesUndefined =
          std::accumulate(shadows, shadows + warpSize, uint64_t(0), std::bit_or());
    else
      forEachBit(event.lanes, [&](unsigned lane) { job.storesUndefined |= shadows[lane] != 0; });
  }

  const LaneMask pairs = event.lanes & event.lanes >> 1;
  const Steps steps = pairs && std::has_single_bit(site.bytes)
                          ? stepsOf(addresses, site.bytes, std::make_index_sequence<warpSize>())
                          : Steps{};
  const LaneMask follows = steps.follows & pairs,
                 repeats = does.writes && !does.isUpdate ? 0 : steps.repeats & pairs;
  LaneMask left = event.lanes;
  // A gather gets a loop of its own, with none of the work for longer spans in it.
  if (isSparse(follows | repeats))
    for (; left && addresses[std::countr_zero(left)] % pageBytes + site.bytes <= pageBytes;
         left &= left - 1) {
      const unsigned lane = std::countr_zero(left);
      visit<1>(job, {pages[DeviceAddress(addresses[lane])], uint32_t(addresses[lane] % pageBytes),
                     site.bytes, lane, 1, false});
    }
  while (left) {
    const unsigned lane = std::countr_zero(left);
    const uint32_t offset = addresses[lane] % pageBytes;
    const bool isBroadcast = repeats >> lane & 1;
    unsigned lanes = 1 + std::countr_one((isBroadcast ? repeats : follows) >> lane);
    if (offset + (isBroadcast ? 1 : lanes) * site.bytes > pageBytes) [[unlikely]]
      lanes = (pageBytes - offset) / site.bytes;
    if (lanes) [[likely]]
      visit<PageHistory::padding>(job, {pages[DeviceAddress(addresses[lane])], offset, site.bytes,
                                        lane, lanes, isBroadcast});
    else
      visitBytes(job, lane);
    left &= ~LaneMask(0) << lane << (std::max(lanes, 1U) - 1) << 1;
  }
  races.unlock();

  if (does.strong && does.writes && ordering.hasReleased(event.warp))
    forEachBit(event.lanes & ~((steps.repeats & pairs) << 1), [&](unsigned lane) {
      ordering.strongWrite(event.warp, DeviceAddress(addresses[lane]), does.scope);
    });
  return job.hasResults;
}

template <unsigned width>
[[gnu::always_inline]] inline void Accesses::visit(Job &job, const Span &span) {
  Page &page = span.page;
  const AccessTraits does = job.access.does;
  if (page.space == Space::Constant || page.space == Space::Parameter) [[unlikely]]
    return;
  if (job.findsRaces && page.space != Space::Local)
    races.record<width>(job.access, span);
  if (plan.keepsFootprint && page.space == Space::Global) {
    page.touches.add(job.touch, job.access.site, span.offset, span.length());
    if (does.writes && does.reads)
      page.touches.add({job.touch.line, false, job.touch.strength}, job.access.site, span.offset,
                       span.length());
  }
  if (!plan.followsValues || (does.space == Space::Shared && !unproven.size &&
                              !job.storesUndefined && !scene.launch.cluster))
    return;
  const bool findsUndefined =
      (does.reads || does.isUpdate) && !page.defined.isDefined(span.offset, span.length());
  if (findsUndefined) [[unlikely]]
    loadShadows(job, span);
  if (job.storesUndefined || (findsUndefined && does.combines)) [[unlikely]]
    storeShadows(job, span);
  else if (does.writes && (findsUndefined || !does.isUpdate))
    page.defined.define(span.offset, span.length());
}

/// For an access that lies across two pages.
void Accesses::visitBytes(Job &job, unsigned lane) {
  abi::EventValues piece;
  Job part{piece, job.access, job.findsRaces, job.touch, job.storesUndefined};
  part.access.values = piece.operands[1];
  const uint64_t address = job.values.operands[0][lane], undefined = job.values.operands[2][lane];
  for (uint32_t i = 0; i < scene[job.access.site].bytes; ++i) {
    piece.operands[1][lane] = job.values.operands[1][lane] >> i % 8 * 8;
    piece.operands[2][lane] =
        undefined >> i % shadow::maxBytes & 1 ? (undefined & ~shadow::bytes) | 1 : 0;
    visit<1>(part, {pages[DeviceAddress(address + i)], uint32_t((address + i) % pageBytes), 1, lane,
                    1, false});
    if (!std::exchange(part.hasResults, false) || !piece.results[lane])
      continue;
    if (!std::exchange(job.hasResults, true))
      std::ranges::fill(job.values.results, 0);
    uint64_t &result = job.values.results[lane];
    result = (piece.results[lane] & ~shadow::bytes) | (result & shadow::bytes) |
             1U << i % shadow::maxBytes;
  }
}

void Accesses::loadShadows(Job &job, const Span &span) {
  if (!std::exchange(job.hasResults, true))
    std::ranges::fill(job.values.results, 0);
  for (unsigned index = 0; index < span.lanes; ++index) {
    const uint32_t found = span.page.defined.load(span.offsetOf(index), span.bytes);
    job.values.results[span.firstLane + index] = Origins::forKernel(found);
    if (found && !shadow::originOf(found))
      origins.noteRead(job.access.site, span.page.start + span.offsetOf(index));
  }
}

void Accesses::storeShadows(Job &job, const Span &span) {
  const uint32_t site = job.access.site;
  if (span.page.space == Space::Shared)
    unproven = shared;
  for (unsigned index = 0; index < span.lanes; ++index) {
    const unsigned lane = span.firstLane + index;
    const ThreadId thread = job.access.firstLane + lane;
    uint32_t value = job.values.operands[2][lane];
    if (job.access.does.combines) {
      value = std::max<uint32_t>(value, job.hasResults ? job.values.results[lane] : 0);
      if (value)
        value = shadow::originOf(value) ? value | shadow::bytes : shadow::computedAt(site);
    }
    span.page.defined.store(span.offsetOf(index), span.bytes, origins.forMemory(value, thread));
    // The host reads such memory with no copy that could be checked.
    if (shadow::originOf(value) && span.page.space == Space::Global)
      if (const RecordRef record = allocations().find(span.page.start + span.offsetOf(index));
          record && record->hostCanTouch())
        origins.reportUse(site, thread, value, "is stored where the host reads it");
  }
}

void Accesses::acquire(const Event &event) {
  const AccessTraits does = AccessTraits::of(scene[event.site]);
  uint64_t last = 0;
  forEachBit(event.lanes, [&](unsigned lane) {
    if (const uint64_t address = event.values.operands[0][lane];
        address != std::exchange(last, address))
      ordering.strongRead(event.warp, DeviceAddress(address), does.scope,
                          does.combines && !does.polled);
  });
}

void Accesses::recordRange(uint32_t site, unsigned thread, AddressRange range, bool writes) {
  const unsigned warp = thread / warpSize;
  const Races::Access access{site,
                             {.reads = !writes, .writes = writes},
                             firstThread + warp * warpSize,
                             ordering.stamp(warp)};
  const bool mayRace = writes || !plan.isReadOnly[scene[site].detail[1]];
  forEachPart(range, [&](Page &page, uint32_t offset, uint32_t bytes) {
    if (plan.findsRaces && mayRace && races.canRecord(access))
      races.record<PageHistory::padding>(access,
                                         {page, offset, bytes, thread % warpSize, 1, false});
    if (plan.keepsFootprint && page.space == Space::Global)
      page.touches.add(TouchKind::of(scene, site, writes, false), site, offset, bytes);
  });
  races.unlock();
}

// A copy may land at any time after its issue, so it counts as made then. Until something has
// waited for it, nobody may touch its destination.
void Accesses::copy(const Event &event) {
  const auto &[targets, sources, sizes] = event.values.operands;
  forEachBit(event.lanes, [&](unsigned lane) {
    const AddressRange to{DeviceAddress(targets[lane]), uint32_t(sizes[lane])},
        from{DeviceAddress(sources[lane]), sizes[lane] >> 32};
    recordRange(event.site, event.warp * warpSize + lane, from, false);
    recordRange(event.site, event.warp * warpSize + lane, to, true);
    if (plan.followsValues) {
      setInitialised(to, true);
      copyInitialised(to.start, from.start, std::min(from.size, to.size));
    }
    if (plan.findsRaces)
      forEachPart(to, [&](Page &page, uint32_t offset, uint32_t bytes) {
        races.await(page, offset, bytes, event.site);
      });
  });
}

void Accesses::copyLanded(AddressRange to, unsigned thread, bool byWaiter) {
  if (!plan.findsRaces)
    return;
  std::optional<uint32_t> site;
  forEachPart(to, [&](Page &page, uint32_t offset, uint32_t bytes) {
    site = races.land(page, offset, bytes);
  });
  if (site && byWaiter) // others may read it only after a barrier that follows the wait
    recordRange(*site, thread, to, true);
}

void Accesses::use(const Event &event) {
  constexpr llvm::StringLiteral uses[] = {"decides a branch", "decides an address", "is printed"};
  forEachBit(event.lanes, [&](unsigned lane) {
    origins.reportUse(event.site, firstThread + event.warp * warpSize + lane,
                      event.values.operands[0][lane], uses[scene[event.site].detail[0]]);
  });
}

} // namespace softwarp::check
