#include "engine/HostOps.h"

#include "devicelib/texture/Sampler.h"
#include "engine/Faults.h"
#include "engine/Worker.h"
#include "engine/block/Cluster.h"
#include "engine/debug/Debugger.h"
#include "engine/debug/Emulation.h"
#include "jit/CompiledKernel.h"

#include <chrono>

using namespace llvm;

namespace softwarp::engine {
namespace {

// The operations that compiled code leaves to the host, with the signatures of softwarp/ops.h.

uint64_t clock() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void trap(Fault why) { raiseFault(why); }

int print(DeviceAddress format, DeviceAddress arguments) {
  const Launch &launch = running().launch;
  const int result = launch.services->print(format, arguments);
  if (launch.kernel->facts.debuggable) // a step over the call should show its output
    launch.services->flushOutput();
  return result;
}

DeviceAddress allocate(uint64_t bytes) { return running().launch.services->allocate(bytes); }

void release(DeviceAddress address) {
  if (address != DeviceAddress{} && !running().launch.services->release(address) &&
      !releaseHostMemory(address))
    raiseFault(Fault::InvalidFree);
}

void reportAssertion(DeviceAddress condition, DeviceAddress file, unsigned line,
                     DeviceAddress function, uint64_t block, unsigned thread) {
  const Launch &launch = running().launch;
  launch.services->reportAssertion({condition, file, function, line, launch.grid.position(block),
                                    launch.kernel->block.position(thread)});
}

int64_t callRuntime(uint32_t which, DeviceAddress arguments, unsigned thread) {
  const Running now = running();
  return now.launch.runtime->call(which, arguments, now.block(), thread);
}

/// A native function of the device library's that needs the engine, to reach the kernel's memory.
void sample(uint64_t *results, const uint64_t *objects, const devicelib::texture::Wish *wishes,
            const float *x, const float *y, const float *z, const uint32_t *layers,
            const int32_t *levels, unsigned lanes) {
  devicelib::texture::sample(results, {objects, wishes, x, y, z, layers, levels}, lanes, admitHost);
}

// And those of ir/AsyncCopy.h. A faulty copy faults when it is issued, even if it never lands.

void copyAsync(const void *to, const void *from, uint32_t bytes, uint32_t sourceBytes,
               ir::Tracking tracking, DeviceAddress mbarrier, unsigned thread) {
  const uint64_t alignment = tracking == ir::Tracking::Group ? bytes : 16;
  auto reach = [&](const void *address, uint32_t size, bool writes) {
    if (size && (uint64_t(address) | bytes) & (alignment - 1))
      interrupt(Fault::MisalignedAddress);
    auto *start = static_cast<std::byte *>(const_cast<void *>(admitHost(address, size, writes)));
    probe(start, size);
    return start;
  };
  std::byte *const target = reach(to, bytes, true), *const source = reach(from, sourceBytes, false);
  Cluster &cluster = running().cluster;
  cluster.copies.issue(cluster.threadIndex(thread), tracking, mbarrier) = {
      target, source, bytes, sourceBytes, cluster.current().observer(), thread};
}

void copyCommit(ir::Tracking tracking, unsigned thread) {
  Cluster &cluster = running().cluster;
  cluster.copies.commit(cluster.threadIndex(thread), tracking);
}

void copyWait(ir::Tracking tracking, unsigned groups, unsigned thread) {
  Cluster &cluster = running().cluster;
  cluster.copies.wait(cluster.threadIndex(thread), tracking, groups);
}

void copyAttach(DeviceAddress mbarrier, unsigned thread) {
  Cluster &cluster = running().cluster;
  cluster.copies.attach(cluster.threadIndex(thread), mbarrier);
}

uint64_t copyLand(DeviceAddress mbarrier) { return running().cluster.copies.land(mbarrier); }

} // namespace

StringMap<uint64_t> hostSymbols() {
  auto at = [](auto *function) { return reinterpret_cast<uint64_t>(function); };
  return {
      {"__softwarp_clock", at(clock)},
      {"__softwarp_trap", at(trap)},
      {"__softwarp_vprintf", at(print)},
      {"__softwarp_malloc", at(allocate)},
      {"__softwarp_free", at(release)},
      {"__softwarp_report_assert", at(reportAssertion)},
      {"__softwarp_runtime_call", at(callRuntime)},
      {"__softwarp_copy_async", at(copyAsync)},
      {"__softwarp_copy_commit", at(copyCommit)},
      {"__softwarp_copy_wait", at(copyWait)},
      {"__softwarp_copy_attach", at(copyAttach)},
      {"__softwarp_copy_land", at(copyLand)},
      {"__softwarp_call_host", at(callHost)},
      {"__softwarp_admit_host", at(admitHost)},
      {"__softwarp_native_sample", at(sample)},
      {abi::threadWaitSymbol, at(Block::threadWait)},
      {abi::warpCollectiveSymbol, at(Block::warpCollective)},
      {abi::eventSymbol, at(Block::event)},
      {abi::multiplySymbol, at(Block::multiply)},
      {abi::warpWaitSymbol, at(Block::warpWait)},
  };
}

} // namespace softwarp::engine
