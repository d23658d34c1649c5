// A launch, as its checks name its threads and sites, and as findings describe them.
#pragma once

#include "check/Collector.h"
#include "engine/Launch.h"
#include "passes/observe/CheckSites.h"

namespace softwarp::check {

using engine::AddressRange;
using engine::DeviceAddress;
using passes::AccessTraits;
using passes::CheckSite;
using LaneMask = uint32_t;

inline constexpr unsigned warpSize = 32;

/// The block's linear index, and below it, in `Scene::threadBits`, the thread's.
using ThreadId = uint64_t;

class Scene {
public:
  Scene(std::string kernel, const engine::Launch &launch);

  const passes::Site &operator[](uint32_t site) const { return table.sites[site]; }

  uint64_t blockOf(ThreadId thread) const { return thread >> threadBits; }
  unsigned indexOf(ThreadId thread) const { return thread - (blockOf(thread) << threadBits); }
  /// A number that only the threads of one cluster share.
  uint64_t clusterOf(ThreadId thread) const;
  /// The warp's lanes that exist.
  LaneMask lanesOf(unsigned warp) const;

  /// Equal stacks have one address, which lasts as long as the process.
  const Stack *stackOf(uint32_t site) const;
  Location locate(uint32_t site, ThreadId thread) const;
  /// Such as "atomic update of 4 bytes".
  std::string describeAccess(uint32_t site, uint64_t bytes) const;

  /// Reports a finding at the site, and stops there under a debugger. `describe` gives the rest.
  void report(Kind kind, uint32_t site, ThreadId thread,
              llvm::function_ref<void(Finding &)> describe, const Stack *otherSide = nullptr,
              uint64_t count = 1) const;

  const std::string kernel;
  const engine::Launch &launch;
  const passes::SiteTable &table;
  const Dim3 block;
  const unsigned warps, threadBits;
  const engine::AddressSpace &space;

private:
  mutable std::vector<std::atomic<const Stack *>> stacks; ///< By site, once asked for.
};

/// Reports a finding of a kernel, and stops in its thread under a debugger.
void reportAndStop(const FindingKey &key, llvm::function_ref<Finding()> describe,
                   uint64_t count = 1);

/// The memory that an address belongs to. The host's own counts as global.
__softwarp::Space spaceOf(const engine::AddressSpace &space, DeviceAddress address);

} // namespace softwarp::check
