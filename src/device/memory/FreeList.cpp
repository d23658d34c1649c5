#include "device/memory/FreeList.h"

namespace softwarp::device {

std::optional<DeviceAddress> FreeList::take(uint64_t bytes) {
  const auto fit = bySize.lower_bound({bytes, DeviceAddress()});
  if (fit == bySize.end())
    return std::nullopt;
  const auto [size, start] = *fit;
  withdraw({start, size});
  if (size > bytes)
    insert({start + bytes, size - bytes});
  return start;
}

bool FreeList::takeAt(AddressRange range) {
  const auto after = byStart.upper_bound(range.start);
  if (after == byStart.begin())
    return false;
  const auto [start, size] = *std::prev(after);
  const uint64_t lead = range.start - start;
  if (lead > size || range.size > size - lead)
    return false;
  withdraw({start, size});
  for (const AddressRange rest : {AddressRange{start, lead},
                                  AddressRange{range.start + range.size, size - lead - range.size}})
    if (rest.size > 0)
      insert(rest);
  return true;
}

void FreeList::giveAll(const FreeList &other) {
  for (const auto [start, size] : other.byStart)
    give({start, size});
}

AddressRange FreeList::give(AddressRange range) {
  if (const auto next = byStart.find(range.end()); next != byStart.end() && joinsAt(range.end())) {
    range.size += next->second;
    withdraw({next->first, next->second});
  }
  if (const auto after = byStart.lower_bound(range.start); after != byStart.begin()) {
    const auto [start, size] = *std::prev(after);
    if (start + size == range.start && joinsAt(range.start)) {
      withdraw({start, size});
      range = {start, size + range.size};
    }
  }
  insert(range);
  return range;
}

void FreeList::withdraw(AddressRange range) {
  byStart.erase(range.start);
  bySize.erase({range.size, range.start});
}

void FreeList::insert(AddressRange range) {
  byStart.emplace(range.start, range.size);
  bySize.emplace(range.size, range.start);
}

} // namespace softwarp::device
