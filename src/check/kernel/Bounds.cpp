#include "check/kernel/Bounds.h"

#include "check/Allocations.h"
#include "check/kernel/Heap.h"
#include "jit/CompiledKernel.h"
#include "support/Bits.h"

#include "llvm/Support/FormatVariadic.h"

#include <sys/mman.h>

using namespace llvm;

namespace softwarp::check {
namespace {

using __softwarp::Space;

/// Below this, an address is a null pointer and an offset.
constexpr uint64_t nullReach = 1 << 24;

std::vector<Note> explainOffset(int64_t offset, uint64_t size, const Twine &object) {
  return {{("the address is " + describeOffset(offset, size) + " " + object).str()}};
}

std::string describeObject(Space space, StringRef name, uint64_t size) {
  if (space == Space::Local)
    return formatv("a {0}-byte local variable", size);
  if (name.empty())
    return formatv("the {0} of dynamic shared memory that the launch asks for",
                   counted(size, "byte"));
  return formatv("the {0}-byte {1} variable '{2}'", size,
                 space == Space::Shared     ? "__shared__"
                 : space == Space::Constant ? "__constant__"
                                            : "__device__",
                 name);
}

/// Programs put such ranges side by side to make one.
bool joinsNeighbours(const AllocationRecord &record) {
  return record.origin == device::Origin::Mapping || record.kind == device::MemoryKind::Registered;
}

const char *endOfLife(DeviceAddress address) {
  const RecordRef record = allocations().find(address);
  return record && record->origin == device::Origin::Graphics ? "unmapped" : "freed";
}

bool isMappedOnHost(DeviceAddress address) {
  unsigned char resident;
  return mincore(reinterpret_cast<void *>(uint64_t(address) & -engine::pageBytes), 1, &resident) ==
         0;
}

} // namespace

void Bounds::report(Kind kind, const Access &access,
                    function_ref<std::vector<Note>()> explain) const {
  scene.report(kind, access.site, access.thread, [&](Finding &finding) {
    const std::string what = scene.describeAccess(access.site, access.bytes);
    finding.message = kind == Kind::OutOfBounds  ? "out-of-bounds " + what
                      : kind == Kind::Misaligned ? "misaligned " + what
                      : kind == Kind::UseAfterFree
                          ? what + " of memory that was " + endOfLife(access.address)
                          : what + " of the host's own memory";
    finding.notes = explain();
  });
}

bool Bounds::isAligned(const Access &access) const {
  const unsigned alignment = AccessTraits::of(scene[access.site]).alignment;
  const uint64_t excess = uint64_t(access.address) % alignment;
  if (excess)
    report(Kind::Misaligned, access, [&] {
      std::vector<Note> notes{
          {formatv("the GPU moves {0} at once here, and the address is {1} past a multiple of that",
                   counted(alignment, "byte"), counted(excess, "byte"))}};
      if (const RecordRef record = allocations().find(access.address))
        append_range(notes, record->explain(access.address));
      return notes;
    });
  return !excess;
}

/// The other blocks of a cluster have the same variables, some strides away.
int64_t Bounds::withinOwnBlock(int64_t offset) const {
  constexpr int64_t stride = __softwarp::sharedStride;
  const int64_t blocks = divideFloorSigned(offset + stride / 2, stride);
  return uint64_t(std::abs(blocks)) < scene.launch.cluster.value_or(Dim3()).volume()
             ? offset - blocks * stride
             : offset;
}

bool Bounds::overrun(const engine::Event &event, ThreadId firstLane) {
  const passes::Site &site = scene[event.site];
  const Space space = AccessTraits::of(site).space;
  const auto &[offsets, sizes, addresses] = event.values.operands;
  forEachBit(event.lanes, [&](unsigned lane) {
    const Access access{event.site, firstLane + lane, DeviceAddress(addresses[lane]), site.bytes};
    const int64_t offset = space == Space::Shared ? withinOwnBlock(offsets[lane]) : offsets[lane];
    const bool isInside =
        AddressRange{{}, sizes[lane]}.contains({DeviceAddress(offset), site.bytes});
    if (!isInside)
      report(Kind::OutOfBounds, access, [&] {
        return explainOffset(
            offset, sizes[lane],
            describeObject(space, scene.table.strings[site.detail[1]], sizes[lane]));
      });
    event.values.results[lane] = !isInside || !isAligned(access);
  });
  return true;
}

bool Bounds::stray(const engine::Event &event, ThreadId firstLane) {
  if (const uint64_t version = allocations().version() + heap::version();
      version != recentVersion) {
    recent = {};
    recentVersion = version;
  }
  const passes::Site &site = scene[event.site];
  const uint64_t misalignment = AccessTraits::of(site).alignment - 1;
  const auto &[addresses, pointers, sizes] = event.values.operands;
  AddressRange &object = recent[event.site % recent.size()];
  LaneMask wrong = 0;
  forEachBit(event.lanes, [&](unsigned lane) {
    const Access access{event.site, firstLane + lane, DeviceAddress(addresses[lane]),
                        site.bytes ? site.bytes : sizes[lane]};
    const DeviceAddress pointer{pointers[lane]};
    if (!access.bytes || (object.contains(access.range()) && object.contains(pointer) &&
                          !(addresses[lane] & misalignment)))
      return;
    if (const std::optional<AddressRange> found = judge(access, pointer);
        found && isAligned(access))
      object = *found;
    else
      wrong |= 1U << lane;
  });
  if (wrong)
    forEachBit(event.lanes, [&](unsigned lane) { event.values.results[lane] = wrong >> lane & 1; });
  return wrong;
}

std::optional<AddressRange> Bounds::judge(const Access &access, DeviceAddress pointer) const {
  const Space space = spaceOf(scene.space, access.address);
  if (space == Space::Shared || spaceOf(scene.space, pointer) == Space::Shared) {
    const int64_t offset = withinOwnBlock(access.address - shared.start);
    if (shared.contains({shared.start + offset, access.bytes}))
      return AddressRange{access.address + -offset, shared.size};
    report(Kind::OutOfBounds, access, [&] {
      return explainOffset(offset, shared.size,
                           "the block's " + counted(shared.size, "byte") + " of shared memory");
    });
    return std::nullopt;
  }
  // Which local a pointer that went through memory was meant for, nobody knows any more.
  if (space == Space::Local || space == Space::Parameter)
    return AddressRange{DeviceAddress(uint64_t(access.address) & -(1 << 16)), 1 << 16};
  return judgeGlobal(access, pointer);
}

std::optional<AddressRange> Bounds::judgeGlobal(const Access &access, DeviceAddress pointer) const {
  const RecordRef hit = allocations().find(access.address);
  RecordRef meant = allocations().find(pointer);
  // A pointer to the end of one allocation may be the start of the next.
  if (hit && (!meant || (joinsNeighbours(*hit) && joinsNeighbours(*meant)) ||
              hit->range.start + hit->range.size == pointer))
    meant = hit;
  if (!meant && !scene.space.front().contains(access.address)) {
    if (scene.launch.kernel->facts.emulated)
      return access.range();
    reportForeign(access);
    return std::nullopt;
  }
  if (meant && meant->origin == device::Origin::Heap && meant->live)
    return judgeHeap(access, pointer);

  bool isInside = meant && meant->range.contains(access.range());
  if (!isInside && meant && meant == hit && joinsNeighbours(*hit))
    isInside = allocations().find(access.address + (access.bytes - 1)) != nullptr;
  if (isInside && meant->live)
    return meant->range;
  report(isInside ? Kind::UseAfterFree : Kind::OutOfBounds, access, [&]() -> std::vector<Note> {
    const RecordRef near = meant ? meant : allocations().findNearest(access.address);
    if (!near)
      return {{formatv("the address {0:x} is near no allocation", uint64_t(access.address))}};
    std::vector<Note> notes = near->explain(access.address);
    if (hit && hit != near)
      notes.push_back({"it lands in " + hit->describe()});
    return notes;
  });
  return std::nullopt;
}

std::optional<AddressRange> Bounds::judgeHeap(const Access &access, DeviceAddress pointer) const {
  std::optional<AddressRange> meant = heap::findLive(pointer);
  if (!meant || meant->start == pointer) // which may be the end of the block before
    if (const auto hit = heap::findLive(access.address);
        hit && (!meant || hit->start + hit->size == pointer))
      meant = hit;
  if (meant && meant->contains(access.range()))
    return meant;
  const std::optional<heap::Block> block = heap::find(meant ? meant->start : access.address);
  const bool wasFreed = block && block->freedAt && block->range.contains(access.address);
  report(wasFreed ? Kind::UseAfterFree : Kind::OutOfBounds, access,
         [&] { return block ? block->explain(access.address) : std::vector<Note>(); });
  return std::nullopt;
}

void Bounds::reportForeign(const Access &access) const {
  const uint64_t address = uint64_t(access.address);
  if (isMappedOnHost(access.address))
    return report(Kind::HostPointer, access, [&] {
      return std::vector<Note>{{"a kernel can reach only memory from cudaMalloc and its kin, or "
                                "memory that was registered"}};
    });
  report(Kind::OutOfBounds, access, [&] {
    return std::vector<Note>{
        {address < nullReach ? "the address is " + counted(address, "byte") + " past a null pointer"
                             : formatv("the address {0:x} is wild", address).str()}};
  });
}

} // namespace softwarp::check
