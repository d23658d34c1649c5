#include "check/kernel/races/Races.h"

#include "check/Allocations.h"
#include "check/kernel/Origins.h"
#include "support/X86.h"

#include <cstring>
#include <numeric>
#include <thread>

using namespace llvm;

namespace softwarp::check {
namespace {

using __softwarp::Space;
using Records = PageHistory::Records;

StringRef adviceFor(const Scene &scene, ThreadId thread, ThreadId other) {
  if (thread / warpSize == other / warpSize)
    return "another lane of the warp, with no __syncwarp between them";
  if (scene.blockOf(thread) == scene.blockOf(other))
    return "another warp of the block, with no barrier between them";
  return "another block, with no fences and flag between them";
}

} // namespace

Races::Races(const Scene &scene, Ordering &ordering, HistoryBudget &budget)
    : scene(scene), ordering(ordering), budget(budget),
      siteBits(std::bit_width(scene.table.sites.size())) {}

void Races::reportNoRoom(const Access &access) {
  reportLimit(
      access.firstLane >> 32
          ? "a launch has more than 2^32 threads, and the later ones were not checked for races"
          : "a block synchronised too often to count, and was no longer checked for races");
}

void Races::waitFor(PageHistory &history) {
  for (unsigned tries = 0; history.isLocked.exchange(true, std::memory_order_acquire); ++tries)
    tries < 64 ? cpu::pause() : std::this_thread::yield();
}

void Races::recordSlowly(const Access &access, const Span &span) {
  for (unsigned index = 0; index < span.lanes; ++index)
    recordLane(access, span, index);
}

void Races::recordLane(const Access &access, const Span &span, unsigned index) {
  PageHistory &history = span.page.history;
  const uint32_t offset = span.offsetOf(index), shift = history.cellShift();
  CellAccess touch{access, span, span.firstLane + index, offset, offset >> shift};
  bool isRaceFree = true;
  for (; touch.cell < (offset + span.bytes) >> shift; ++touch.cell) {
    isRaceFree = isRaceFree && checkCell(touch); // one report for each access
    keep(touch, !access.does.writes  ? PageHistory::Read
                : access.does.strong ? PageHistory::StrongWrite
                                     : PageHistory::Write);
  }
  if (access.does.hasValue && !access.does.strong)
    std::memcpy(span.page.contents + offset, access.values + touch.lane, span.bytes);
}

bool Races::checkCell(const CellAccess &touch) {
  const PageHistory &history = touch.span.page.history;
  const AccessTraits does = touch.access.does;
  const ThreadId thread = touch.access.firstLane + touch.lane;
  bool isRaceFree = true;
  for (unsigned slot = 0; slot < PageHistory::slotCount; ++slot) {
    const Records earlier = history[PageHistory::Slot(slot)];
    const bool wrote = PageHistory::holdsWrites(PageHistory::Slot(slot));
    if (!earlier || !earlier.when[touch.cell] || !(wrote || does.writes))
      continue;
    const uint32_t when = earlier.when[touch.cell], site = when & ((1U << siteBits) - 1);
    const ThreadId other = earlier.who[touch.cell];
    if (!conflicts(touch, site, other))
      continue;
    if (!ordering.isBehind(other, when >> siteBits, wrote, thread)) {
      reportRace(touch, site, other);
      isRaceFree = false;
    }
  }
  return isRaceFree;
}

bool Races::conflicts(const CellAccess &touch, uint32_t otherSite, ThreadId other) const {
  const AccessTraits does = touch.access.does, did = AccessTraits::of(scene[otherSite]);
  const ThreadId thread = touch.access.firstLane + touch.lane;
  // A ticket that is taken after the reset still races with it.
  if (does.writes && !does.strong && did.combines &&
      ordering.tookTicketAt(touch.span.page.start + touch.offset))
    return false;
  if (!does.strong || !did.strong)
    return true;
  // Code that counts on a warp's lanes running in step.
  if (does.isVolatile && did.isVolatile && thread / warpSize == other / warpSize)
    return does.reads && !does.polled;
  const Scope scope = std::min(does.scope, did.scope);
  return scope == Scope::Block
             ? scene.blockOf(thread) != scene.blockOf(other)
             : scope == Scope::Cluster && scene.clusterOf(thread) != scene.clusterOf(other);
}

/// Puts the access into a slot, or into the better of the pair that starts there.
void Races::keep(const CellAccess &touch, PageHistory::Slot first) {
  PageHistory &history = touch.span.page.history;
  const ThreadId thread = touch.access.firstLane + touch.lane;
  const uint32_t cell = touch.cell;
  auto isBehind = [&](Records slot) {
    return !slot.when[cell] || ordering.isBehind(slot.who[cell], slot.when[cell] >> siteBits,
                                                 first != PageHistory::Read, thread);
  };
  Records slot = history.need(first, budget);
  if (slot && first != PageHistory::Write && !isBehind(slot)) {
    const uint32_t kept = slot.who[cell];
    slot = history.need(PageHistory::Slot(first + 1), budget);
    if (slot && (kept ^ thread) <= (kept ^ slot.who[cell]) && !isBehind(slot))
      return;
  }
  if (!slot)
    return;
  slot.who[cell] = thread;
  slot.when[cell] = touch.access.horizon.now << siteBits | touch.access.site;
  if (first == PageHistory::Write) // what it follows, its own followers follow too
    for (unsigned other = PageHistory::Read; other < PageHistory::slotCount; ++other)
      if (const Records earlier = history[PageHistory::Slot(other)])
        earlier.when[cell] = 0;
}

void Races::reportRace(const CellAccess &touch, uint32_t otherSite, ThreadId other) const {
  const Access &access = touch.access;
  const Page &page = touch.span.page;
  const AccessTraits did = AccessTraits::of(scene[otherSite]);
  const bool isSameValue =
      access.does.hasValue && did.hasValue &&
      std::memcmp(page.contents + touch.offset, access.values + touch.lane, touch.span.bytes) == 0;
  const ThreadId thread = access.firstLane + touch.lane;
  scene.report(
      isSameValue ? Kind::SameValueRace : Kind::Race, access.site, thread,
      [&](Finding &finding) {
        finding.message = scene.describeAccess(access.site, touch.span.bytes) +
                          (page.space == Space::Shared ? " of shared memory" : "") +
                          " races with " +
                          (isSameValue    ? "a write of the same value"
                           : did.isUpdate ? "an atomic update"
                           : did.writes   ? "a write"
                                          : "a read");
        if (!did.writes)
          excuseRacingRead(*scene.stackOf(otherSite));
        const bool lacksScope = access.does.strong && did.strong && !did.isVolatile;
        finding.notes.push_back(
            {lacksScope ? "the other access is atomic too, but the scope of one leaves out the "
                          "other thread"
                        : "the other access is by " + adviceFor(scene, thread, other).str(),
             scene.locate(otherSite, other), /*isOtherSide=*/true});
        if (const RecordRef record = allocations().find(page.start + touch.offset))
          append_range(finding.notes, record->explain(page.start + touch.offset));
      },
      scene.stackOf(otherSite));
}

void Races::forget(Page &page, uint32_t offset, uint32_t bytes) {
  lock(page);
  page.history.forget(offset, bytes);
  unlock();
}

void Races::await(Page &page, uint32_t offset, uint32_t bytes, uint32_t site) {
  lock(page);
  PageHistory &history = page.history;
  if (!history.awaitedCopies)
    history.awaitedCopies = std::make_unique<std::array<uint32_t, pageBytes>>();
  for (uint32_t &copy : MutableArrayRef(history.awaitedCopies->data() + offset, bytes))
    history.awaitedBytes += !std::exchange(copy, site + 1);
  unlock();
}

std::optional<uint32_t> Races::land(Page &page, uint32_t offset, uint32_t bytes) {
  lock(page);
  PageHistory &history = page.history;
  const uint32_t site = history.awaitedBytes ? (*history.awaitedCopies)[offset] : 0;
  if (history.awaitedBytes)
    for (uint32_t &copy : MutableArrayRef(history.awaitedCopies->data() + offset, bytes))
      history.awaitedBytes -= std::exchange(copy, 0) != 0;
  unlock();
  return site ? std::optional(site - 1) : std::nullopt;
}

void Races::checkAwaited(const Access &access, const Span &span) const {
  const ArrayRef copies(span.page.history.awaitedCopies->data() + span.offset, span.length());
  if (std::accumulate(copies.begin(), copies.end(), 0U, std::bit_or()) == 0)
    return;
  const uint32_t *copy = find_if(copies, [](uint32_t site) { return site != 0; });
  const ThreadId thread = access.firstLane + span.firstLane + (copy - copies.begin()) / span.bytes;
  scene.report(
      Kind::Race, access.site, thread,
      [&](Finding &finding) {
        finding.message =
            scene.describeAccess(access.site, span.bytes) + " races with an asynchronous copy";
        finding.notes.push_back({"the copy was issued here, and nothing has waited for it",
                                 {*scene.stackOf(*copy - 1), scene.kernel},
                                 /*isOtherSide=*/true});
      },
      scene.stackOf(*copy - 1));
}

} // namespace softwarp::check
