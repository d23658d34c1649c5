// A context owns what a program makes on a device: memory, streams, events and loaded code.
#pragma once

#include "device/Device.h"
#include "device/Handles.h"
#include "device/launch/KernelServices.h"
#include "device/stream/Stream.h"

namespace softwarp::device {

class Module;

class Context : public std::enable_shared_from_this<Context> {
public:
  /// It has a handle, and is not yet active.
  static std::shared_ptr<Context> create(Device &device);
  explicit Context(Device &device);

  void activate();
  bool isActive() const { return active; }
  bool isPrimary() const { return this == &device.primary(); }
  /// Waits for all work, drops all that the context owns and leaves it inactive.
  Error reset();

  /// Fails if the context is inactive, or a kernel's fault has surfaced.
  Error checkUsable() const;
  /// The first fault ends all work in the context until it is reset. As on a GPU, the program only
  /// hears of it when it next waits or polls; from then on every call fails.
  void recordFault(cudaError_t code);
  cudaError_t fault() const { return firstFault; }

  /// How the host waits for work or asks after it. Waiting prints what kernels have printed.
  Error await(llvm::ArrayRef<Mark> marks);
  Error poll(llvm::ArrayRef<Mark> marks);
  /// The program's own call, which a capture forbids.
  Error synchronize();
  /// Waits for all work so far, as a part of some other call.
  Error drain() { return await(allUnfinished()); }
  Marks allUnfinished();

  Expected<cudaStream_t> createStream(unsigned flags, int priority);
  std::shared_ptr<Stream> legacyStream();
  /// A non-blocking stream without a handle.
  std::shared_ptr<Stream> internalStream();
  /// Adds what the legacy default stream's rules make the next work in `stream` wait for.
  void addImplicitOrder(const Stream &stream, Marks &marks);

  /// The library's variables and code in this context, loaded at the first call.
  Expected<std::shared_ptr<Module>> load(Library &library);
  void unload(const Library &library);

  Expected<size_t> limit(int which) const;
  Error setLimit(int which, size_t value);
  uint64_t stackBytes() const { return limits[cudaLimitStackSize]; }

  Error setFlags(unsigned value);
  Error setCachePreference(int value);

  Device &device;
  Memory &memory;
  CUctx_st *handle = nullptr;
  KernelServices services;
  /// Hints that programs can read back, and that change nothing here.
  std::atomic<unsigned> flags = 0, cachePreference = 0;
  /// The users that cuCtxAttach has added to its creator.
  std::atomic<int> attachments = 0;

private:
  static void noteAwaited(llvm::ArrayRef<Mark> marks);
  void restoreDefaults();
  std::shared_ptr<Stream> addStream(Stream::Order order, int priority);

  std::atomic<bool> active = false;
  std::atomic<cudaError_t> firstFault = cudaSuccess, surfacedFault = cudaSuccess;
  std::array<std::atomic<size_t>, cudaLimitPersistingL2CacheSize + 1> limits;

  std::mutex streamsMutex;
  std::shared_ptr<Stream> legacy;
  std::vector<std::weak_ptr<Stream>> streams; ///< Destroyed ones too, until their work is done.
  /// Under a tool, a destroyed stream's work must still be waited for.
  std::vector<std::shared_ptr<Stream>> keptStreams;

  std::mutex modulesMutex;
  std::map<const Library *, std::shared_ptr<Module>> modules;
};

/// The stream ends once its work has.
Error destroyStream(cudaStream_t handle);

/// Tells the tool, if there is one.
Error switchProfiling(bool on);

Error storePriorityRange(int *least, int *greatest);
Error checkCachePreference(int value);
Error checkBankSize(int value);

} // namespace softwarp::device
