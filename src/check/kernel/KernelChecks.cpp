#include "check/kernel/KernelChecks.h"

#include "check/Allocations.h"
#include "check/Liveness.h"
#include "check/kernel/BlockCheck.h"
#include "device/launch/Function.h"
#include "jit/CompiledKernel.h"
#include "support/LaunchFilter.h"

#include <cstring>

using namespace llvm;

namespace softwarp::check {
namespace {

using passes::Probes;
using passes::Site;

/// --kernel and --launches leave some launches with the cheapest check, which follows the heap too.
enum class Depth { Addresses, Full };

Probes chosenProbes() {
  constexpr std::pair<Kind, Probes> needs[] = {
      {Kind::Uninitialized, Probes::Values | Probes::Waits},
      {Kind::Race, Probes::Accesses | Probes::Waits},
      {Kind::SameValueRace, Probes::Accesses | Probes::Waits},
      {Kind::StreamRace, Probes::Accesses | Probes::Waits},
      {Kind::WarpMask, Probes::Values | Probes::Waits},
      {Kind::BarrierDivergence, Probes::Waits},
      {Kind::Deadlock, Probes::Waits},
  };
  Probes probes = Probes::Bounds; // the others count on valid addresses
  for (auto [kind, needed] : needs)
    if (isChosen(kind))
      probes |= needed;
  return probes;
}

/// A launch whose values are not followed may write anywhere.
void takeAllAsInitialised() {
  for (const RecordRef &record : allocations().allLive())
    setInitialised(record->range, true);
}

/// One run of a kernel, from `launching` to `launched`.
class Run final : public engine::Observer {
public:
  Run(std::string kernel, const engine::Launch &launch, Depth depth)
      : state(std::move(kernel), launch) {
    if (depth == Depth::Full)
      planInFull();
    findArguments();
    findReadOnly();
  }

  std::unique_ptr<engine::BlockObserver> createBlockObserver() override {
    return createBlockCheck(state);
  }

  Footprint footprint() const { return state.pages.footprint(); }

private:
  void planInFull() {
    const engine::Launch &launch = state.scene.launch;
    const bool emulated = launch.kernel->facts.emulated; // then host code writes memory unseen
    state.plan = {.findsRaces = isChosen(Kind::Race) || isChosen(Kind::SameValueRace),
                  .followsValues = followsValues() && !emulated,
                  .keepsFootprint = isChosen(Kind::StreamRace),
                  .hasSystemFence = hasSite([](const Site &site) {
                    return kindOf(site) == CheckSite::Fence &&
                           Scope(site.detail[0]) == Scope::System;
                  })};
    if (emulated && isChosen(Kind::Uninitialized))
      reportLimit("kernels built with -deviceemu were not checked for uninitialised memory");
    if (hasSite([](const Site &site) { return kindOf(site) == CheckSite::Trip; }))
      state.liveness.nothingElseCanRun = [] { return nothingElseCanRun(); };
    if (launch.gridWorkspace != DeviceAddress())
      setInitialised({launch.gridWorkspace, engine::gridWorkspaceBytes}, true);
  }

  bool hasSite(function_ref<bool(const Site &)> matches) const {
    return any_of(state.scene.table.sites, matches);
  }

  /// Tells the kernel the bounds of what its arguments point into.
  void findArguments() {
    const engine::Launch &launch = state.scene.launch;
    bounds = {launch.kernel->facts.staticSharedBytes + launch.dynamicSharedBytes};
    for (const Site &site : state.scene.table.sites) {
      if (kindOf(site) != CheckSite::Pointer)
        continue;
      DeviceAddress pointer{};
      if (site.detail[0] + sizeof pointer <= launch.parameters.size())
        std::memcpy(&pointer, &launch.parameters[site.detail[0]], sizeof pointer);
      RecordRef record = allocations().find(pointer);
      if (record && (!record->live || record->origin == device::Origin::Heap))
        record = nullptr;
      bounds.append({record ? pointer - record->range.start : 0, record ? record->range.size : 0});
      arguments.push_back(std::move(record));
    }
    words = bounds;
  }

