#include "check/kernel/Waits.h"

#include "engine/block/Rendezvous.h"
#include "support/Bits.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"

#include <numeric>

using namespace llvm;

namespace softwarp::check {
namespace {

using engine::Event;

uint64_t firstOperand(const Event &event, unsigned operand) {
  return event.values.operands[operand][std::countr_zero(event.lanes)];
}

template <class Test> LaneMask lanesWhere(Test holds) {
  LaneMask lanes = 0;
  for (unsigned lane = 0; lane < warpSize; ++lane)
    lanes |= LaneMask(holds(lane)) << lane;
  return lanes;
}

StringRef describeWait(CheckSite kind) {
  switch (kind) {
  case CheckSite::Trip:
    return "in this loop, for memory that nothing will change";
  case CheckSite::CollectiveArrival:
    return "at this warp collective";
  case CheckSite::ClusterArrival:
    return "at this barrier of the cluster";
  default:
    return "at this barrier";
  }
}

} // namespace

Waits::Waits(const Scene &scene, Ordering &ordering)
    : scene(scene), ordering(ordering),
      hasArrivals(any_of(scene.table.sites,
                         [](const passes::Site &site) {
                           return kindOf(site) == CheckSite::BarrierArrival && !site.detail[0];
                         })),
      warps(scene.warps) {}

void Waits::start(ThreadId first) {
  firstThread = first;
  for (Warp &warp : warps)
    warp.inCollective = warp.inCluster = warp.missed = 0;
  barriers.clear();
  pastBarriers.reset();
}

void Waits::noteSite(const Event &event) {
  auto &sites = warps[event.warp].sites;
  if (event.lanes == ~0U)
    sites.fill(event.site);
  else
    forEachBit(event.lanes, [&](unsigned lane) { sites[lane] = event.site; });
}

Waits::Barrier &Waits::barrierOf(const Event &event, unsigned &id) {
  id = firstOperand(event, 0) % engine::Rendezvous::barrierCount;
  if (barriers.size() <= id)
    barriers.resize(id + 1);
  return barriers[id];
}

void Waits::arriveAtBarrier(const Event &event) {
  unsigned id;
  Barrier &barrier = barrierOf(event, id);
  const uint32_t threads = firstOperand(event, 1);
  const Place here{event.site, firstOf(event.warp, event.lanes)};
  if (Warp &warp = warps[event.warp]; warp.missed & event.lanes) {
    const LaneMask absent = std::exchange(warp.missed, 0);
    reportAbsent(warp.missedAt, absent, {event.site, firstOf(event.warp, absent & event.lanes)});
  }
  if (!barrier.arrivals) {
    barrier.first = here;
    barrier.isWholeBlock = !threads || (threads >= scene.block.volume() && !hasArrivals);
  } else if (!threads && !id && barrier.first.site != event.site) {
    scene.report(
        Kind::BarrierDivergence, event.site, here.thread,
        [&](Finding &finding) {
          finding.message = "the block's threads wait at different barriers";
          finding.notes.push_back({"others wait here",
                                   scene.locate(barrier.first.site, barrier.first.thread),
                                   /*isOtherSide=*/true});
        },
        scene.stackOf(barrier.first.site));
  }
  noteSite(event);
  if (scene[event.site].detail[0])
    barrier.waiting[event.warp] |= event.lanes;
  if (!barrier.isWholeBlock)
    ordering.arrive(id, event.warp, event.lanes);
  // Others may use the barrier again before any of these has departed.
  if ((barrier.arrivals += std::popcount(event.lanes)) >= threads && threads)
    complete(id);
}

void Waits::departFromBarrier(const Event &event) {
  unsigned id;
  if (barrierOf(event, id).waiting[event.warp] & event.lanes)
    complete(id);
}

void Waits::complete(unsigned id) {
  Barrier &barrier = barriers[id];
  if (barrier.isWholeBlock)
    ordering.syncBlock();
  else
    ordering.depart(id, barrier.waiting);
  if (barrier.isWholeBlock && pastBarriers)
    scene.report(
        Kind::BarrierDivergence, barrier.first.site, barrier.first.thread, [&](Finding &finding) {
          finding.message = formatv("only {0} of the block's {1} threads reach this barrier",
                                    barrier.arrivals, scene.block.volume());
          finding.notes.push_back({"others go round it, and work on here",
                                   scene.locate(pastBarriers->site, pastBarriers->thread)});
        });
  barrier.waiting = {};
  barrier.arrivals = 0;
}

void Waits::passBarriers(const Event &event) {
  if (!pastBarriers)
    pastBarriers = {event.site, firstOf(event.warp, event.lanes)};
}

void Waits::arriveAtCollective(const Event &event) {
  const uint64_t *members = event.values.operands[0];
  if (event.lanes == ~0U &&
      uint32_t(std::accumulate(members, members + warpSize, ~uint64_t(0), std::bit_and())) == ~0U)
    return ordering.syncLanes(event.warp, event.lanes, scene[event.site].detail[0]);
  Warp &warp = warps[event.warp];
  forEachBit(event.lanes, [&](unsigned lane) { warp.members[lane] = members[lane]; });
  noteSite(event);
  warp.inCollective |= event.lanes;
  if (const LaneMask unnamed =
          event.lanes & lanesWhere([&](unsigned lane) { return !(members[lane] >> lane & 1); }))
    scene.report(
        Kind::WarpMask, event.site, firstOf(event.warp, unnamed),
        [&](Finding &finding) {
          const unsigned lane = std::countr_zero(unnamed);
          finding.message =
              formatv("lane {0} calls a warp collective whose mask, {1:x8}, leaves it out", lane,
                      members[lane]);
        },
        nullptr, std::popcount(unnamed));
}

void Waits::departFromCollective(const Event &event) {
  Warp &warp = warps[event.warp];
  while (const LaneMask left = warp.inCollective & event.lanes) {
    const unsigned lane = std::countr_zero(left);
    const uint32_t members = warp.members[lane], site = warp.sites[lane];
    const LaneMask alike = warp.inCollective & lanesWhere([&](unsigned other) {
                             return warp.members[other] == members;
                           });
    const LaneMask group = (alike & members) | 1U << lane;
    const Place here{site, firstOf(event.warp, left)};
    if (const LaneMask differing = members & left & ~alike) {
      scene.report(Kind::WarpMask, site, here.thread, [&](Finding &finding) {
        const unsigned other = std::countr_zero(differing);
        finding.message = formatv("the mask {0:x8} names lane {1}, whose own mask is {2:x8}",
                                  members, other, warp.members[other]);
      });
    } else if (const LaneMask absent = members & scene.lanesOf(event.warp) & ~group;
               absent && members >> lane & 1) {
      warp.missed = absent; // which is fine if they are on their way out
      warp.missedAt = here;
    }
    warp.inCollective &= ~group;
    ordering.syncLanes(event.warp, group, scene[site].detail[0]);
  }
}

void Waits::arriveInCluster(const Event &event) {
  noteSite(event);
  warps[event.warp].inCluster |= event.lanes;
  ordering.arriveInCluster(event.warp, event.lanes);
}

void Waits::departInCluster(const Event &event) {
  warps[event.warp].inCluster &= ~event.lanes;
  ordering.departInCluster(event.warp, event.lanes);
}

void Waits::reportAbsent(Place collective, LaneMask absent, Place elsewhere) const {
  scene.report(Kind::WarpMask, collective.site, collective.thread, [&](Finding &finding) {
    finding.message = formatv(
        "the mask of this warp collective names lanes that neither come nor exit: {0:x8}", absent);
    finding.notes.push_back(
        {"they wait here instead", scene.locate(elsewhere.site, elsewhere.thread)});
  });
}

void Waits::explainStuckCollectives() const {
  for (auto [index, warp] : enumerate(warps)) {
    if (!warp.inCollective)
      continue;
    const unsigned lane = std::countr_zero(warp.inCollective);
    LaneMask elsewhere =
        warp.inCollective & lanesWhere([&](unsigned other) {
          return warp.members[other] != warp.members[lane] || warp.sites[other] != warp.sites[lane];
        });
    for (const Barrier &barrier : barriers)
      elsewhere |= barrier.waiting[index];
    if (const LaneMask absent = elsewhere & warp.members[lane])
      reportAbsent({warp.sites[lane], firstOf(index, warp.inCollective)}, absent,
                   {warp.sites[std::countr_zero(absent)], firstOf(index, absent)});
  }
}

void Waits::reportDeadlock(ArrayRef<Group> polling) const {
  explainStuckCollectives();
  MapVector<uint32_t, Group> groups;
  auto add = [&](const Group &group) {
    if (const auto [known, added] = groups.insert({group.site, group}); !added)
      known->second.threads += group.threads;
  };
  for_each(polling, add);
  for (auto [index, warp] : enumerate(warps)) {
    LaneMask waiting = warp.inCollective | warp.inCluster;
    for (const Barrier &barrier : barriers)
      waiting |= barrier.waiting[index];
    forEachBit(waiting,
               [&](unsigned lane) { add({warp.sites[lane], firstOf(index, 1U << lane), 1}); });
  }
  if (groups.empty())
    return;
  auto describe = [&](const Group &group) {
    return counted(group.threads, "thread of the block waits", "threads of the block wait") + " " +
           describeWait(kindOf(scene[group.site])).str();
  };
  const Group &first = groups.front().second;
  scene.report(Kind::Deadlock, first.site, first.first, [&](Finding &finding) {
    finding.message = "deadlock: " + describe(first);
    for (const Group &group : drop_begin(make_second_range(groups)))
      finding.notes.push_back(
          {describe(group), scene.locate(group.site, group.first), /*isOtherSide=*/true});
  });
}

} // namespace softwarp::check
