// Launches in three steps, and symbols that are named by strings.
#include "api/runtime/Call.h"
#include "api/runtime/Registry.h"
#include "device/Threads.h"

#include <softwarp/runtime_legacy.h>

using namespace softwarp::api::runtime;

namespace {

using softwarp::ir::maxParameterBytes;

struct ConfiguredCall {
  cudaLaunchConfig_t config;
  std::string parameters;
};
struct ConfiguredCalls : std::vector<ConfiguredCall> {};

Error requireConfigured() {
  return require(!perThread<ConfiguredCalls>().empty(), "cudaConfigureCall has not been called",
                 cudaErrorMissingConfiguration);
}

} // namespace

cudaError_t cudaConfigureCall(dim3 grid, dim3 block, size_t sharedBytes, cudaStream_t stream) {
  perThread<ConfiguredCalls>().push_back({{grid, block, sharedBytes, stream}});
  return cudaSuccess;
}

cudaError_t cudaSetupArgument(const void *argument, size_t bytes, size_t offset) {
  return call([&]() -> Error {
    TRY(requireConfigured());
    TRY(require(argument, "the argument is null"));
    TRY(require(bytes <= maxParameterBytes && offset <= maxParameterBytes - bytes,
                "the argument ends past the limit on a kernel's parameters"));
    std::string &parameters = perThread<ConfiguredCalls>().back().parameters;
    parameters.resize(std::max(parameters.size(), offset + bytes));
    parameters.replace(offset, bytes, static_cast<const char *>(argument), bytes);
    return Error::success();
  });
}

cudaError_t cudaLaunch(const void *entry) {
  ConfiguredCall configured;
  std::vector<void *> arguments;
  const cudaError_t status = call([&]() -> Error {
    TRY(requireConfigured());
    configured = std::move(perThread<ConfiguredCalls>().back());
    perThread<ConfiguredCalls>().pop_back();
    TRY_LET(kernel, Registry::get().kernel(entry));
    configured.parameters.resize(kernel->info.parameterBytes);
    for (const auto &parameter : kernel->info.parameters)
      arguments.push_back(&configured.parameters[parameter.offset]);
    return Error::success();
  });
  return status ? status : cudaLaunchKernelExC(&configured.config, entry, arguments.data());
}

const void *__cudaResolveName(const void *symbol, const char *name, size_t limit) {
  return Registry::get().resolve(symbol, [&]() -> llvm::StringRef {
    // A pointer to device memory is a common mistake here, and the host cannot read it.
    cudaPointerAttributes memory;
    if (!name || cudaPointerGetAttributes(&memory, name) || memory.type == cudaMemoryTypeDevice)
      return {};
    return {name, strnlen(name, limit)};
  });
}
