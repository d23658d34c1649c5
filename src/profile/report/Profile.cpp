#include "profile/report/Profile.h"

#include "support/Files.h"

#include "llvm/ADT/STLExtras.h"

#include <cstring>

using namespace llvm;

namespace softwarp::profile {
namespace {

template <class T> std::optional<T> take(StringRef &bytes) {
  if (bytes.size() < sizeof(T))
    return std::nullopt;
  T value;
  std::memcpy(&value, bytes.data(), sizeof value);
  bytes = bytes.drop_front(sizeof value);
  return value;
}

/// Calls `visit` with each record's kind and bytes, as far as they are whole.
void forEachRecord(StringRef log, function_ref<void(log::Kind, StringRef)> visit) {
  while (const std::optional<log::Header> header = take<log::Header>(log)) {
    if (header->bytes > log.size())
      break;
    visit(header->kind, log.take_front(header->bytes));
    log = log.drop_front(header->bytes);
  }
}

} // namespace

class LogReader {
public:
  explicit LogReader(Profile &profile) : profile(profile), process(profile.processes++) {}

  /// False if the log is damaged, as a program's wild write may leave it.
  bool read(StringRef log) {
    forEachRecord(log, [&](log::Kind kind, StringRef bytes) {
      if (kind == log::Kind::FirstStart)
        wantedFrom = take<log::FirstStart>(bytes).value_or(log::FirstStart()).time;
    });
    forEachRecord(log, [&](log::Kind kind, StringRef bytes) {
      if (kind == log::Kind::Text)
        texts.push_back(bytes);
      else if (kind == log::Kind::LeftOut)
        ++profile.launchesLeftOut;
      else
        dispatch<log::Card, log::Launch, log::Request, log::Span, log::RangeEnd>(kind, bytes);
    });
    for (const auto [id, index] : openRanges)
      profile.events[index].end = latest;
    return intact;
  }

private:
  template <class... Records> void dispatch(log::Kind kind, StringRef bytes) {
    const auto addAs = [&]<class Record>(std::optional<Record> record) {
      intact &= record.has_value();
      if (record)
        add(*record, bytes);
    };
    ((kind == Records::kind ? addAs(take<Records>(bytes)) : void()), ...);
  }

  StringRef rawText(log::TextId id) {
    intact &= size_t(id) < texts.size();
    return intact ? texts[size_t(id)] : "";
  }

  StringRef text(log::TextId id) { return profile.keep(asUtf8(rawText(id))); }

  Line &lineOf(Kernel &kernel, log::Position position) {
    const auto found = kernel.lines.find({rawText(position.file), position.line});
    return found != kernel.lines.end()
               ? found->second
               : kernel.lines[{profile.keep(rawText(position.file)), position.line}];
  }

  Event event(log::Slot slot, log::Activity activity, log::TextId name) {
    latest = std::max(latest, slot.end);
    return {slot, activity, text(name), process};
  }

  void add(const log::Card &card, StringRef) { profile.card = Card{card, text(card.model)}; }

  void add(const log::Launch &record, StringRef counts) {
    if (record.slot.submitted < wantedFrom) {
      ++profile.launchesLeftOut;
      pending.clear();
      return;
    }
    Launch &launch = profile.launches.emplace_back(
        Launch{event(record.slot, log::Activity::Kernel, record.kernel), text(record.fault),
               record.grid, record.block, record.sharedBytes, record.occupancy});
    Kernel &kernel = profile.kernels[launch.name];
    kernel.name = launch.name;
    if (kernel.launches++ == 0 || record.occupancy.warps < kernel.occupancy.warps)
      kernel.occupancy = record.occupancy;
    kernel.mostBlocks = std::max(kernel.mostBlocks, record.grid.volume());

    Line *line = nullptr;
    log::Position position = {};
    while (const std::optional<log::Count> count = take<log::Count>(counts)) {
      if (!(intact &= count->counter < Counter::End))
        return;
      if (!line || count->position != position)
        line = &lineOf(kernel, position = count->position);
      for (Counters *counters : {&launch.counters, &kernel.counters, &line->counters})
        (*counters)[count->counter] += count->value;
    }
    for (const log::Request &request : std::exchange(pending, {})) {
      log::Request &worst =
          lineOf(kernel, request.position).worst.try_emplace(request.access, request).first->second;
      if (request.waste() > worst.waste())
        worst = request;
    }
  }

