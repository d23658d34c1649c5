#include "device/code/Library.h"

#include "device/Context.h"
#include "ir/Symbols.h"
#include "support/Text.h"

#include <cstring>

using namespace llvm;

namespace softwarp::device {
namespace {

MemoryKind memoryFor(ir::Storage storage) {
  return storage == ir::Storage::Constant  ? MemoryKind::Constant
         : storage == ir::Storage::Managed ? MemoryKind::Managed
                                           : MemoryKind::Device;
}

bool holds(const ir::Container &container, const ir::KernelInfo &kernel) {
  return std::less_equal()(container.kernels.data(), &kernel) &&
         std::less()(&kernel, container.kernels.data() + container.kernels.size());
}

} // namespace

std::string Kernel::displayName() const { return sourceName(info.name); }

Error Kernel::describeParameter(size_t index, size_t *offset, size_t *bytes) const {
  TRY(require(index < info.parameters.size(), "the kernel has no such parameter"));
  storeIfAsked(bytes, info.parameters[index].size);
  return store(offset, info.parameters[index].offset);
}

Library::~Library() {
  for (const auto &variable : managed)
    managedMemory->retire(*variable.second);
}

Expected<const ir::Container &> Library::add(std::string bytes) {
  Expected<ir::Container> unpacked = ir::unpack(images.emplace_back(std::move(bytes)));
  if (!unpacked)
    return failLoudly(cudaErrorInvalidKernelImage, toString(unpacked.takeError()));
  const ir::Container &container = parts.emplace_back(std::move(*unpacked));

  for (const ir::KernelInfo &info : container.kernels) {
    Kernel &kernel = allKernels.emplace_back(*this, info);
    kernel.handle = handles().kernels.add({shared_from_this(), &kernel});
    kernelsByName[info.name].push_back(&kernel);
  }
  for (const ir::VariableInfo &variable : container.variables) {
    const ir::VariableInfo *&definition = bySymbol[variable.symbol];
    if (!definition || (definition->weak && !variable.weak))
      definition = &variable;
  }
  return container;
}

Expected<Kernel &> Library::kernel(StringRef name, const ir::Container *preferred) {
  const auto found = kernelsByName.find(name);
  if (found == kernelsByName.end())
    return fail(cudaErrorSymbolNotFound, "there is no kernel '" + name + "'");
  if (preferred)
    for (Kernel *candidate : found->second)
      if (holds(*preferred, candidate->info))
        return *candidate;
  return *found->second.front();
}

Expected<const ir::VariableInfo &> Library::variable(StringRef name,
                                                     const ir::Container *preferred) const {
  if (preferred)
    for (const ir::VariableInfo &candidate : preferred->variables)
      if (candidate.name == name)
        return *bySymbol.at(candidate.symbol);
  if (const ir::VariableInfo *external = bySymbol.lookup(name))
    return *external;
  // Clang mangles the name of a static variable outside any namespace, and nvcc does not.
  const std::string asStatic = ("_ZL" + Twine(name.size()) + name).str();
  for (const auto &entry : bySymbol)
    if (entry.second->name == name || entry.second->name == asStatic)
      return *entry.second;
  return fail(cudaErrorSymbolNotFound, "there is no variable '" + name + "'");
}

Expected<AllocationRef> Library::managedStorage(Memory &memory, const ir::VariableInfo &variable) {
  const std::lock_guard lock(mutex);
  if (AllocationRef existing = managed.lookup(variable.symbol))
    return existing;
  TRY_LET(storage, instantiate(memory, nullptr, variable));
  managedMemory = &memory;
  return managed[variable.symbol] = storage;
}

cudaLibrary_t Library::handle() {
  const std::lock_guard lock(mutex);
  if (!ownHandle)
    ownHandle = handles().libraries.add(shared_from_this());
  return ownHandle;
}

bool Library::isLoaded() const {
  const std::lock_guard lock(mutex);
  return !users.empty();
}

bool Library::noteLoad(Context &context) {
  const std::lock_guard lock(mutex);
  const bool first = users.empty();
  std::erase_if(users,
                [&](const auto &user) { return user.expired() || user.lock().get() == &context; });
  users.push_back(context.weak_from_this());
  return first;
}

void Library::unloadEverywhere() {
  const auto self = shared_from_this();
  for (const Kernel &kernel : allKernels)
    consumeError(handles().kernels.remove(kernel.handle));
  std::unique_lock lock(mutex);
  consumeError(handles().libraries.remove(ownHandle));
  const auto contexts = users;
  lock.unlock();
  for (const auto &user : contexts)
    if (const auto context = user.lock())
      context->unload(*this);
}

bool isManaged(const ir::VariableInfo &variable) {
  return variable.storage == ir::Storage::Managed;
}

Expected<AllocationRef> instantiate(Memory &memory, Context *context,
                                    const ir::VariableInfo &variable) {
  TRY_LET(storage, memory.allocate({memoryFor(variable.storage),
                                    variable.size,
                                    context,
                                    0,
                                    Origin::Variable,
                                    variable.alignment,
                                    {},
                                    variable.name}));
  std::byte *rest = copy(ArrayRef(reinterpret_cast<const std::byte *>(variable.initial.data()),
                                  variable.initial.size()),
                         storage->contents);
  // Whole granules are fresh, and touching them would commit memory that may never be used.
  if (variable.size < Arena::granule)
    std::memset(rest, 0, variable.size - variable.initial.size());
  return storage;
}

} // namespace softwarp::device
