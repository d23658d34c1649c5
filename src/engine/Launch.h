// Runs one launch, on the calling thread and the worker threads.
#pragma once

#include "engine/AddressSpace.h"
#include "softwarp/op_kinds.h"
#include "support/Dim3.h"
#include "support/SourceFrame.h"

#include "llvm/ADT/ArrayRef.h"

#include <atomic>
#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace softwarp::jit {
struct CompiledKernel;
}

namespace softwarp::engine {

using __softwarp::Fault;

class Observer;
class Turn;

struct FailedAssertion {
  DeviceAddress condition, file, function;
  unsigned line;
  Dim3 block, thread;
};

struct HostRange : AddressRange {
  bool writable;
};

/// What the device does on a kernel's behalf. Calls come from many workers at once, on small stacks
/// (64 KiB are free), with addresses that nobody has checked.
class Services {
public:
  virtual ~Services() = default;
  virtual int print(DeviceAddress format, DeviceAddress arguments) = 0;
  virtual DeviceAddress allocate(uint64_t bytes) = 0;
  /// False if the heap has no such block, which ends the launch with a fault.
  virtual bool release(DeviceAddress address) = 0;
  /// The registered host memory that holds `address`, if any.
  virtual std::optional<HostRange> findRegistered(DeviceAddress address) = 0;
  virtual void reportAssertion(const FailedAssertion &assertion) = 0;
  /// Writes out what `print` has kept.
  virtual void flushOutput() = 0;
};

/// What one launch's threads can ask of the device runtime. Calls come as for `Services`.
class DeviceRuntime {
public:
  virtual ~DeviceRuntime() = default;
  /// See softwarp/runtime_calls.h.
  virtual int64_t call(uint32_t which, DeviceAddress arguments, Dim3 block, unsigned thread) = 0;
};

inline constexpr uint64_t gridWorkspaceBytes = 64;

struct Launch {
  const jit::CompiledKernel *kernel; ///< It fixes the block's shape.
  Dim3 grid;
  std::optional<Dim3> cluster; ///< Its shape, which tiles the grid.
  uint32_t dynamicSharedBytes = 0;
  llvm::ArrayRef<std::byte> parameters;
  /// For a cooperative launch, `gridWorkspaceBytes` of zeroed global memory; otherwise 0.
  DeviceAddress gridWorkspace{};
  uint32_t multiprocessors = 1;
  uint64_t stackBytes = 1024;            ///< cudaLimitStackSize
  std::chrono::milliseconds timeLimit{}; ///< For the whole launch; 0 is none.
  Services *services;
  DeviceRuntime *runtime = nullptr;
  /// Memory in which an access faults. With any, the kernel must have been prepared with
  /// `reachesHost`, and is much slower, as the engine checks each lane's address.
  llvm::ArrayRef<AddressRange> denied;
  /// If set, counts the blocks that have finished.
  std::atomic<uint64_t> *progress = nullptr;
  Observer *observer = nullptr; ///< A kernel that was prepared with probes needs one.
  std::shared_ptr<Turn> turn;   ///< From `reserveTurn` in engine/debug/Turn.h.
};

struct KernelFault {
  Fault kind;
  Dim3 block;
  std::string description; ///< What happened, as a phrase.
  std::string source;      ///< "file:line", where that is known.
  std::optional<Dim3> thread;
  std::vector<SourceFrame> stack;       ///< The innermost call first.
  std::optional<DeviceAddress> address; ///< Of an access outside every object.
};

/// Returns when every block has finished, or after the first fault. Threads may launch at once.
std::optional<KernelFault> run(const Launch &launch);

/// Makes host code that touches device memory say so before it crashes. The program's own signal
/// handlers still run.
void installFaultHandlers();

} // namespace softwarp::engine
