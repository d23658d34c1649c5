#include "check/host/History.h"

#include "check/Collector.h"

namespace softwarp::check {
namespace {

using engine::DeviceAddress;

constexpr size_t mostRecentTouches = 1 << 20, mostEntries = 1 << 21;

} // namespace

void History::add(WorkRef work, Footprint footprint) {
  latest = std::max(latest, work->moment.tick);
  if (recentTouches > mostRecentTouches)
    indexRecent();
  recentTouches += footprint.size() + sizeof(Work) / sizeof(Touch);
  recent.emplace_back(std::move(work), std::move(footprint));
}

void History::splitAt(Index &index, DeviceAddress address) {
  const auto after = index.lower_bound(address);
  if (after == index.begin())
    return;
  if (Entry &entry = std::prev(after)->second; entry.end > address) {
    index.emplace_hint(after, address, entry);
    entry.end = address;
  }
}

void History::indexRecent() {
  for (const auto &[work, footprint] : recent)
    for (const Touch &touch : footprint) {
      Index &index = indices[{touch.writes, touch.strength}];
      if (index.size() > mostEntries) {
        index.clear();
        reportLimit("a stream touched too many separate ranges between two synchronisations, so "
                    "races with its earlier work may be missed");
      }
      const DeviceAddress start = touch.range.start, end = start + touch.range.size;
      splitAt(index, start);
      splitAt(index, end);
      index.emplace_hint(index.erase(index.lower_bound(start), index.lower_bound(end)), start,
                         Entry{end, work, touch.site});
    }
  recent.clear();
  recentTouches = 0;
}

void History::forEachConflict(const Touch &touch, Visitor visit) {
  indexRecent();
  const DeviceAddress start = touch.range.start, end = start + touch.range.size;
  for (const auto &[way, index] : indices) {
    if (!way.first && !touch.writes)
      continue;
    auto entry = index.upper_bound(start);
    if (entry != index.begin() && std::prev(entry)->second.end > start)
      --entry;
    for (; entry != index.end() && entry->first < end; ++entry) {
      const DeviceAddress from = std::max(start, entry->first);
      visit(entry->second.work, {{from, std::min(end, entry->second.end) - from},
                                 way.first,
                                 way.second,
                                 entry->second.site});
    }
  }
}

} // namespace softwarp::check
