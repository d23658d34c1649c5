#include "device/memory/Transfer.h"

#include "device/Context.h"
#include "device/Observer.h"
#include "device/graph/Capture.h"
#include "device/graph/Operation.h"
#include "device/memory/Lingering.h"

#include "llvm/Support/MathExtras.h"

#include <cstring>

using namespace llvm;

namespace softwarp::device {
namespace {

uint64_t offsetOf(const Place &place, Extent position) {
  const uint64_t row = SaturatingMultiplyAdd(position.depth, place.rowsPerSlice, position.height);
  return SaturatingMultiplyAdd(row, place.pitch, position.width);
}

uint64_t spanOf(const Place &place, Extent extent) {
  return offsetOf(place, {extent.width, extent.height - 1, extent.depth - 1});
}

bool isEmpty(Extent extent) { return !extent.width || !extent.height || !extent.depth; }

/// A place that has been checked, in memory that softwarp can touch.
struct Rows {
  bool isPageable() const { return !allocation; }
  bool hostCanTouch() const { return !allocation || allocation->hostCanTouch(); }
  bool isOnHost() const { return !allocation || allocation->isOnHost(); }
  std::byte *row(uint64_t y, uint64_t z) const { return first + (z * rowsPerSlice + y) * pitch; }

  AllocationRef allocation;
  std::byte *first;
  uint64_t pitch, rowsPerSlice;
};

/// The body of a conditional node is submitted late, when the memory may await a free in its
/// stream.
Expected<Rows> locate(const Memory &memory, const Place &place, Extent extent, Use use,
                      Timing timing) {
  TRY(require(extent.height * extent.depth == 1 || place.pitch >= extent.width,
              "the rows are wider than their pitch"));
  TRY(require(extent.depth == 1 || place.rowsPerSlice >= extent.height,
              "there are more rows than a slice has"));
  const uint64_t span = spanOf(place, extent);

  AllocationRef allocation =
      timing == Timing::InGraph ? findInUse(memory, {place.start, span}) : memory.find(place.start);
  if (!allocation) {
    TRY(require(place.start != DeviceAddress(), "a pointer is null"));
    TRY(require(!place.mustBeOnDevice && !memory.space.front().contains(place.start),
                "a device pointer is not within any allocation"));
    TRY(require(place.start + span > place.start && span <= PTRDIFF_MAX, "the size overflows"));
    return Rows{nullptr, static_cast<std::byte *>(toPointer(place.start)), place.pitch,
                place.rowsPerSlice};
  }
  TRY(require(allocation->origin != Origin::Heap, "a kernel's malloc gave this memory"));
  TRY(memory.checkRange(*allocation, {place.start, span}, use));
  std::byte *first = allocation->bytesAt(place.start);
  return Rows{std::move(allocation), first, place.pitch, place.rowsPerSlice};
}

Expected<Rows> resolve(const Memory &memory, const Place &place, Extent extent, Use use,
                       Timing timing = Timing::Async) {
  Expected<Rows> rows = locate(memory, place, extent, use, timing);
  if (!rows && observer)
    observer->refusedAccess({.start = place.start, .width = spanOf(place, extent), .use = use});
  return rows;
}

Expected<Rows> resolveForFill(const Memory &memory, Place place, Pattern pattern, Extent extent,
                              Timing timing = Timing::Async) {
  place.mustBeOnDevice = true;
  TRY(require((uint64_t(place.start) | place.pitch) % pattern.bytes == 0,
              "the address or the pitch is not aligned to the element"));
  return resolve(memory, place, extent, Use::Write, timing);
}

void forEachRow(Extent extent, auto action) {
  for (uint64_t z = 0; z < extent.depth; ++z)
    for (uint64_t y = 0; y < extent.height; ++y)
      action(y, z);
}

void copyRows(const Rows &to, const Rows &from, Extent extent) {
  forEachRow(extent, [&](uint64_t y, uint64_t z) {
    std::memmove(to.row(y, z), from.row(y, z), extent.width);
  });
}

void fillRows(const Rows &to, Pattern pattern, Extent extent) {
  forEachRow(extent, [&](uint64_t y, uint64_t z) {
    std::byte *row = to.row(y, z);
    if (pattern.bytes == 1)
      std::memset(row, int(pattern.value), extent.width);
    else if (pattern.bytes == 2)
      std::fill_n(reinterpret_cast<uint16_t *>(row), extent.width / 2, pattern.value);
    else
      std::fill_n(reinterpret_cast<uint32_t *>(row), extent.width / 4, pattern.value);
  });
}

/// The program may reuse a pageable source as soon as the call returns, so it is read at once.
Stream::Work copyThroughBuffer(const Rows &to, const Rows &from, Extent extent) {
  auto buffer =
      std::make_unique_for_overwrite<std::byte[]>(extent.width * extent.height * extent.depth);
  const Rows staged{nullptr, buffer.get(), extent.width, extent.height};
  copyRows(staged, from, extent);
  return [=, buffer = std::move(buffer)] { copyRows(to, staged, extent); };
}

/// Does the work on the calling thread, once the stream's earlier work has finished.
Error performNow(Stream &stream, const Activity &activity, function_ref<void()> work) {
  TRY(stream.drain());
  if (!observer) {
    work();
    return Error::success();
  }
  const std::shared_ptr<Tracker> tracker = observer->track(stream, activity, /*synchronous=*/true);
  tracker->queued({});
  tracker->started();
  work();
  tracker->finished();
  tracker->awaited();
  return Error::success();
}

/// A synchronous copy of another device's memory is ordered with that device's work too.
Context *ownerElsewhere(const Stream &stream, const Rows &rows) {
  Context *owner = rows.hostCanTouch() ? nullptr : rows.allocation->context;
  return owner && &owner->device != &stream.context.device ? owner : nullptr;
}

} // namespace

Place Place::at(Extent offset) const {
  Place moved = *this;
  moved.start = DeviceAddress(SaturatingAdd(uint64_t(start), offsetOf(*this, offset)));
  return moved;
}

Error checkCopy(const Memory &memory, Place to, Place from, Extent extent) {
  TRY(resolve(memory, to, extent, Use::Write).takeError());
  return resolve(memory, from, extent, Use::Read).takeError();
}

Error checkFill(const Memory &memory, Place to, Pattern pattern, Extent extent) {
  return resolveForFill(memory, to, pattern, extent).takeError();
}

Error copy(Stream &stream, Place toPlace, Place fromPlace, Extent extent, Timing timing) {
  if (isEmpty(extent))
    return Error::success();
  if (stream.capturing && timing != Timing::Sync)
    return capture(stream, CopyOp::make(stream.context.memory, toPlace, fromPlace, extent));
  TRY(checkNotCaptured(stream));
  TRY_LET(to, resolve(stream.context.memory, toPlace, extent, Use::Write, timing));
  TRY_LET(from, resolve(stream.context.memory, fromPlace, extent, Use::Read, timing));
  const activity::Copy activity{{toPlace, fromPlace, extent}};
  const auto work = [=] { copyRows(to, from, extent); };
  if (timing == Timing::InGraph)
    return stream.submitToDevice(work, track(stream, activity));

  bool hostWaits = timing == Timing::Sync ? to.hostCanTouch() || from.hostCanTouch()
                                          : to.isPageable() || (to.isOnHost() && from.isOnHost());
  for (Context *owner : {ownerElsewhere(stream, to), ownerElsewhere(stream, from)})
    if (owner && timing == Timing::Sync) {
      TRY(owner->legacyStream()->drain());
      hostWaits = true;
    }
  if (hostWaits)
    return performNow(stream, activity, work);
  if (!from.isPageable())
    return stream.submitToDevice(work, track(stream, activity));
  if (observer || !stream.prerequisites().empty())
    return stream.submitToDevice(copyThroughBuffer(to, from, extent), track(stream, activity));
  work();
  return Error::success();
}

Error fill(Stream &stream, Place place, Pattern pattern, Extent extent, Timing timing) {
  if (isEmpty(extent))
    return Error::success();
  if (stream.capturing)
    return capture(stream, FillOp::make(stream.context.memory, place, pattern, extent));
  TRY_LET(to, resolveForFill(stream.context.memory, place, pattern, extent, timing));

  const activity::Fill activity{place, extent};
  const auto work = [=] { fillRows(to, pattern, extent); };
  if (timing != Timing::Sync || !to.hostCanTouch())
    return stream.submitToDevice(work, track(stream, activity));
  return performNow(stream, activity, work);
}

} // namespace softwarp::device
