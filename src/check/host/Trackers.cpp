// What each kind of work in a stream means to the checker: what it touches, and what it does to the
// record of initialised memory.
#include "check/Liveness.h"
#include "check/host/HostSide.h"
#include "check/host/Misuse.h"
#include "check/kernel/KernelChecks.h"
#include "check/kernel/Origins.h"
#include "device/Context.h"
#include "device/launch/Function.h"

#include <cstring>

using namespace llvm;

namespace softwarp::check {
namespace {

namespace activity = device::activity;
using device::Extent;
using device::Place;

/// Calls `visit(toRow, fromRow, bytes)`, once if both places are dense.
void forEachRow(const Place &to, const Place &from, Extent extent, auto visit) {
  const auto isDense = [&](const Place &place) {
    return (extent.height == 1 && extent.depth == 1) ||
           (place.pitch == extent.width &&
            (extent.depth == 1 || place.rowsPerSlice == extent.height));
  };
  if (isDense(to) && isDense(from))
    return visit(to.start, from.start, extent.width * extent.height * extent.depth);
  for (uint64_t z = 0; z < extent.depth; ++z)
    for (uint64_t y = 0; y < extent.height; ++y)
      visit(to.at({0, y, z}).start, from.at({0, y, z}).start, extent.width);
}

/// `use` is what was done with the bytes at `site`, such as "copied to the host".
void reportUninitialised(const UndefinedByte &found, const CallSite &site, const Twine &use) {
  if (found.origin)
    return reportResult(found.origin, [&] {
      return Note{("the result is " + use + " here").str(), site.locate()};
    });
  report({Kind::Uninitialized, &site}, [&] {
    Finding finding{.message = ("memory that was never written is " + use).str(),
                    .where = site.locate()};
    if (const RecordRef record = allocations().find(found.at))
      finding.notes = record->explain(found.at);
    return finding;
  });
}

struct Placement {
  HostSide &side;
  const device::Stream &stream;
  bool synchronous;
};

class WorkTracker : public device::Tracker, public std::enable_shared_from_this<WorkTracker> {
public:
  WorkTracker(const Placement &placement, Work::Kind kind, std::string name = "")
      : side(placement.side), context(placement.stream.context),
        timeline(placement.synchronous ? hostTimeline : placement.stream.id),
        work(std::make_shared<Work>(kind, std::move(name))) {
    work->inDefaultStream = placement.stream.order == device::Stream::Order::Legacy;
    if (work->touchesMemory())
      work->site = &CallSite::here();
  }

  void queued(ArrayRef<Tracker *> after) final {
    std::vector<Pending::Ref> awaitedWork;
    for (Tracker *tracker : after) {
      auto &other = static_cast<WorkTracker &>(*tracker);
      earlier.push_back(other.work);
      awaitedWork.emplace_back(other.shared_from_this(), &other.pending);
    }
    pending.queue(std::move(awaitedWork));
    if (!isChosen(Kind::StreamRace))
      return;
    side.races.queued(work, timeline, known);
    if (work->touchesMemory() && timeline != hostTimeline)
      side.watch.close(known, work->isOpaque());
  }

  void started() final {
    pending.start(/*onlyWaits=*/work->kind == Work::Kind::Order);
    if (isChosen(Kind::StreamRace))
      side.races.started(*work, earlier);
    earlier.clear();
    runs = context.fault() == cudaSuccess;
    if (runs)
      begin();
  }

  void ranWithin(Tracker &last) final {
    if (isChosen(Kind::StreamRace))
      side.races.orderAfter(*work, *static_cast<WorkTracker &>(last).work);
  }

  void finished() final {
    Footprint footprint = runs ? end() : Footprint();
    if (isChosen(Kind::StreamRace)) {
      if (work->isOpaque())
        side.watch.noteReached(footprint);
      side.races.finished(work, std::move(footprint));
    }
    pending.finish();
  }

  void awaited() final {
    if (isChosen(Kind::StreamRace) && side.races.awaited(*work))
      side.watch.release();
  }

protected:
  // Neither is called for work that a failed context skips.
  virtual void begin() {}
  virtual Footprint end() { return known; }

