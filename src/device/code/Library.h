// Device code apart from any context: what a program registered, or handed to the driver.
#pragma once

#include "device/Handles.h"
#include "device/memory/Memory.h"
#include "ir/Container.h"

#include "llvm/ADT/StringMap.h"

#include <atomic>
#include <deque>

namespace softwarp::device {

class Kernel {
public:
  Kernel(Library &library, const ir::KernelInfo &info) : library(library), info(info) {}

  /// As the source spells it.
  std::string displayName() const;
  Error describeParameter(size_t index, size_t *offset, size_t *bytes) const;

  Library &library;
  const ir::KernelInfo &info;
  cudaKernel_t handle = nullptr;
  std::atomic<const void *> hostStub = nullptr; ///< If the runtime has been asked for it by one.

  /// The program's choices, which outlast a reset as they do on a GPU.
  struct Choices {
    std::atomic<int> dynamicSharedLimit = -1, preferredCarveout = -1; ///< Negative until made.
    std::array<std::atomic<unsigned>, 3> requiredCluster = {};
    std::atomic<int> allowsLargeClusters = 0, clusterPolicy = 0;
  };
  std::array<Choices, Card::limit> choices; ///< By the device's ordinal.
};

/// One or more containers that are linked together. It owns their bytes.
class Library : public std::enable_shared_from_this<Library> {
public:
  /// A library with an `owner` is one of the driver's modules, which ends with that context.
  explicit Library(Context *owner = nullptr) : owner(owner) {}
  ~Library();

  /// Only until the library is first loaded.
  Expected<const ir::Container &> add(std::string bytes);
  bool isLoaded() const;

  const std::deque<ir::Container> &containers() const { return parts; }
  /// Each has a handle.
  std::deque<Kernel> &kernels() { return allKernels; }

  /// These search by the name that programs use. Several containers may each have a static of one
  /// name, so that of `preferred` is taken if there is one.
  Expected<Kernel &> kernel(llvm::StringRef name, const ir::Container *preferred = nullptr);
  Expected<const ir::VariableInfo &> variable(llvm::StringRef name,
                                              const ir::Container *preferred = nullptr) const;

  /// Every variable, once: a symbol that several containers define has one definition.
  const llvm::StringMap<const ir::VariableInfo *> &definitions() const { return bySymbol; }

  /// The memory of a managed variable, which all contexts share. It has its initial bytes.
  Expected<AllocationRef> managedStorage(Memory &memory, const ir::VariableInfo &variable);

  /// Notes that `context` loads the library, and says whether it is the first to.
  bool noteLoad(Context &context);
  /// Ends the handles and the modules. Launches under way keep what they need.
  void unloadEverywhere();

  /// Made when a program first needs it.
  cudaLibrary_t handle();

  /// A module's code runs in the context that owns it, and other code in the one that is `chosen`.
  Context &contextFor(Context &chosen) const { return owner ? *owner : chosen; }

  Context *const owner;
  /// Under -deviceemu, the host's functions and variables that the code uses. As for `add`.
  llvm::StringMap<DeviceAddress> hostSymbols;

private:
  std::deque<std::string> images;
  std::deque<ir::Container> parts;
  std::deque<Kernel> allKernels;
  llvm::StringMap<llvm::SmallVector<Kernel *, 1>> kernelsByName;
  llvm::StringMap<const ir::VariableInfo *> bySymbol;

  mutable std::mutex mutex;
  llvm::StringMap<AllocationRef> managed;
  cudaLibrary_t ownHandle = nullptr;
  Memory *managedMemory = nullptr;
  std::vector<std::weak_ptr<Context>> users;
};

bool isManaged(const ir::VariableInfo &variable);

/// Allocates `variable` and gives it its initial bytes.
Expected<AllocationRef> instantiate(Memory &memory, Context *context,
                                    const ir::VariableInfo &variable);

} // namespace softwarp::device
