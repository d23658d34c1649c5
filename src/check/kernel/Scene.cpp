#include "check/kernel/Scene.h"

#include "engine/Spaces.h"
#include "engine/debug/Debugger.h"
#include "jit/CompiledKernel.h"

#include <mutex>
#include <set>

using namespace llvm;

namespace softwarp::check {
namespace {

const Stack *intern(Stack stack) {
  constexpr auto key = [](const Frame &frame) {
    return std::tie(frame.line, frame.column, frame.file, frame.function);
  };
  constexpr auto before = [key](const Stack &a, const Stack &b) {
    return std::ranges::lexicographical_compare(a, b, {}, key, key);
  };
  static std::mutex mutex;
  static std::set<Stack, decltype(before)> stacks(before);
  const std::lock_guard lock(mutex);
  return &*stacks.insert(std::move(stack)).first;
}

} // namespace

Scene::Scene(std::string kernel, const engine::Launch &launch)
    : kernel(std::move(kernel)), launch(launch), table(launch.kernel->sites),
      block(launch.kernel->block), warps(divideCeil(block.volume(), warpSize)),
      threadBits(Log2_32_Ceil(warps * warpSize)), space(cantFail(engine::AddressSpace::get())),
      stacks(table.sites.size()) {}

uint64_t Scene::clusterOf(ThreadId thread) const {
  if (!launch.cluster)
    return blockOf(thread);
  const Dim3 at = launch.grid.position(blockOf(thread)), shape = *launch.cluster;
  return (uint64_t(at.z / shape.z) * launch.grid.y + at.y / shape.y) * launch.grid.x +
         at.x / shape.x;
}

LaneMask Scene::lanesOf(unsigned warp) const {
  return maskTrailingOnes<LaneMask>(std::min<uint64_t>(block.volume() - warp * warpSize, warpSize));
}

const Stack *Scene::stackOf(uint32_t site) const {
  if (const Stack *known = stacks[site])
    return known;
  Stack stack;
  for (uint32_t index = table.sites[site].frame; index != passes::noFrame;) {
    const passes::Frame &frame = table.frames[index];
    stack.push_back(
        {table.strings[frame.function], table.strings[frame.file], frame.line, frame.column});
    index = frame.caller;
  }
  if (stack.empty())
    stack.push_back({kernel});
  return stacks[site] = intern(std::move(stack));
}

Location Scene::locate(uint32_t site, ThreadId thread) const {
  return {*stackOf(site), kernel, launch.grid.position(blockOf(thread)),
          block.position(indexOf(thread))};
}

std::string Scene::describeAccess(uint32_t site, uint64_t bytes) const {
  const AccessTraits does = AccessTraits::of((*this)[site]);
  const std::string what = kindOf((*this)[site]) == CheckSite::Copy ? "asynchronous copy"
                           : does.isUpdate                          ? "atomic update"
                           : does.writes                            ? "write"
                                                                    : "read";
  return (does.isVolatile ? "volatile " : "") + what + " of " + counted(bytes, "byte");
}

void Scene::report(Kind kind, uint32_t site, ThreadId thread,
                   function_ref<void(Finding &)> describe, const Stack *otherSide,
                   uint64_t count) const {
  reportAndStop(
      {kind, stackOf(site), otherSide},
      [&] {
        Finding finding{.kind = kind, .where = locate(site, thread)};
        describe(finding);
        return finding;
      },
      count);
}

void reportAndStop(const FindingKey &key, function_ref<Finding()> describe, uint64_t count) {
  if (report(key, describe, count))
    engine::stopInDebugger("the checker's finding above");
}

__softwarp::Space spaceOf(const engine::AddressSpace &space, DeviceAddress address) {
  return engine::spaceAt(address - space.front().start);
}

} // namespace softwarp::check
