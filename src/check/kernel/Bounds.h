// Judges the accesses that a kernel's inline tests could not clear.
#pragma once

#include "check/kernel/Scene.h"
#include "engine/Observer.h"

namespace softwarp::check {

/// For one resident block. Each call reports the lanes that are wrong, and gives them the result 1.
class Bounds {
public:
  explicit Bounds(const Scene &scene) : scene(scene) {}

  void start(AddressRange memory) { shared = memory; }
  bool overrun(const engine::Event &event, ThreadId firstLane);
  bool stray(const engine::Event &event, ThreadId firstLane);

private:
  struct Access {
    AddressRange range() const { return {address, bytes}; }

    uint32_t site;
    ThreadId thread;
    DeviceAddress address;
    uint64_t bytes;
  };

  /// The object that the access rightly lies in, or nothing after a report.
  std::optional<AddressRange> judge(const Access &access, DeviceAddress pointer) const;
  std::optional<AddressRange> judgeGlobal(const Access &access, DeviceAddress pointer) const;
  std::optional<AddressRange> judgeHeap(const Access &access, DeviceAddress pointer) const;
  void reportForeign(const Access &access) const;
  bool isAligned(const Access &access) const;
  int64_t withinOwnBlock(int64_t sharedOffset) const;
  void report(Kind kind, const Access &access,
              llvm::function_ref<std::vector<Note>()> explain) const;

  const Scene &scene;
  AddressRange shared{};
  /// Where some sites last went, which holds until an allocation ends.
  std::array<AddressRange, 32> recent{};
  uint64_t recentVersion = 0;
};

} // namespace softwarp::check
