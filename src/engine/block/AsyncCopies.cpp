#include "engine/block/AsyncCopies.h"

#include <algorithm>
#include <cstring>
#include <span>

namespace softwarp::engine {
namespace {

using ir::Tracking;

void carryOut(const AsyncCopies::Copy &copy, bool byWaiter) {
  std::memmove(copy.to, copy.from, copy.sourceBytes);
  std::fill(copy.to + copy.sourceBytes, copy.to + copy.bytes, std::byte());
  if (!copy.observer)
    return;
  const std::optional<DeviceAddress> onDevice =
      llvm::cantFail(AddressSpace::get()).addressOf(copy.to);
  copy.observer->copyLanded({onDevice.value_or(DeviceAddress(uint64_t(copy.to))), copy.bytes},
                            copy.thread, byWaiter);
}

} // namespace

AsyncCopies::Queue &AsyncCopies::queueOf(unsigned thread, Tracking tracking) {
  const size_t index = 2 * size_t(thread) + (tracking == Tracking::BulkGroup);
  queuesInUse = std::max(queuesInUse, index + 1);
  if (queues.size() < queuesInUse)
    queues.resize(queuesInUse);
  return queues[index];
}

template <class Test> void AsyncCopies::landWhile(Queue &queue, bool byWaiter, Test isDue) {
  auto entry = queue.entries.begin();
  for (; entry != queue.entries.end() && isDue(*entry); ++entry)
    carryOut(entry->copy, byWaiter);
  queue.entries.erase(queue.entries.begin(), entry);
}

AsyncCopies::Copy &AsyncCopies::issue(unsigned thread, Tracking tracking, DeviceAddress mbarrier) {
  if (tracking == Tracking::Mbarrier)
    return mbarriers[mbarrier].copies.emplace_back();
  Queue &queue = queueOf(thread, tracking);
  Queue::Entry &entry = queue.entries.emplace_back();
  entry.serial = queue.issued++;
  entry.group = queue.committed;
  return entry.copy;
}

void AsyncCopies::commit(unsigned thread, Tracking tracking) {
  ++queueOf(thread, tracking).committed;
}

void AsyncCopies::wait(unsigned thread, Tracking tracking, unsigned groups) {
  Queue &queue = queueOf(thread, tracking);
  landWhile(queue, /*byWaiter=*/true,
            [&](const Queue::Entry &entry) { return entry.group + groups < queue.committed; });
}

void AsyncCopies::attach(unsigned thread, DeviceAddress mbarrier) {
  mbarriers[mbarrier].arrivals.push_back({thread, queueOf(thread, Tracking::Group).issued});
}

uint64_t AsyncCopies::land(DeviceAddress mbarrier) {
  const auto found = mbarriers.find(mbarrier);
  if (found == mbarriers.end())
    return 0;
  uint64_t change = 0;
  for (const Copy &copy : found->second.copies) {
    carryOut(copy, /*byWaiter=*/false);
    change -= copy.bytes * ir::mbarrier::byte;
  }
  for (const Tracked::Arrival &arrival : found->second.arrivals) {
    landWhile(queueOf(arrival.thread, Tracking::Group), /*byWaiter=*/false,
              [&](const Queue::Entry &entry) { return entry.serial < arrival.issued; });
    change -= ir::mbarrier::pending;
  }
  mbarriers.erase(found);
  return change;
}

void AsyncCopies::finish() {
  while (!mbarriers.empty())
    land(mbarriers.begin()->first);
  for (Queue &queue : std::span(queues).first(queuesInUse))
    landWhile(queue, /*byWaiter=*/false, [](const Queue::Entry &) { return true; });
  queuesInUse = 0;
}

void AsyncCopies::abandon() {
  mbarriers.clear();
  for (Queue &queue : std::span(queues).first(queuesInUse))
    queue.entries.clear();
  queuesInUse = 0;
}

} // namespace softwarp::engine
