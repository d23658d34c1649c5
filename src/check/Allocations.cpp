#include "check/Allocations.h"

#include "support/Text.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace softwarp::check {
namespace {

using device::Origin;

constexpr size_t mostFreedRecords = 1 << 16;
constexpr uint64_t neighbourhood = 2 << 20;

} // namespace

std::string describeOffset(int64_t offset, uint64_t size) {
  return offset < 0                ? counted(-offset, "byte") + " before"
         : uint64_t(offset) < size ? counted(offset, "byte") + " into"
                                   : counted(offset - size, "byte") + " past the end of";
}

std::string AllocationRecord::describe() const {
  // In the order of MemoryKind.
  constexpr const char *qualifiers[] = {"__device__", "__constant__", "__managed__"};
  constexpr const char *nouns[] = {"allocation", "allocation", "managed allocation",
                                   "pinned allocation", "registered range"};
  if (origin == Origin::Variable)
    return formatv("the {0}-byte {1} variable '{2}'", range.size, qualifiers[int(kind)], name);
  return formatv("the {0}-byte {1}", range.size,
                 origin == Origin::Heap       ? "device heap"
                 : origin == Origin::Texture  ? "array"
                 : origin == Origin::Mapping  ? "mapping"
                 : origin == Origin::Graphics ? "graphics resource"
                                              : nouns[int(kind)]);
}

std::vector<Note> AllocationRecord::explain(DeviceAddress address) const {
  const std::string position = address == range.start && range.size
                                   ? "the start of"
                                   : describeOffset(address - range.start, range.size);
  std::vector<Note> notes = {{"the address is " + position + " " + describe()}};
  if (origin != Origin::Variable && origin != Origin::Heap) {
    notes.front().message += origin == Origin::Graphics ? " mapped here" : " made here";
    notes.front().where = madeAt->locate();
  }
  if (const CallSite *site = freedAt; site)
    notes.push_back({origin == Origin::Graphics ? "it was unmapped here" : "it was freed here",
                     site->locate()});
  return notes;
}

iterator_range<Allocations::Map::const_iterator>
Allocations::overlapping(AddressRange range) const {
  auto first = byStart.lower_bound(range.start);
  if (first != byStart.begin() && std::prev(first)->second->range.contains(range.start))
    --first;
  return {first, byStart.lower_bound(range.start + std::max<uint64_t>(range.size, 1))};
}

RecordRef Allocations::find(DeviceAddress address) const {
  RecordRef nearest = findNearest(address);
  return nearest && nearest->range.contains(address) ? nearest : nullptr;
}

RecordRef Allocations::findNearest(DeviceAddress address) const {
  const std::shared_lock lock(mutex);
  const auto after = byStart.upper_bound(address);
  const uint64_t ahead = after == byStart.end() ? UINT64_MAX : after->first - address;
  if (after != byStart.begin()) {
    const RecordRef &before = std::prev(after)->second;
    const uint64_t offset = address - before->range.start;
    if (offset < before->range.size + std::min(ahead, neighbourhood))
      return before;
  }
  return ahead <= neighbourhood ? after->second : nullptr;
}

std::vector<RecordRef> Allocations::allLive() const {
  const std::shared_lock lock(mutex);
  std::vector<RecordRef> records;
  for (const auto &[start, record] : byStart)
    if (record->live)
      records.push_back(record);
  return records;
}

RecordRef Allocations::add(const device::Allocation &allocation) {
  const auto record = std::make_shared<AllocationRecord>(
      allocation.range(), allocation.kind, allocation.origin, sourceName(allocation.name),
      allocation.context, &CallSite::here());
  const std::lock_guard lock(mutex);
  return byId[allocation.id] = record;
}

RecordRef Allocations::recordOf(const device::Allocation &allocation) const {
  const std::shared_lock lock(mutex);
  const auto found = byId.find(allocation.id);
  return found == byId.end() ? nullptr : found->second;
}

void Allocations::forget(const device::Allocation &allocation) {
  const std::lock_guard lock(mutex);
  byId.erase(allocation.id);
}

bool Allocations::overlapsLive(AddressRange range) const {
  const std::shared_lock lock(mutex);
  return any_of(overlapping(range), [](const auto &entry) { return entry.second->live.load(); });
}

void Allocations::begin(const RecordRef &record) {
  const std::lock_guard lock(mutex);
  const auto replaced = overlapping(record->range);
  for (const auto &[start, other] : replaced)
    other->live = false;
  byStart.erase(replaced.begin(), replaced.end());
  byStart[record->range.start] = record;
  record->live = true;
  record->birth = ++changes;
}

void Allocations::end(const RecordRef &record) {
  const std::lock_guard lock(mutex);
  if (!record->live.exchange(false))
    return;
  ++changes;
  freed.push_back(record);
  if (freed.size() <= mostFreedRecords)
    return;
  const auto oldest = byStart.find(freed.front()->range.start);
  if (oldest != byStart.end() && oldest->second == freed.front() && !oldest->second->live)
    byStart.erase(oldest);
  freed.pop_front();
}

Allocations &allocations() {
  static Allocations table;
  return table;
}

} // namespace softwarp::check
