#include "engine/block/BlockMemory.h"

#include "passes/Abi.h"
#include "softwarp/op_kinds.h"

#include "llvm/Support/MathExtras.h"

#include <atomic>

using namespace llvm;

namespace softwarp::engine {
namespace {

namespace layout = abi::layout;

constexpr unsigned maxSlots = (layout::local - layout::shared) / __softwarp::sharedStride;
constexpr uint64_t sharedBytes = 256 << 10;
/// Unmapped, between the local memory of two blocks.
constexpr uint64_t localGap = 1 << 20;

// Windows are never given back: the scheduler reuses its blocks.
std::atomic<unsigned> nextSlot;
std::atomic<uint64_t> nextLocal = layout::local;

/// The window in the middle of one slot's share of [from, to).
AddressRange window(AddressSpace &space, uint64_t from, uint64_t to, unsigned slot, uint64_t size) {
  const uint64_t share = (to - from) / maxSlots;
  return {space.front().start + (from + slot * share + share / 2), size};
}

bool map(AddressSpace &space, AddressRange range) {
  return !errorToBool(space.map(range, Visibility::DeviceOnly));
}

} // namespace

std::vector<std::unique_ptr<BlockMemory>> BlockMemory::create(unsigned count) {
  AddressSpace &space = cantFail(AddressSpace::get());
  std::vector<std::unique_ptr<BlockMemory>> memories;
  for (unsigned slot = nextSlot.fetch_add(count); memories.size() < count; ++slot) {
    const BlockMemory &memory = *memories.emplace_back(new BlockMemory(space, slot));
    if (slot >= maxSlots || !map(space, memory.parameterWindow()) ||
        !map(space, memory.sharedWindow()))
      return {};
  }
  return memories;
}

AddressRange BlockMemory::parameterWindow() const {
  return window(space, layout::parameter, layout::shared, slot, layout::parameterWindow);
}

AddressRange BlockMemory::sharedWindow() const {
  return window(space, layout::shared, layout::local, slot, sharedBytes);
}

DeviceAddress BlockMemory::parameters() const { return parameterWindow().start; }

DeviceAddress BlockMemory::shared(uint64_t bytes) const {
  return sharedWindow().start +
         (sharedBytes - alignTo(bytes, layout::windowAlignment) - layout::slack);
}

std::optional<DeviceAddress> BlockMemory::local(uint64_t bytes) {
  const uint64_t needed = bytes + 2 * layout::slack;
  if (bytes && needed > localWindow.size) {
    const uint64_t size = std::max<uint64_t>(PowerOf2Ceil(needed), 64 << 10);
    const uint64_t offset = nextLocal.fetch_add(size + localGap) + localGap;
    const AddressRange grown{space.front().start + offset, size};
    if (offset + size > layout::end || !map(space, grown))
      return std::nullopt;
    if (localWindow.size)
      space.unmap(localWindow);
    localWindow = grown;
  }
  return localWindow.start + layout::slack;
}

} // namespace softwarp::engine
