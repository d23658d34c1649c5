#include "engine/AddressSpace.h"

#include "passes/Abi.h"
#include "support/Settings.h"

#include "llvm/ADT/ScopeExit.h"

#include <atomic>
#include <cerrno>
#include <cstring>
#include <mutex>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;

namespace softwarp::engine {
namespace {

namespace layout = abi::layout;

constexpr int reserveFlags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
constexpr uint64_t hugePage = 2 << 20;

void *pointerTo(DeviceAddress address) { return reinterpret_cast<void *>(address); }

Error mappingError(int code) {
  return createStringError(std::error_code(code, std::generic_category()),
                           "cannot map device memory: %s", std::strerror(code));
}

/// The first caller decides.
bool isFlat(bool wish) {
  static const bool flat = wish || settings().flatMemory || settings().debugger;
  return flat;
}

/// Counts the starts and the ends of moves, and so is odd during one.
std::atomic<uint64_t> moves;
[[gnu::tls_model("initial-exec")]] thread_local uint64_t movesAtLastFault;

/// Pages of zeros are left out, so that those which were never touched still cost nothing.
Error writePages(int file, const std::byte *pages, uint64_t bytes) {
  static constexpr std::array<std::byte, 64 << 10> zeros{};
  for (uint64_t offset = 0; offset < bytes; offset += zeros.size())
    if (const size_t part = std::min<uint64_t>(zeros.size(), bytes - offset);
        std::memcmp(pages + offset, zeros.data(), part) != 0 &&
        pwrite(file, pages + offset, part, off_t(offset)) != ssize_t(part))
      return mappingError(ENOMEM);
  return Error::success();
}

} // namespace

bool AddressSpace::flatten() { return isFlat(true); }

Expected<AddressSpace &> AddressSpace::get() {
  // The front, the back, and the margin that a guarded pointer may reach past the back's end.
  constexpr uint64_t bytes = 2 * layout::size + layout::margin + hugePage;
  static void *const reserved = mmap(nullptr, bytes, PROT_NONE, reserveFlags, -1, 0);
  if (reserved == MAP_FAILED)
    return createStringError("cannot reserve %u GiB of address space for device memory; is "
                             "`ulimit -v` set?",
                             unsigned(bytes / layout::gibibyte));
  static AddressSpace space((reinterpret_cast<uint64_t>(reserved) + hugePage - 1) & -hugePage,
                            isFlat(false) ? 0 : layout::size);
  return space;
}

AddressRange AddressSpace::front() const { return {DeviceAddress(start), layout::size}; }

AddressRange AddressSpace::region(Region which) const {
  constexpr uint64_t bounds[] = {layout::global, layout::constant, layout::parameter, layout::end};
  const auto index = size_t(which);
  return {DeviceAddress(start + bounds[index]), bounds[index + 1] - bounds[index]};
}

Error AddressSpace::map(AddressRange range, Visibility visibility) {
  const bool twice = visibility == Visibility::HostAndDevice;
  const int flags = MAP_FIXED | MAP_ANONYMOUS | MAP_NORESERVE | (twice ? MAP_SHARED : MAP_PRIVATE);
  void *back = bytesAt(range.start), *front = pointerTo(range.start);
  if (mmap(back, range.size, PROT_READ | PROT_WRITE, flags, -1, 0) == MAP_FAILED)
    return mappingError(errno);
  if (!twice) {
    if (region(Region::Global).contains(range.start))
      madvise(back, range.size, MADV_HUGEPAGE); // kernels stride far
    return Error::success();
  }
  // Remapping zero bytes of a shared mapping makes a second view of its pages.
  if (front != back &&
      mremap(back, 0, range.size, MREMAP_MAYMOVE | MREMAP_FIXED, front) == MAP_FAILED) {
    const int code = errno;
    unmap(range);
    return mappingError(code);
  }
  // A forked child must not write to its parent's memory.
  madvise(back, range.size, MADV_DONTFORK);
  madvise(front, range.size, MADV_DONTFORK);
  return Error::success();
}

Error AddressSpace::alias(AddressRange range, void *pages, int deviceProtection,
                          int hostProtection) {
  // When the two are one, the later view stays.
  const std::pair<void *, int> views[] = {{pointerTo(range.start), hostProtection},
                                          {bytesAt(range.start), deviceProtection}};
  for (const auto &[view, protection] : views)
    if (mremap(pages, 0, range.size, MREMAP_MAYMOVE | MREMAP_FIXED, view) == MAP_FAILED ||
        mprotect(view, range.size, protection) != 0)
      return mappingError(errno);
  return Error::success();
}

Error AddressSpace::mapFile(AddressRange range, int file) {
  void *back = bytesAt(range.start);
  if (mmap(back, range.size, PROT_READ | PROT_WRITE, MAP_FIXED | MAP_SHARED, file, 0) == MAP_FAILED)
    return mappingError(errno);
  madvise(back, range.size, MADV_DONTFORK);
  return Error::success();
}

Error AddressSpace::moveToFile(AddressRange range, int file) {
  static std::mutex moving;
  const std::lock_guard lock(moving);
  std::byte *back = bytesAt(range.start);
  ++moves;
  const auto end = make_scope_exit([&] {
    mprotect(back, range.size, PROT_READ | PROT_WRITE);
    ++moves;
  });
  if (mprotect(back, range.size, PROT_READ) != 0)
    return mappingError(errno);
  if (Error error = writePages(file, back, range.size))
    return error;
  return mapFile(range, file);
}

bool AddressSpace::awaitMove() {
  uint64_t now = moves;
  for (; now % 2 != 0; now = moves)
    sched_yield();
  return std::exchange(movesAtLastFault, now) != now;
}

void AddressSpace::discard(AddressRange range) {
  const uint64_t lead = -uint64_t(range.start) % pageBytes;
  if (range.size > lead)
    for (const int advice : {MADV_DONTNEED, MADV_REMOVE}) // for private and for shared pages
      madvise(bytesAt(range.start + lead), (range.size - lead) & -pageBytes, advice);
}

void AddressSpace::unmap(AddressRange range) {
  for (void *view : {static_cast<void *>(bytesAt(range.start)), pointerTo(range.start)})
    mmap(view, range.size, PROT_NONE, reserveFlags | MAP_FIXED, -1, 0);
}

std::optional<DeviceAddress> AddressSpace::addressOf(const void *bytes) const {
  const auto address = DeviceAddress(reinterpret_cast<uint64_t>(bytes) - distance());
  return front().contains(address) ? std::optional(address) : std::nullopt;
}

} // namespace softwarp::engine