  HostSide &side;
  const device::Context &context;
  const Timeline timeline;
  const WorkRef work;
  Footprint known; ///< What it will touch, as far as its call tells.

private:
  Pending pending;
  std::vector<WorkRef> earlier;
  bool runs = false;
};

class LaunchTracker final : public WorkTracker {
public:
  LaunchTracker(const Placement &placement, const activity::Launch &launch)
      : WorkTracker(placement, Work::Kind::Kernel, launch.function.kernel.displayName()),
        check(checkLaunch(launch)) {
    SmallVector<DeviceAddress, 32> words(launch.parameters.size() / sizeof(DeviceAddress));
    std::memcpy(words.data(), launch.parameters.data(), words.size_in_bytes());
    side.watch.noteReached(words);
  }

  passes::Probes probes() const override { return check->probes(); }
  void launching(engine::Launch &launch) override { check->launching(launch); }
  void launched(const std::optional<engine::KernelFault> &fault) override {
    check->launched(fault);
  }
  void descending(const activity::Launch &child) override { check->descending(child); }

private:
  /// An event may keep this tracker for long, so it lets go of the check.
  Footprint end() override { return std::exchange(check, nullptr)->takeFootprint(); }

  std::shared_ptr<LaunchCheck> check;
};

class CopyTracker final : public WorkTracker {
public:
  CopyTracker(const Placement &placement, const activity::Copy &box)
      : WorkTracker(placement, Work::Kind::Copy), box(box), to(sideOf(box.to)),
        from(sideOf(box.from)) {
    forEachRow(box.to, box.from, box.extent,
               [&](DeviceAddress toRow, DeviceAddress fromRow, uint64_t bytes) {
                 if (to != Memory::Pageable)
                   known.push_back({{toRow, bytes}, /*writes=*/true});
                 if (from != Memory::Pageable)
                   known.push_back({{fromRow, bytes}, /*writes=*/false});
               });
  }

private:
  enum class Memory { Pageable, Shared, Device };

  Memory sideOf(const Place &place) const {
    const device::AllocationRef allocation = context.memory.find(place.start);
    return !allocation                  ? Memory::Pageable
           : allocation->hostCanTouch() ? Memory::Shared
                                        : Memory::Device;
  }

  // Padding that was never written may go to the host, but not what was computed from it.
  void begin() override {
    if (!followsValues())
      return;
    std::optional<UndefinedByte> found;
    forEachRow(box.to, box.from, box.extent,
               [&](DeviceAddress toRow, DeviceAddress fromRow, uint64_t bytes) {
                 if (from == Memory::Device && to == Memory::Device)
                   return copyInitialised(toRow, fromRow, bytes);
                 if (from == Memory::Device && !found)
                   found = findUndefined({fromRow, bytes}, /*onlyComputed=*/true);
                 if (to != Memory::Pageable)
                   setInitialised({toRow, bytes}, true);
               });
    if (found)
      reportUninitialised(*found, *work->site, "copied to the host");
  }

  const device::Box box;
  const Memory to, from;
};

/// For work that only reads or overwrites what `known` says.
class PlainTracker final : public WorkTracker {
public:
  PlainTracker(const Placement &placement, const activity::Fill &fill)
      : WorkTracker(placement, Work::Kind::Fill) {
    forEachRow(fill.to, fill.to, fill.extent,
               [&](DeviceAddress row, DeviceAddress, uint64_t bytes) {
                 known.push_back({{row, bytes}, /*writes=*/true});
               });
  }
  PlainTracker(const Placement &placement, const activity::Value &value)
      : WorkTracker(placement, Work::Kind::Value) {
    known.push_back({{value.address, value.bytes},
                     value.kind == device::ValueAccess::Kind::Write,
                     Strength::Signal});
  }

private:
  void begin() override {
    for (const Touch &touch : known)
      if (touch.writes && followsValues())
        setInitialised(touch.range, true);
  }
};

class LibraryTracker final : public WorkTracker {
public:
  LibraryTracker(const Placement &placement, const activity::LibraryCall &call)
      : WorkTracker(placement, Work::Kind::LibraryCall, call.name.str()),
        onlyMoves(call.onlyMoves) {}

