// Every allocation of the process. Addresses are unified, so one map serves all devices.
#pragma once

#include "device/Card.h"
#include "device/memory/Arena.h"

#include <atomic>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>

namespace softwarp::device {

class Advice;
class Context;
class Lender;
class SharedFile;
class Stream;

enum class MemoryKind { Device, Constant, Managed, Pinned, Registered };

/// Who allocated it, and so who may free it. A chunk is what a pool carves its blocks from, and
/// imported memory is another process's.
enum class Origin {
  Program,
  Variable,
  Heap,
  Internal,
  Imported,
  Graphics,
  Pool,
  Graph,
  Mapping,
  Texture,
  Chunk
};

/// As the bits of cudaMemAccessFlags.
enum class Use { Read = 1, Write = 2 };

struct Request {
  MemoryKind kind;
  uint64_t bytes;
  Context *context = nullptr; ///< Device memory counts against its device.
  unsigned flags = 0;         ///< As the program gave them.
  Origin origin = Origin::Program;
  uint64_t alignment = 1;
  std::weak_ptr<Lender> lender;
  std::string name; ///< A variable's, mangled.
};

/// Its pages stay mapped for as long as anyone holds it, so a pending copy never faults.
struct Allocation : Request {
  AddressRange range() const { return {start, bytes}; }
  bool hostCanTouch() const { return kind != MemoryKind::Device && kind != MemoryKind::Constant; }
  /// Such memory only counts against its context's device, and outlasts a reset.
  bool belongsToDevice() const { return origin >= Origin::Pool; }
  bool isOnHost() const { return kind == MemoryKind::Pinned || kind == MemoryKind::Registered; }

  /// Where softwarp's own code reaches `address`.
  std::byte *bytesAt(DeviceAddress address) const { return contents + (address - start); }

  DeviceAddress start;
  std::byte *contents;
  uint64_t id;
  std::shared_ptr<Advice> advice;                          ///< For managed memory.
  mutable std::shared_ptr<const SharedFile> sharedThrough; ///< See ipc/SharedMemory.h.
};

using AllocationRef = std::shared_ptr<const Allocation>;

/// A pool or a graph, which gets back the memory that it handed out when the program frees it.
class Lender {
public:
  virtual ~Lender() = default;
  /// The memory is in use until `stream` gets this far, or not at all if that is null.
  virtual Error takeBack(const AllocationRef &allocation, Stream *stream) = 0;
};

inline DeviceAddress toAddress(const void *pointer) { return DeviceAddress(uintptr_t(pointer)); }
inline void *toPointer(DeviceAddress address) { return reinterpret_cast<void *>(address); }

class Memory {
public:
  /// Reserves the address space at the first call.
  static Expected<Memory &> get();

  /// The contents are whatever was there before.
  Expected<AllocationRef> allocate(const Request &request);
  /// Records a range of the program's own memory.
  Error adopt(DeviceAddress start, const Request &request);

  /// Records memory that someone else has mapped. The record holds on to `backing`.
  AllocationRef lend(const Request &request, DeviceAddress start,
                     std::shared_ptr<const void> backing = nullptr);

  // Addresses without memory, and memory without addresses.
  Expected<DeviceAddress> reserveAddresses(uint64_t bytes, uint64_t alignment,
                                           DeviceAddress wanted);
  void releaseAddresses(AddressRange range);
  Error charge(Context &context, uint64_t bytes);
  void refund(const Card &card, uint64_t bytes);

  /// Fails unless a range that starts in `first` can be used so. It may run on through mappings.
  Error checkRange(const Allocation &first, AddressRange range, Use use) const;

  /// Makes the addresses invalid for API calls. False if they already were.
  bool retire(const Allocation &allocation);
  void retireAllOf(const Context &context);

  /// The allocation that holds `address`, or null.
  AllocationRef find(DeviceAddress address) const;

  /// Whether the program has ever registered memory of its own.
  bool hasRegistered() const { return anyRegistered; }

  /// Of each device.
  uint64_t capacity() const { return total; }
  uint64_t available(const Card &card) const;

  engine::AddressSpace &space;

private:
  Memory(engine::AddressSpace &space, uint64_t capacity);

  Arena &arenaFor(const Request &request);
  Error checkRoomFor(const Request &request) const;
  AllocationRef record(Allocation allocation, std::function<void()> atRelease);
  void release(Arena &arena, AddressRange range);

  const uint64_t total;
  std::atomic<bool> anyRegistered = false;
  mutable std::recursive_mutex mutex; // dropping an allocation under it calls `release`
  std::array<uint64_t, Card::limit> used = {};
  uint64_t nextId = 1;
  FreeList globalAddresses, constantAddresses;
  // As on a GPU, the program's device and pinned memory lie among each other.
  Reservations ofProgram{globalAddresses}, ofManaged{globalAddresses}, ofImplicit{globalAddresses},
      ofConstants{constantAddresses};
  Arena deviceOnly, pinned, managed, constant, implicit;
  std::map<DeviceAddress, AllocationRef> live;
  std::deque<std::pair<Arena *, AddressRange>> quarantined;
  uint64_t quarantinedBytes = 0;
};

} // namespace softwarp::device
