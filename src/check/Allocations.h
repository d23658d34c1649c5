// The program's allocations as the device's work sees them: memory that a stream frees is live
// until the stream gets there. Freed ones are remembered until their addresses are used again.
#pragma once

#include "check/CallSite.h"
#include "device/memory/Memory.h"

#include <shared_mutex>
#include <unordered_map>

namespace softwarp::check {

using engine::AddressRange;
using engine::DeviceAddress;

/// Such as "4 bytes past the end of", for an address `offset` bytes from the start of an object.
std::string describeOffset(int64_t offset, uint64_t size);

struct AllocationRecord {
  bool hostCanTouch() const { return kind >= device::MemoryKind::Managed; }
  /// Whether something that the checker does not see may write it.
  bool changesUnseen() const { return hostCanTouch() || isInterprocess; }
  /// Such as "the 32-byte allocation" or "the 16-byte __constant__ variable 'table'".
  std::string describe() const;
  /// Where `address` lies in or beside it, the line that made it, and any that freed it.
  std::vector<Note> explain(DeviceAddress address) const;

  AddressRange range;
  device::MemoryKind kind;
  device::Origin origin;
  std::string name; ///< A variable's, demangled.
  const device::Context *context;
  const CallSite *madeAt;
  std::atomic<const CallSite *> freedAt = nullptr; ///< Set by the call, perhaps while still live.
  std::atomic<bool> live = false;
  std::atomic<bool> isInterprocess = origin == device::Origin::Imported;
  std::atomic<unsigned> queuedFrees = 0;
  std::atomic<uint64_t> birth = 0; ///< The table's version when it last became live.
};

using RecordRef = std::shared_ptr<AllocationRecord>;

/// Any thread may use it.
class Allocations {
public:
  /// The allocation, live or freed, that holds `address`.
  RecordRef find(DeviceAddress address) const;
  /// That, or else the closest within 2 MiB.
  RecordRef findNearest(DeviceAddress address) const;
  std::vector<RecordRef> allLive() const;
  /// Grows whenever a life begins or ends, so what was looked up holds for as long as it does not.
  uint64_t version() const { return changes; }

  /// A record that is not yet live, and is known by the allocation's id until `forget`.
  RecordRef add(const device::Allocation &allocation);
  RecordRef recordOf(const device::Allocation &allocation) const;
  void forget(const device::Allocation &allocation);

  bool overlapsLive(AddressRange range) const;
  /// It takes the place of all that it overlaps.
  void begin(const RecordRef &record);
  void end(const RecordRef &record);

private:
  using Map = std::map<DeviceAddress, RecordRef>;
  llvm::iterator_range<Map::const_iterator> overlapping(AddressRange range) const;

  mutable std::shared_mutex mutex;
  Map byStart;
  std::unordered_map<uint64_t, RecordRef> byId;
  std::deque<RecordRef> freed; ///< The oldest first.
  std::atomic<uint64_t> changes = 0;
};

Allocations &allocations();

} // namespace softwarp::check