  void accessed(const device::Access &access) override {
    const Place place{.start = access.start, .pitch = access.pitch};
    forEachRow(place, place, {access.width, access.rows},
               [&](DeviceAddress row, DeviceAddress, uint64_t bytes) {
                 for (const device::Use use : {device::Use::Read, device::Use::Write})
                   if (unsigned(access.use) & unsigned(use))
                     touch({{row, bytes}, use == device::Use::Write}, access.argument);
               });
  }
  void refused(const device::Access &access) override {
    reportBadArgument(work->name, access, *work->site);
  }

private:
  void touch(const Touch &touch, StringRef argument) {
    touched.push_back(touch);
    if (!followsValues())
      return;
    if (touch.writes)
      return setInitialised(touch.range, true);
    const auto found =
        hasReported ? std::nullopt : findUndefined(touch.range, /*onlyComputed=*/onlyMoves);
    if (found)
      reportUninitialised(*found, *work->site,
                          "read by " + work->name + (onlyMoves ? "" : " through its argument ") +
                              argument);
    hasReported |= found.has_value();
  }
  Footprint end() override { return std::move(touched); }

  const bool onlyMoves;
  Footprint touched;
  bool hasReported = false;
};

/// Both count as writes, since no other work may be using the memory.
class LifetimeTracker final : public WorkTracker {
public:
  LifetimeTracker(const Placement &placement, Work::Kind kind, const device::Allocation &allocation)
      : WorkTracker(placement, kind, nameOf(kind, allocation)),
        record(allocations().recordOf(allocation)) {
    known.push_back({allocation.range(), /*writes=*/true});
    record->queuedFrees += kind == Work::Kind::Free;
  }

private:
  static const char *nameOf(Work::Kind kind, const device::Allocation &allocation) {
    if (allocation.origin == device::Origin::Graphics)
      return kind == Work::Kind::Free ? "unmapping" : "mapping";
    return kind == Work::Kind::Free ? "free" : "allocation";
  }

  void begin() override {
    if (work->kind == Work::Kind::Free) {
      record->freedAt = work->site;
      side.endLife(record);
      --record->queuedFrees;
    } else if (record->origin == device::Origin::Graph) {
      record->freedAt = nullptr;
      side.beginLife(record);
    } else if (record->origin == device::Origin::Pool && !record->live) {
      side.beginLife(record);
    }
  }

  const RecordRef record;
};

} // namespace

std::shared_ptr<device::Tracker> makeTracker(HostSide &side, const device::Stream &stream,
                                             const device::Activity &what, bool synchronous) {
  const Placement placement{side, stream, synchronous};
  using Made = std::shared_ptr<device::Tracker>;
  using std::make_shared;
  return std::visit<Made>(
      makeVisitor(
          [&](activity::Order) { return make_shared<WorkTracker>(placement, Work::Kind::Order); },
          [&](activity::HostFunction) {
            return make_shared<WorkTracker>(placement, Work::Kind::HostFunction);
          },
          [&](const activity::Launch &launch) {
            return make_shared<LaunchTracker>(placement, launch);
          },
          [&](const activity::Copy &copy) { return make_shared<CopyTracker>(placement, copy); },
          [&](const activity::Fill &fill) { return make_shared<PlainTracker>(placement, fill); },
          [&](const activity::Value &value) { return make_shared<PlainTracker>(placement, value); },
          [&](const activity::LibraryCall &call) {
            return make_shared<LibraryTracker>(placement, call);
          },
          [&](const activity::Allocate &made) {
            return make_shared<LifetimeTracker>(placement, Work::Kind::Allocate, made.allocation);
          },
          [&](const activity::Free &freed) {
            return make_shared<LifetimeTracker>(placement, Work::Kind::Free, freed.allocation);
          }),
      what);
}

} // namespace softwarp::check
