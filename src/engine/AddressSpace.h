// The process's device addresses.
//
// Programs hold addresses in one reserved range, the front, where device memory is inaccessible: so
// host code that touches it faults. The pages are in a second range, the back, a constant distance
// away. A kernel tests that a pointer is in the front and adds the distance; any other pointer goes
// to an unmapped margin, so a kernel cannot reach the host's memory.
#pragma once

#include "llvm/Support/Error.h"

#include <cstddef>
#include <cstdint>
#include <optional>

namespace softwarp::engine {

/// Of the host.
inline constexpr uint64_t pageBytes = 4096;

/// An address as programs and kernels hold it.
enum class DeviceAddress : uint64_t {};

constexpr DeviceAddress operator+(DeviceAddress address, uint64_t bytes) {
  return DeviceAddress(uint64_t(address) + bytes);
}
constexpr uint64_t operator-(DeviceAddress a, DeviceAddress b) { return uint64_t(a) - uint64_t(b); }

struct AddressRange {
  DeviceAddress start;
  uint64_t size;

  DeviceAddress end() const { return start + size; }
  bool contains(DeviceAddress address) const { return address - start < size; }
  bool contains(AddressRange part) const {
    return part.size <= size && part.start - start <= size - part.size;
  }
};

enum class Region {
  Global,   ///< For the device's allocators.
  Constant, ///< For __constant__ variables.
  Workers,  ///< The engine's own: shared memory, locals and parameters.
};

enum class Visibility { DeviceOnly, HostAndDevice };

class AddressSpace {
public:
  /// Reserves the ranges at the first call. They last as long as the process.
  static llvm::Expected<AddressSpace &> get();

  /// Asks for the back to be the front, for a debugger or -deviceemu: host code can then reach
  /// device memory. False if that comes too late.
  static bool flatten();

  AddressRange region(Region which) const;
  AddressRange front() const;

  /// Backs a page-aligned range with zeroed memory.
  llvm::Error map(AddressRange range, Visibility visibility);
  /// Backs it with the pages of a shared mapping instead. The protections are mmap's.
  llvm::Error alias(AddressRange range, void *pages, int deviceProtection, int hostProtection);
  /// Backs it with a file instead, as device-only memory.
  llvm::Error mapFile(AddressRange range, int file);
  /// Likewise, for device-only memory that is in use. Its contents go into the file, which must be
  /// all zeros. A thread that writes meanwhile faults, and `awaitMove` holds it back.
  llvm::Error moveToFile(AddressRange range, int file);
  /// For the fault handler. True if a move may have caused the fault: then it is over, and the
  /// access is to be tried again.
  static bool awaitMove();
  /// Gives the whole pages within a range of device-only memory back, and leaves it mapped.
  void discard(AddressRange range);
  void unmap(AddressRange range);

  /// Where the bytes behind `address` are, for softwarp's own code.
  std::byte *bytesAt(DeviceAddress address) const {
    return reinterpret_cast<std::byte *>(uint64_t(address) + distance());
  }
  uint64_t distance() const { return toBack; }

  /// The device address behind a host address in the back range.
  std::optional<DeviceAddress> addressOf(const void *bytes) const;

private:
  AddressSpace(uint64_t start, uint64_t toBack) : start(start), toBack(toBack) {}

  uint64_t start, toBack;
};

} // namespace softwarp::engine
