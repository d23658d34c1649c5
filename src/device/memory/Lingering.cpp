#include "device/memory/Lingering.h"

#include <list>

namespace softwarp::device {
namespace {

std::mutex mutex;
std::list<std::weak_ptr<const Allocation>> lingering;
size_t sizeAtNextSweep = 0;

bool holds(const AllocationRef &allocation, AddressRange range) {
  return allocation && allocation->range().contains(range.start) &&
         allocation->range().contains(range);
}

} // namespace

void linger(const AllocationRef &allocation) {
  const std::lock_guard lock(mutex);
  if (lingering.size() >= sizeAtNextSweep) {
    lingering.remove_if(std::mem_fn(&std::weak_ptr<const Allocation>::expired));
    sizeAtNextSweep = 2 * lingering.size();
  }
  lingering.push_back(allocation);
}

AllocationRef findInUse(const Memory &memory, AddressRange range) {
  // A pool may have lent the same addresses again, in other pieces.
  AllocationRef live = memory.find(range.start);
  if (holds(live, range))
    return live;
  const std::lock_guard lock(mutex);
  for (const std::weak_ptr<const Allocation> &entry : lingering)
    if (AllocationRef allocation = entry.lock(); holds(allocation, range))
      return allocation;
  return live;
}

} // namespace softwarp::device