  /// An allocation that the kernel's stores cannot reach needs no history, which saves most of it.
  void findReadOnly() {
    std::vector<bool> &isReadOnly = state.plan.isReadOnly;
    isReadOnly.resize(passes::FirstPointer + arguments.size());
    // Anything else has other names as well, or neighbours that a pointer may walk into.
    auto isAlone = [](const RecordRef &record) {
      return record && record->origin == device::Origin::Program &&
             record->kind != device::MemoryKind::Registered;
    };
    SmallPtrSet<const AllocationRecord *, 8> written;
    for (const Site &site : state.scene.table.sites) {
      const bool isCopy = kindOf(site) == CheckSite::Copy;
      if (!isCopy && kindOf(site) != CheckSite::Access)
        continue;
      const AccessTraits does = AccessTraits::of(site);
      if (!does.writes || does.space != __softwarp::Space::Global ||
          (!isCopy && site.detail[1] == passes::NamedObject))
        continue;
      if (isCopy || site.detail[1] == passes::Anything ||
          !arguments[site.detail[1] - passes::FirstPointer])
        return;
      written.insert(arguments[site.detail[1] - passes::FirstPointer].get());
    }
    for (auto [index, record] : enumerate(arguments))
      isReadOnly[passes::FirstPointer + index] = isAlone(record) && !written.contains(record.get());
  }

  LaunchState state;
  SmallVector<uint64_t, 9> bounds;
  SmallVector<RecordRef, 4> arguments; ///< Null where one points into no live allocation.
};

class Check final : public LaunchCheck {
public:
  Check(std::string kernel, Depth depth) : kernel(std::move(kernel)), depth(depth) {}

  Probes probes() const override { return depth == Depth::Full ? chosenProbes() : Probes::Bounds; }

  void launching(engine::Launch &launch) override {
    if (depth == Depth::Full) {
      countLaunch();
    } else {
      reportLimit("in the launches that --kernel or --launches left out, only addresses were "
                  "checked");
      if (followsValues())
        takeAllAsInitialised();
    }
    launch.observer = &run.emplace(kernel, launch, depth);
  }

  void launched(const std::optional<engine::KernelFault> &fault) override {
    append_range(footprint, run->footprint());
    run.reset();
    if (fault)
      reportFault(*fault);
  }

  void descending(const device::activity::Launch &child) override {
    kernel = child.function.kernel.displayName();
  }

  Footprint takeFootprint() override { return std::move(footprint); }

private:
  /// For what no site saw coming, such as a fault within a texture fetch or a stack overflow.
  void reportFault(const engine::KernelFault &fault) const {
    using enum engine::Fault;
    if (!is_contained({IllegalAddress, MisalignedAddress, StackOverflow}, fault.kind))
      return;
    report({fault.kind == MisalignedAddress ? Kind::Misaligned : Kind::OutOfBounds, this, nullptr,
            ++faults},
           [&] {
             Finding finding{.message = fault.description,
                             .where = {{}, kernel, fault.block, fault.thread}};
             for (const SourceFrame &frame : fault.stack)
               finding.where.stack.push_back({frame.function, frame.file, frame.line});
             return finding;
           });
  }

  static inline std::atomic<uint64_t> faults;

  std::string kernel;
  const Depth depth;
  std::optional<Run> run;
  Footprint footprint;
};

} // namespace

std::shared_ptr<LaunchCheck> checkLaunch(const device::activity::Launch &launch) {
  static LaunchFilter filter;
  const device::Kernel &kernel = launch.function.kernel;
  return std::make_shared<Check>(kernel.displayName(),
                                 filter.admits(kernel.info.name) ? Depth::Full : Depth::Addresses);
}

} // namespace softwarp::check
