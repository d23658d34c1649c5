// Races between streams, and between the host and a stream.
//
// Each piece of work has a clock, which follows from the order that the program asked for. When
// work finishes, its footprint is held against the history of every timeline that its clock does
// not cover, and joins its own. So of two racing pieces, the one that finishes last finds the race,
// whether or not they overlapped in time.
//
// Programs also order work through flags in memory:
//
//   stream 1:  data = ...; fence; flag = 1         stream 2:  while (!flag) {}; use(data)
//
// A conflict between two atomic or volatile accesses is such a message, and makes all of the
// writer count as earlier than the reader. The reader may finish first, so a conflict between
// plain accesses is only a suspect until no work is running, when all messages are known.
#pragma once

#include "check/Collector.h"
#include "check/host/History.h"

#include <atomic>
#include <mutex>

namespace softwarp::check {

/// Any thread may call it. `work` is as the device's trackers tell of it, in that order.
class StreamRaces {
public:
  /// `footprint` is what is known of it already.
  void queued(const WorkRef &work, Timeline timeline, const Footprint &footprint);
  void started(Work &work, llvm::ArrayRef<WorkRef> after);
  /// For work that has started, and has since waited for `earlier`.
  void orderAfter(Work &work, const Work &earlier);
  void finished(const WorkRef &work, Footprint footprint);
  /// True if the host has now waited for all work that touches memory.
  bool awaited(const Work &work);

  void hostTouched(const Touch &touch, const CallSite &site);
  /// Whether host code could race by touching `range`, which kernels may or may not reach.
  bool isAtStake(engine::AddressRange range, bool kernelsReach);

  /// Reports the suspects that no message so far acquits.
  void settle();

private:
  struct Side {
    WorkRef work;
    Touch touch;
  };
  struct Suspect {
    Side earlier, later; ///< In the order of their calls.
    uint64_t count;
  };
  /// All that `sender` covers is over by the moment `receiver`.
  struct Message {
    Clock sender;
    Moment receiver;
  };

  static Finding describe(const Suspect &suspect);
  void tickHost();
  void judge(const WorkRef &work, Footprint footprint);
  void judgeConflict(const Side &own, const Side &other);
  void exchangeWithHost(const Work &work, const Footprint &footprint);
  void addMessage(const Clock &sender, Timeline receiver);
  bool isHeardBy(const Work &work, Clock clock) const;
  void settleLocked();

  std::mutex mutex;
  uint64_t ticks = 0, floor = 0;
  Clock host;
  std::map<Timeline, History> histories;
  std::map<const Work *, const Footprint *> unfinished; ///< Those that touch memory.
  size_t unfinishedOpaque = 0, running = 0;
  std::map<FindingKey, Suspect> suspects;
  std::vector<Message> messages;
  bool lostMessages = false;
};

} // namespace softwarp::check
