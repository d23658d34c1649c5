#include "device/code/Module.h"

#include "device/Context.h"
#include "support/Text.h"

#include <cstring>

using namespace llvm;

namespace softwarp::device {
namespace {

template <class T> Expected<T> blameKernel(Expected<T> result, const Kernel &kernel) {
  if (result)
    return result;
  return failLoudly(cudaErrorInvalidDeviceFunction,
                    "cannot compile " + kernel.displayName() + ": " + toString(result.takeError()));
}

} // namespace

Expected<std::shared_ptr<Module>> Module::load(Context &context, Library &library) {
  auto module = std::make_shared<Module>(context.memory, library);
  module->addresses = library.hostSymbols;
  // In the containers' order, so that neighbours in the source are neighbours in memory.
  std::vector<const ir::VariableInfo *> variables;
  for (const ir::Container &container : library.containers())
    for (const ir::VariableInfo &variable : container.variables)
      if (library.definitions().at(variable.symbol) == &variable)
        variables.push_back(&variable);

  for (const ir::VariableInfo *variable : variables) {
    TRY_LET(storage, isManaged(*variable) ? library.managedStorage(context.memory, *variable)
                                          : instantiate(context.memory, &context, *variable));
    module->storage[variable->symbol] = storage;
    module->addresses[variable->symbol] = storage->start;
  }
  const bool firstLoad = library.noteLoad(context);
  for (const ir::VariableInfo *variable : variables)
    if (firstLoad || !isManaged(*variable))
      TRY(module->relocate(*variable));

  module->program.emplace(std::vector(library.containers().begin(), library.containers().end()),
                          module->addresses);
  return module;
}

Module::~Module() {
  for (const auto &variable : storage)
    if (variable.second->kind != MemoryKind::Managed)
      memory.retire(*variable.second);
}

Error Module::relocate(const ir::VariableInfo &variable) {
  for (const ir::Relocation &relocation : variable.relocations) {
    const auto target = addresses.find(relocation.symbol);
    if (target == addresses.end())
      return failLoudly(cudaErrorSharedObjectSymbolNotFound,
                        "the initial value of " + sourceName(variable.name) + " refers to " +
                            sourceName(relocation.symbol) + ", which no device code defines");
    const DeviceAddress value = target->second + relocation.addend;
    std::memcpy(storage.at(variable.symbol)->contents + relocation.offset, &value, sizeof value);
  }
  return Error::success();
}

uint64_t Module::constantBytes() const {
  uint64_t total = 0;
  for (const auto &variable : storage)
    if (variable.second->kind == MemoryKind::Constant)
      total += variable.second->bytes;
  return total;
}

Expected<const jit::CompiledKernel &> Module::prepare(const Kernel &kernel, Dim3 grid, Dim3 block,
                                                      bool reachesHost, passes::Probes probes) {
  return blameKernel(program->prepare(kernel.info, grid, block, reachesHost, probes), kernel);
}

Expected<uint32_t> Module::staticSharedBytes(const Kernel &kernel) {
  return blameKernel(program->staticSharedBytes(kernel.info), kernel);
}

} // namespace softwarp::device
