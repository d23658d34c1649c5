#include "check/host/StreamRaces.h"

#include "check/Allocations.h"

using namespace llvm;

namespace softwarp::check {
namespace {

constexpr size_t mostMessages = 4096;

bool overlap(AddressRange a, AddressRange b) { return a.contains(b.start) || b.contains(a.start); }

/// Only a kernel's accesses show how they were meant. A copy's or the host's may be a flag's too.
bool isMessage(const Work &work, Strength own, const Work &otherWork, Strength other) {
  if (work.kind == Work::Kind::Kernel && otherWork.kind == Work::Kind::Kernel)
    return own != Strength::Plain && other != Strength::Plain;
  const auto isLifetime = [](const Work &each) {
    return each.kind == Work::Kind::Allocate || each.kind == Work::Kind::Free;
  };
  return (own == Strength::Signal || other == Strength::Signal) && !isLifetime(work) &&
         !isLifetime(otherWork);
}

std::string nameOfTimeline(const Work &work) {
  return work.moment.timeline == hostTimeline ? "the host"
         : work.inDefaultStream               ? "the default stream"
                                              : "stream " + std::to_string(work.moment.timeline);
}

std::string nameOfAccess(const Work &work, const Touch &touch) {
  const std::string access = touch.writes ? "write" : "read";
  switch (work.kind) {
  case Work::Kind::Copy:
    return access + " by a copy";
  case Work::Kind::Fill:
    return access + " by a memset";
  case Work::Kind::LibraryCall:
    return access + " by " + work.name;
  case Work::Kind::Allocate:
  case Work::Kind::Free:
    return work.name;
  case Work::Kind::HostCode:
    return access + " by host code";
  default:
    return access;
  }
}

Location locate(const Work &work, const Touch &touch) {
  Location where = touch.site ? Location{*touch.site} : work.site->locate();
  if (work.kind == Work::Kind::Kernel)
    where.kernel = work.name;
  return where;
}

} // namespace

Finding StreamRaces::describe(const Suspect &suspect) {
  const auto &[earlier, later, count] = suspect;
  Finding finding{.message = "stream race: unordered " + nameOfAccess(*later.work, later.touch),
                  .where = locate(*later.work, later.touch)};
  const auto noteLaunch = [&](const Side &side) {
    if (side.touch.site)
      finding.notes.push_back(
          {"launched here, in " + nameOfTimeline(*side.work), side.work->site->locate()});
  };
  noteLaunch(later);
  finding.notes.push_back({nameOfTimeline(*later.work) + " has not waited for " +
                               nameOfTimeline(*earlier.work) + ", which has this " +
                               nameOfAccess(*earlier.work, earlier.touch),
                           locate(*earlier.work, earlier.touch), /*isOtherSide=*/true});
  noteLaunch(earlier);
  const DeviceAddress address = std::max(earlier.touch.range.start, later.touch.range.start);
  if (const RecordRef record = allocations().find(address))
    finding.notes.push_back(record->explain(address).front());
  return finding;
}

void StreamRaces::tickHost() { host.advance({hostTimeline, ++ticks}); }

void StreamRaces::queued(const WorkRef &work, Timeline timeline, const Footprint &footprint) {
  const std::lock_guard lock(mutex);
  work->moment = {timeline, ++ticks};
  work->clock = host;
  work->clock.advance(work->moment);
  tickHost();
  if (work->touchesMemory())
    unfinished[work.get()] = &footprint;
  unfinishedOpaque += work->isOpaque();
}

// A host function may wake any of the program's threads, and wait for any.
void StreamRaces::started(Work &work, ArrayRef<WorkRef> after) {
  const std::lock_guard lock(mutex);
  for (const WorkRef &earlier : after)
    work.clock.join(earlier->clock, floor);
  if (work.kind == Work::Kind::HostFunction)
    host.join(work.clock, floor);
  running += work.touchesMemory();
}

void StreamRaces::orderAfter(Work &work, const Work &earlier) {
  const std::lock_guard lock(mutex);
  work.clock.join(earlier.clock, floor);
}

void StreamRaces::finished(const WorkRef &work, Footprint footprint) {
  const std::lock_guard lock(mutex);
  if (work->kind == Work::Kind::HostFunction) {
    work->clock.join(host, floor);
    tickHost();
  }
  if (!work->touchesMemory())
    return;
  unfinished.erase(work.get());
  unfinishedOpaque -= work->isOpaque();
  --running;
  exchangeWithHost(*work, footprint);
  judge(work, std::move(footprint));
}

bool StreamRaces::awaited(const Work &work) {
  const std::lock_guard lock(mutex);
  host.join(work.clock, floor);
  if (!unfinished.empty() || any_of(histories, [&](const auto &entry) {
        return !host.covers({entry.first, entry.second.latestTick()});
      }))
    return false;
  // Everything so far comes before everything that is still to come.
  histories.clear();
  messages.clear();
  lostMessages = false;
  floor = ticks;
  host = {};
  tickHost();
  return true;
}

void StreamRaces::hostTouched(const Touch &touch, const CallSite &site) {
  const std::lock_guard lock(mutex);
  const Moment now{hostTimeline, host.at(hostTimeline)};
  judge(std::make_shared<Work>(
            Work{.kind = Work::Kind::HostCode, .site = &site, .moment = now, .clock = host}),
        {touch});
}

bool StreamRaces::isAtStake(AddressRange range, bool kernelsReach) {
  const std::lock_guard lock(mutex);
  bool atStake = kernelsReach && unfinishedOpaque > 0;
  for (auto entry = unfinished.begin(); entry != unfinished.end() && !atStake; ++entry)
    atStake = !entry->first->isOpaque() && any_of(*entry->second, [&](const Touch &touch) {
      return overlap(touch.range, range);
    });
  for (auto &[timeline, history] : histories)
    if (!atStake && !host.covers({timeline, history.latestTick()}))
      history.forEachConflict({range, /*writes=*/true}, [&](const WorkRef &work, const Touch &) {
        atStake |= !host.covers(work->moment);
      });
  return atStake;
}

void StreamRaces::judge(const WorkRef &work, Footprint footprint) {
  work->memoryVersion = allocations().version();
  std::erase_if(footprint, [](const Touch &touch) { return touch.range.size == 0; });
  for (auto &[timeline, history] : histories)
    if (timeline != work->moment.timeline && !work->clock.covers({timeline, history.latestTick()}))
      for (const Touch &touch : footprint)
        history.forEachConflict(touch, [&](const WorkRef &other, const Touch &overlap) {
          if (!work->clock.covers(other->moment) && !other->clock.covers(work->moment))
            judgeConflict({work, touch}, {other, overlap});
        });
  if (!footprint.empty())
    histories[work->moment.timeline].add(work, std::move(footprint));
  if (running == 0)
    settleLocked();
}

void StreamRaces::judgeConflict(const Side &own, const Side &other) {
  if (isMessage(*own.work, own.touch.strength, *other.work, other.touch.strength)) {
    if (own.touch.writes != other.touch.writes) {
      const auto &[sender, receiver] =
          own.touch.writes ? std::tie(own, other) : std::tie(other, own);
      addMessage(sender.work->clock, receiver.work->moment.timeline);
    }
    return;
  }
  const RecordRef record = allocations().find(other.touch.range.start);
  if (record && record->birth > other.work->memoryVersion)
    return; // the addresses have been given out again

  const auto &[earlier, later] =
      own.work->moment.tick < other.work->moment.tick ? std::tie(own, other) : std::tie(other, own);
  // One missing wait is one mistake, however many of the two kernels' lines it affects. The names
  // tell the nodes of one graph apart.
  const FindingKey key{Kind::StreamRace, earlier.work->site, later.work->site,
                       hash_combine(earlier.work->name, later.work->name)};
  Suspect &suspect = suspects.try_emplace(key, Suspect{earlier, later, 1}).first->second;
  if (suspect.earlier.work != earlier.work || suspect.later.work != later.work)
    suspect = {earlier, later, suspect.count + 1};
}

/// Not all of the host's accesses are seen, so it is taken to use every flag that it can reach.
void StreamRaces::exchangeWithHost(const Work &work, const Footprint &footprint) {
  bool sends = false, receives = false;
  for (const Touch &touch : footprint)
    if (bool &uses = touch.writes ? sends : receives; !uses && touch.strength == Strength::Signal) {
      const RecordRef record = allocations().find(touch.range.start);
      uses = record && record->changesUnseen();
    }
  if (sends)
    addMessage(work.clock, hostTimeline);
  if (receives)
    addMessage(host, work.moment.timeline);
}

/// A history forgets which work first looked at a flag, so all that could have is taken to.
void StreamRaces::addMessage(const Clock &sender, Timeline receiver) {
  Message message{sender, {receiver, sender.at(receiver) + 1}};
  for (Message &known : messages)
    if (known.receiver.timeline == receiver && known.receiver.tick == message.receiver.tick)
      return known.sender.join(sender, floor);
  if (messages.size() < mostMessages)
    return messages.push_back(std::move(message));
  lostMessages = true;
  reportLimit("streams passed too many messages through memory between two synchronisations, so "
              "races among them were not looked for");
}

bool StreamRaces::isHeardBy(const Work &work, Clock clock) const {
  std::vector<bool> heard(messages.size());
  for (bool learnt = true; learnt && !clock.covers(work.moment);) {
    learnt = false;
    for (const auto [index, message] : enumerate(messages))
      if (!heard[index] && clock.covers(message.receiver)) {
        clock.join(message.sender, floor);
        heard[index] = learnt = true;
      }
  }
  return clock.covers(work.moment);
}

void StreamRaces::settleLocked() {
  for (const auto &[key, suspect] : std::exchange(suspects, {})) {
    const Work &earlier = *suspect.earlier.work, &later = *suspect.later.work;
    if (!lostMessages && !isHeardBy(earlier, later.clock) && !isHeardBy(later, earlier.clock))
      report(key, [&] { return describe(suspect); }, suspect.count);
  }
}

void StreamRaces::settle() {
  const std::lock_guard lock(mutex);
  settleLocked();
}

} // namespace softwarp::check
