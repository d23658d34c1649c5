// The tool that `softwarp profile` loads into each process: it logs all that the timeline shows,
// and has launches counted.
#include "device/Context.h"
#include "device/launch/Function.h"
#include "jit/CompiledKernel.h"
#include "profile/tool/Hardware.h"
#include "profile/tool/LaunchCounter.h"
#include "profile/tool/LogWriter.h"
#include "support/LaunchFilter.h"
#include "support/Settings.h"

#include <unistd.h>

using namespace llvm;

namespace softwarp::profile {
namespace {

namespace activity = device::activity;

log::Time now() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// What a forked child starts afresh, as another thread may have held its locks.
struct Process {
  LogWriter log;
  std::once_flag describesCard;
  LaunchFilter filter;

  std::mutex mutex; ///< For the rest.
  std::vector<std::unique_ptr<MemoryModel>> spareModels;
  std::map<std::pair<pid_t, std::string>, std::vector<uint64_t>> pushedRanges;
  uint64_t lastPushed = UINT64_MAX; ///< They count down, away from the ids that NVTX gives.
};

log::Slot slotIn(const device::Stream &stream) {
  return {uint32_t(stream.context.device.ordinal), stream.id, now()};
}

class SpanTracker final : public device::Tracker {
public:
  SpanTracker(LogWriter &log, log::Span span, std::string name)
      : log(log), span(span), name(std::move(name)) {}

  void started() override { span.slot.start = now(); }

  void finished() override {
    span.slot.end = now();
    log.write([&] {
      span.name = log.intern(name);
      log.add(span);
    });
  }

private:
  LogWriter &log;
  log::Span span;
  const std::string name;
};

class LaunchTracker final : public device::Tracker {
public:
  LaunchTracker(Process &process, const device::Stream &stream, const activity::Launch &launch,
                StringRef name)
      : process(process), card(stream.context.device), name(name),
        record(recordOf(launch, slotIn(stream))) {}

  passes::Probes probes() const override { return passes::Probes::Counters; }

  void launching(engine::Launch &launch) override {
    const uint64_t multiprocessors = describe(card).multiprocessors;
    const uint64_t resident = std::min<uint64_t>(record.occupancy.blocks,
                                                 divideCeil(record.grid.volume(), multiprocessors));
    borrowModel();
    model->reset(multiprocessors, l1Bytes(card, resident, record.sharedBytes),
                 card[cudaDevAttrL2CacheSize]);
    counter =
        std::make_unique<LaunchCounter>(launch.kernel->sites, *model, resident * multiprocessors,
                                        divideCeil(record.block.volume(), lanesPerWarp));
    launch.observer = counter.get();
    record.slot.start = now();
  }

  void launched(const std::optional<engine::KernelFault> &fault) override {
    record.slot.end = now();
    const LaunchCounter::Results results = std::exchange(counter, nullptr)->results();
    process.log.write([&] { compose(process.log, results, fault ? fault->description : ""); });
    const std::lock_guard lock(process.mutex);
    process.spareModels.push_back(std::move(model));
  }

  void descending(const activity::Launch &child) override {
    name = child.function.kernel.displayName();
    record = recordOf(child, record.slot);
  }

private:
  static log::Launch recordOf(const activity::Launch &launch, log::Slot slot) {
    return {.grid = launch.config.grid,
            .block = launch.config.block,
            .sharedBytes = uint32_t(launch.staticSharedBytes + launch.config.dynamicSharedBytes),
            .occupancy = occupancyOf(launch),
            .slot = slot};
  }

  void borrowModel() {
    const std::lock_guard lock(process.mutex);
    if (process.spareModels.empty())
      process.spareModels.push_back(std::make_unique<MemoryModel>());
    model = std::move(process.spareModels.back());
    process.spareModels.pop_back();
  }

  void compose(LogWriter &log, const LaunchCounter::Results &results, StringRef fault) {
    for (auto [line, request] : results.worst) {
      request.position = {log.intern(line.first), line.second};
      log.add(request);
    }
    std::vector<log::Count> counts;
    for (const auto &[line, counters] : results.lines) {
      const log::Position position = {log.intern(line.first), line.second};
      for (const auto [counter, value] : enumerate(counters.values))
        if (value)
          counts.push_back({position, Counter(counter), value});
    }
    record.kernel = log.intern(name);
    record.fault = log.intern(fault);
    log.add(record, counts);
  }

