#include "api/runtime/Registry.h"

#include "device/Context.h"

#include "device/code/Module.h"
#include "support/Text.h"

using namespace llvm;

namespace softwarp::api::runtime {

namespace {

bool isRelocatable(StringRef bytes) {
  const std::optional<ir::Container> container = expectedToStdOptional(ir::unpack(bytes));
  return container && container->relocatable;
}

/// `name` may be mangled, or qualified and without parameters.
bool isCalled(StringRef symbol, StringRef name) {
  symbol = symbol.split('.').first; // what makes a static's name unique
  const std::string plain = sourceName(symbol);
  return symbol == name || plain == name ||
         (plain.ends_with(')') && StringRef(plain).split('(').first == name);
}

} // namespace

Registry &Registry::get() {
  static Registry registry;
  return registry;
}

Binary &Registry::addBinary(const BinaryWrapper &wrapper) {
  const std::lock_guard lock(mutex);
  Binary &binary = binaries.emplace_back(Binary{&wrapper});
  // Our own code is cheap to read, and may define what another binary uses. A failure is kept for
  // the first call that needs the code.
  if (!errorToBool(ir::containerSize(wrapper.image).takeError()))
    consumeError(read(binary));
  return binary;
}

Error Registry::addToLibrary(Binary &binary) {
  TRY_LET(containers, readImage(binary.wrapper));
  std::shared_ptr<Library> library = linking.lock();
  const bool relocatable = containers.size() == 1 && isRelocatable(containers.front());
  if (!relocatable || !library || library->isLoaded())
    library = std::make_shared<Library>();
  if (relocatable)
    linking = library;
  for (std::string &bytes : containers) {
    TRY_LET(container, library->add(std::move(bytes)));
    binary.container = &container;
  }
  binary.library = std::move(library);
  return Error::success();
}

Error Registry::read(Binary &binary) {
  if (!binary.library && !binary.failure)
    handleAllErrors(
        addToLibrary(binary), [&](const Failure &why) { binary.failure = why; },
        [&](const ErrorInfoBase &why) {
          binary.failure.emplace(cudaErrorUnknown, why.message(), true);
        });
  return binary.failure ? failLoudly(binary.failure->code, binary.failure->reason)
                        : Error::success();
}

void Registry::addKernel(Binary &binary, const void *stub, const char *name) {
  const std::lock_guard lock(mutex);
  kernels[stub].push_back({&binary, name});
}

void Registry::addVariable(Binary &binary, const void *shadow, const char *name) {
  const std::lock_guard lock(mutex);
  variables[shadow].push_back({&binary, name});
}

void Registry::addManaged(Binary &binary, void **slot, const char *name) {
  const std::lock_guard lock(mutex);
  unboundManaged.push_back({slot, {&binary, name}});
}

void Registry::addHostSymbol(Binary &binary, const char *name, const void *address) {
  const std::lock_guard lock(mutex);
  if (binary.library)
    binary.library->hostSymbols[name] = DeviceAddress(reinterpret_cast<uint64_t>(address));
}

Error Registry::bindManaged() {
  const std::lock_guard lock(mutex);
  for (const auto &[slot, symbol] : std::exchange(unboundManaged, {})) {
    TRY(read(*symbol.binary));
    Library &library = *symbol.binary->library;
    Expected<const ir::VariableInfo &> variable =
        library.variable(symbol.name, symbol.binary->container);
    if (!variable) {
      consumeError(variable.takeError());
      unboundManaged.push_back({slot, symbol});
      continue;
    }
    TRY_LET(memory, Memory::get()); // main may yet set CUDA_VISIBLE_DEVICES
    TRY_LET(storage, library.managedStorage(memory, *variable));
    *slot = toPointer(storage->start);
    variables[*slot].push_back(symbol);
    // Its initial value holds addresses, which the host may read before any call.
    if (!variable->relocations.empty() && !symbol.binary->container->relocatable) {
      TRY_LET(device, Device::get(0));
      TRY(device.primary().load(library).takeError());
    }
  }
  return Error::success();
}

void Registry::remove(Binary &binary) {
  const std::lock_guard lock(mutex);
  const auto isRemoved = [&](const Symbol &symbol) { return symbol.binary == &binary; };
  for (SymbolMap *map : {&kernels, &variables})
    for (auto &entry : make_early_inc_range(*map))
      if (erase_if(entry.second, isRemoved); entry.second.empty())
        map->erase(entry.first);
  erase_if(unboundManaged, [&](const auto &entry) { return isRemoved(entry.second); });

  const std::shared_ptr<Library> library = binary.library;
  binaries.remove_if([&](const Binary &each) { return &each == &binary; });
  if (library && none_of(binaries, [&](const Binary &each) { return each.library == library; }))
    library->unloadEverywhere();
}

Expected<std::shared_ptr<Kernel>> Registry::kernel(const void *entry) {
  const std::lock_guard lock(mutex);
  const auto found = kernels.find(entry);
  if (found == kernels.end()) {
    TRY(require(entry, "the kernel is null", cudaErrorInvalidDeviceFunction));
    return handles().kernels.find(static_cast<cudaKernel_t>(const_cast<void *>(entry)));
  }
  const auto [binary, name] = found->second.front();
  TRY(read(*binary));
  TRY_LET(kernel, binary->library->kernel(name, binary->container));
  kernel.hostStub = entry;
  return std::shared_ptr<Kernel>(binary->library, &kernel);
}

Expected<AddressRange> Registry::variable(Context &context, const void *symbol) {
  const std::lock_guard lock(mutex);
  const auto found = variables.find(symbol);
  TRY(require(found != variables.end(), "this is no device variable", cudaErrorInvalidSymbol));
  const auto [binary, name] = found->second.front();
  TRY(read(*binary));
  TRY_LET(variable, binary->library->variable(name, binary->container));
  TRY_LET(module, context.load(*binary->library));
  return module->rangeOf(variable);
}

const void *Registry::resolve(const void *symbol, function_ref<StringRef()> name) {
  {
    const std::lock_guard lock(mutex);
    if (variables.contains(symbol) || kernels.contains(symbol))
      return symbol;
  }
  const StringRef wanted = name();
  if (wanted.empty())
    return symbol;
  const std::lock_guard lock(mutex);
  for (const auto &[stub, symbols] : kernels)
    if (isCalled(symbols.front().name, wanted))
      return stub;
  // A static variable that the host names only by a string has no shadow, so it gets an address.
  for (Binary &binary : binaries)
    if (binary.container)
      for (const ir::VariableInfo &variable : binary.container->variables)
        if (isCalled(variable.name, wanted)) {
          variables[&variable] = {{&binary, variable.name}};
          return &variable;
        }
  return symbol;
}

std::string Registry::nameOf(const void *address) {
  const std::lock_guard lock(mutex);
  for (const SymbolMap *map : {&kernels, &variables})
    if (const auto found = map->find(address); found != map->end())
      return sourceName(found->second.front().name);
  return "";
}

} // namespace softwarp::api::runtime