  void add(const log::Request &request, StringRef) {
    if (intact &= request.lanes && request.ideal && request.access <= log::Access::ConstantLoad)
      pending.push_back(request);
  }

  void add(const log::Span &span, StringRef) {
    if (span.slot.submitted < wantedFrom)
      return;
    if (span.activity == log::Activity::Range)
      openRanges[span.rangeId] = profile.events.size();
    profile.events.emplace_back(event(span.slot, span.activity, span.name)).bytes = span.bytes;
  }

  void add(const log::RangeEnd &end, StringRef) {
    if (const auto range = openRanges.extract(end.rangeId))
      profile.events[range.mapped()].end = end.end;
    latest = std::max(latest, end.end);
  }

  Profile &profile;
  const unsigned process;
  bool intact = true;
  log::Time wantedFrom = 0, latest = 0;
  std::vector<StringRef> texts;
  std::vector<log::Request> pending; ///< Of the next launch.
  std::map<uint64_t, size_t> openRanges;
};

Error Profile::read(StringRef log) {
  return LogReader(*this).read(log) ? Error::success()
                                    : createStringError("a process left damaged counts");
}

void Profile::finish() {
  // Unlike the order in which streams ran them, this is the same in every run.
  sort(launches, [](const Event &a, const Event &b) {
    return std::tie(a.submitted, a.start) < std::tie(b.submitted, b.start);
  });
  log::Time first = UINT64_MAX;
  for (const Event &event : concat<Event>(launches, events))
    first = std::min(first, event.start);
  for (Event &event : concat<Event>(launches, events)) {
    event.start -= first;
    event.end -= first;
  }
}

std::vector<const Kernel *> Profile::busiestKernels() const {
  std::vector<const Kernel *> sorted;
  for (const Kernel &kernel : make_second_range(kernels))
    sorted.push_back(&kernel);
  const auto work = [](const Kernel *kernel) {
    uint64_t sum = 0;
    using enum Counter;
    for (const Counter counter : {WarpSteps, GlobalLoadSectors, GlobalStoreSectors,
                                  SharedLoadConflicts, SharedStoreConflicts})
      sum += kernel->counters[counter];
    return sum;
  };
  sort(sorted, [&](const Kernel *a, const Kernel *b) {
    return std::pair(work(b), a->name) < std::pair(work(a), b->name);
  });
  return sorted;
}

StringRef Profile::keep(StringRef text) { return texts.insert(text).first->getKey(); }

StringRef Kernel::shortName() const {
  StringRef rest = name;
  if (rest.ends_with(")")) {
    int depth = 0;
    do {
      depth += (rest.back() == ')') - (rest.back() == '(');
      rest = rest.drop_back();
    } while (depth > 0 && !rest.empty());
  }
  rest.consume_front("void ");
  return rest;
}

std::string shownPath(StringRef file) {
  return file.empty() ? "(no line tables)" : asUtf8(fromCurrentFolder(file));
}

double percentOf(const log::Occupancy &occupancy) {
  return std::round(1e4 * occupancy.warps / std::max(occupancy.maxWarps, 1U)) / 100;
}

StringRef nameOf(log::Limiter limiter) {
  return limiter == log::Limiter::Warps    ? "warps"
         : limiter == log::Limiter::Blocks ? "blocks"
                                           : "shared memory";
}

StringRef nameOf(log::Activity activity) {
  constexpr StringLiteral names[] = {"kernel", "copy", "fill", "library", "range", "mark"};
  return names[std::min(size_t(activity), std::size(names) - 1)];
}

} // namespace softwarp::profile