  Process &process;
  const device::Card &card;
  std::string name;
  log::Launch record;
  std::unique_ptr<MemoryModel> model;
  std::unique_ptr<LaunchCounter> counter;
};

uint64_t bytesOf(device::Extent extent) { return extent.width * extent.height * extent.depth; }

std::string sideOf(const device::Stream &stream, const device::Place &place) {
  const device::AllocationRef allocation = stream.context.memory.find(place.start);
  return allocation && !allocation->isOnHost() ? "device" : "host";
}

class Profiler final : public device::Observer {
public:
  std::shared_ptr<device::Tracker> track(const device::Stream &stream, const device::Activity &work,
                                         bool) override {
    const auto span = [&](log::Activity activity, std::string name, uint64_t bytes) {
      return std::make_shared<SpanTracker>(
          process->log, log::Span{activity, {}, bytes, 0, slotIn(stream)}, std::move(name));
    };
    if (const auto *launch = std::get_if<activity::Launch>(&work))
      return trackLaunch(stream, *launch);
    if (!isOn)
      return std::make_shared<device::Tracker>();
    if (const auto *copy = std::get_if<activity::Copy>(&work))
      return span(log::Activity::Copy,
                  "copy, " + sideOf(stream, copy->from) + " to " + sideOf(stream, copy->to),
                  bytesOf(copy->extent));
    if (const auto *fill = std::get_if<activity::Fill>(&work))
      return span(log::Activity::Fill, "fill", bytesOf(fill->extent));
    if (const auto *call = std::get_if<activity::LibraryCall>(&work))
      return span(log::Activity::Library, call->name.str(), 0);
    return std::make_shared<device::Tracker>();
  }

  void annotated(const device::Annotation &annotation) override {
    using enum device::Annotation::Kind;
    const uint64_t range = annotation.kind == Push || annotation.kind == Pop ? pushOrPop(annotation)
                                                                             : annotation.range;
    const log::Time time = now();
    LogWriter &log = process->log;
    if (annotation.kind == Pop || annotation.kind == End)
      log.write([&] { log.add(log::RangeEnd{range, time}); });
    else if (isOn)
      log.write([&] {
        const std::string prefix = annotation.domain.empty() ? "" : annotation.domain.str() + ": ";
        log.add(log::Span{annotation.kind == Mark ? log::Activity::Mark : log::Activity::Range,
                          log.intern(prefix + annotation.text.str()),
                          0,
                          range,
                          {0, uint64_t(gettid()), time, time, time}});
      });
  }

  void profilingSwitched(bool on) override {
    if (!wasSwitched.exchange(true) && on)
      process->log.write([&] { process->log.add(log::FirstStart{now()}); });
    isOn = on;
  }

  void forked() override { process = new Process; }

private:
  std::shared_ptr<device::Tracker> trackLaunch(const device::Stream &stream,
                                               const activity::Launch &launch) {
    LogWriter &log = process->log;
    const device::Kernel &kernel = launch.function.kernel;
    if (!isOn || !process->filter.admits(kernel.info.name)) {
      log.write([&] { log.add(log::LeftOut{}); });
      return std::make_shared<device::Tracker>();
    }
    std::call_once(process->describesCard, [&] {
      log::Card card = describe(stream.context.device);
      log.write([&] {
        card.model = log.intern(stream.context.device.profile.model);
        log.add(card);
      });
    });
    return std::make_shared<LaunchTracker>(*process, stream, launch, kernel.displayName());
  }

  /// Returns the range's id, or 0 for a pop too many.
  uint64_t pushOrPop(const device::Annotation &annotation) {
    const std::lock_guard lock(process->mutex);
    std::vector<uint64_t> &stack = process->pushedRanges[{gettid(), annotation.domain.str()}];
    if (annotation.kind == device::Annotation::Kind::Push)
      return stack.emplace_back(--process->lastPushed);
    const uint64_t range = stack.empty() ? 0 : stack.back();
    stack.resize(stack.size() - !stack.empty());
    return range;
  }

  Process *process = new Process;
  std::atomic<bool> isOn = true, wasSwitched = false;
};

} // namespace
} // namespace softwarp::profile

softwarp::device::Observer *softwarpCreateObserver() { return new softwarp::profile::Profiler; }
