#include "check/kernel/Heap.h"

#include "check/Allocations.h"

#include "llvm/Support/FormatVariadic.h"

#include <deque>
#include <map>
#include <mutex>
#include <shared_mutex>

using namespace llvm;

namespace softwarp::check::heap {
namespace {

constexpr uint64_t redZone = 16;

/// A Location, small enough to keep two for every block.
struct Call {
  Location expand() const { return {*stack, "", block, thread}; }

  const Stack *stack = nullptr;
  Dim3 block, thread;
};

struct Entry {
  uint64_t bytes;
  const engine::Services *heap;
  Call made, freed{};
};

std::shared_mutex mutex;
std::map<DeviceAddress, Entry> entries;
std::map<const engine::Services *, std::deque<DeviceAddress>> quarantines; ///< The oldest first.
std::atomic<uint64_t> frees;

Call callAt(const Scene &scene, uint32_t site, ThreadId thread) {
  return {scene.stackOf(site), scene.launch.grid.position(scene.blockOf(thread)),
          scene.block.position(scene.indexOf(thread))};
}

DeviceAddress take(engine::Services &heap, uint64_t bytes) {
  std::deque<DeviceAddress> &quarantine = quarantines[&heap];
  for (;;) {
    if (const DeviceAddress found = heap.allocate(SaturatingAdd(bytes, redZone));
        found != DeviceAddress())
      return found;
    if (quarantine.empty())
      return heap.allocate(bytes);
    for (size_t count = (quarantine.size() + 1) / 2; count--; quarantine.pop_front()) {
      heap.release(quarantine.front());
      entries.erase(quarantine.front());
    }
  }
}

auto entryAtOrBefore(DeviceAddress address) {
  const auto after = entries.upper_bound(address);
  return after == entries.begin() ? entries.end() : std::prev(after);
}

} // namespace

std::vector<Note> Block::explain(DeviceAddress address) const {
  const std::string place = describeOffset(address - range.start, range.size);
  std::vector<Note> notes{
      {formatv("the address is {0} a {1}-byte block from malloc", place, range.size), madeAt}};
  if (freedAt)
    notes.push_back({"it was freed here", *freedAt});
  return notes;
}

DeviceAddress allocate(const Scene &scene, uint32_t site, ThreadId thread, uint64_t bytes) {
  const std::lock_guard lock(mutex);
  const DeviceAddress address = take(*scene.launch.services, bytes);
  if (address == DeviceAddress())
    return address;
  entries.insert_or_assign(address,
                           Entry{bytes, scene.launch.services, callAt(scene, site, thread)});
  return address;
}

void release(const Scene &scene, uint32_t site, ThreadId thread, DeviceAddress address) {
  if (address == DeviceAddress())
    return;
  {
    const std::lock_guard lock(mutex);
    if (const auto found = entries.find(address);
        found != entries.end() && !found->second.freed.stack) {
      found->second.freed = callAt(scene, site, thread);
      quarantines[found->second.heap].push_back(address);
      ++frees;
      return;
    }
  }
  scene.report(Kind::InvalidFree, site, thread, [&](Finding &finding) {
    const std::optional<Block> block = find(address);
    finding.message = block && block->range.start == address
                          ? "free of a block that was already freed"
                          : "free of a pointer that malloc did not return";
    if (block && (block->range.contains(address) || block->range.start == address))
      finding.notes = block->explain(address);
  });
}

std::optional<Block> find(DeviceAddress address) {
  const std::shared_lock lock(mutex);
  const auto found = entryAtOrBefore(address);
  if (found == entries.end())
    return std::nullopt;
  const Entry &entry = found->second;
  return Block{{found->first, entry.bytes},
               entry.made.expand(),
               entry.freed.stack ? std::optional(entry.freed.expand()) : std::nullopt};
}

std::optional<AddressRange> findLive(DeviceAddress address) {
  const std::shared_lock lock(mutex);
  const auto found = entryAtOrBefore(address);
  if (found == entries.end() || found->second.freed.stack)
    return std::nullopt;
  const AddressRange range{found->first, found->second.bytes};
  return range.contains(address) ? std::optional(range) : std::nullopt;
}

uint64_t version() { return frees; }

void reportLeaks(const engine::Services *heap) {
  const std::lock_guard lock(mutex);
  std::erase_if(quarantines, [&](const auto &item) { return !heap || item.first == heap; });
  std::erase_if(entries, [&](const auto &item) {
    const Entry &entry = item.second;
    if (heap && entry.heap != heap)
      return false;
    if (!entry.freed.stack)
      report({Kind::Leak, entry.made.stack}, [&] {
        return Finding{Kind::Leak,
                       formatv("a {0}-byte block from malloc is never freed", entry.bytes),
                       entry.made.expand()};
      });
    return true;
  });
  ++frees;
}

} // namespace softwarp::check::heap
