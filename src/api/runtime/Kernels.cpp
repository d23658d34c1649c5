// Launches, kernels' attributes and occupancy.
#include "api/runtime/Call.h"
#include "api/runtime/Registry.h"
#include "api/runtime/Textures.h"
#include "device/Threads.h"
#include "device/launch/Function.h"

using namespace softwarp::api::runtime;

namespace {

/// The <<<...>>> of launches whose arguments are being evaluated, which may launch too.
struct PendingConfigurations : std::vector<cudaLaunchConfig_t> {};

cudaError_t withKernel(const void *entry, auto body, const char *name = __builtin_FUNCTION()) {
  return withContext(
      [&](Context &context) -> Error {
        TRY_LET(kernel, Registry::get().kernel(entry));
        return body(context, *kernel);
      },
      name);
}

cudaError_t withFunction(const void *entry, auto body, const char *name = __builtin_FUNCTION()) {
  return withKernel(
      entry,
      [&](Context &context, Kernel &kernel) -> Error {
        TRY_LET(function, Function::load(context, kernel));
        return body(function);
      },
      name);
}

Expected<LaunchConfig> convert(const cudaLaunchConfig_t *given, bool cooperative = false) {
  TRY(require(given, "the configuration is null"));
  const dim3 grid = given->gridDim, block = given->blockDim;
  LaunchConfig config{
      {grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, given->dynamicSmemBytes, cooperative};
  TRY(config.apply(given->attrs, given->numAttrs));
  return config;
}

Error launch(const void *entry, const cudaLaunchConfig_t &given, void **arguments,
             bool cooperative = false) {
  TRY_LET(stream, findStream(given.stream));
  TRY_LET(device, currentDevice());
  TRY(require(&stream->context.device == &device, "the stream is of another device",
              cudaErrorInvalidResourceHandle));
  TRY_LET(config, convert(&given, cooperative));
  TRY_LET(kernel, Registry::get().kernel(entry));
  TRY_LET(function, Function::load(stream->context, *kernel));
  TRY_LET(parameters, packArguments(*kernel, arguments));
  TRY(refreshTextureReferences(stream->context));
  return function.launch(*stream, config, std::move(parameters));
}

} // namespace

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes,
                                     cudaStream_t stream) {
  const HostThread &thread = HostThread::current();
  perThread<PendingConfigurations>().push_back(
      {grid, block, sharedBytes, thread.perThreadDefault ? thread.resolveDefault(stream) : stream});
  return 0;
}

extern "C" cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *sharedBytes,
                                                  cudaStream_t *stream) {
  return call([&]() -> Error {
    auto &pending = perThread<PendingConfigurations>();
    *grid = *block = dim3(0); // Clang's stub goes on to launch, whatever we return
    *sharedBytes = 0;
    *stream = nullptr;
    TRY(require(!pending.empty(), "a kernel was called without <<<...>>>",
                cudaErrorMissingConfiguration));
    *grid = pending.back().gridDim;
    *block = pending.back().blockDim;
    *sharedBytes = pending.back().dynamicSmemBytes;
    *stream = pending.back().stream;
    pending.pop_back();
    return Error::success();
  });
}

cudaError_t cudaLaunchKernel(const void *entry, dim3 grid, dim3 block, void **arguments,
                             size_t sharedBytes, cudaStream_t stream) {
  return call([&] { return launch(entry, {grid, block, sharedBytes, stream}, arguments); });
}

cudaError_t cudaLaunchCooperativeKernel(const void *entry, dim3 grid, dim3 block, void **arguments,
                                        size_t sharedBytes, cudaStream_t stream) {
  return call([&] {
    return launch(entry, {grid, block, sharedBytes, stream}, arguments, /*cooperative=*/true);
  });
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *entry,
                                void **arguments) {
  return call([&]() -> Error {
    TRY(require(config, "the configuration is null"));
    return launch(entry, *config, arguments);
  });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, const void *entry) {
  return withFunction(entry,
                      [&](Function &function) { return store(attributes, function.attributes()); });
}

cudaError_t cudaFuncSetAttribute(const void *entry, cudaFuncAttribute attribute, int value) {
  return withFunction(entry,
                      [&](Function &function) { return function.setAttribute(attribute, value); });
}

cudaError_t cudaKernelSetAttributeForDevice(cudaKernel_t handle, cudaFuncAttribute attribute,
                                            int value, int ordinal) {
  return withDevice(ordinal, [&](Device &device) -> Error {
    TRY_LET(kernel, handles().kernels.find(handle));
    TRY_LET(function, Function::load(kernel->library.contextFor(device.primary()), *kernel));
    return function.setAttribute(attribute, value);
  });
}

cudaError_t cudaFuncSetCacheConfig(const void *entry, cudaFuncCache config) {
  return withKernel(entry, [&](Context &, Kernel &) { return checkCachePreference(config); });
}

cudaError_t cudaFuncSetSharedMemConfig(const void *entry, cudaSharedMemConfig config) {
  return withKernel(entry, [&](Context &, Kernel &) { return checkBankSize(config); });
}

cudaError_t cudaFuncGetName(const char **name, const void *entry) {
  return withKernel(
      entry, [&](Context &, Kernel &kernel) { return store(name, kernel.info.name.c_str()); });
}

cudaError_t cudaFuncGetParamInfo(const void *entry, size_t index, size_t *offset, size_t *bytes) {
  return withKernel(entry, [&](Context &, Kernel &kernel) {
    return kernel.describeParameter(index, offset, bytes);
  });
}

cudaError_t cudaGetKernel(cudaKernel_t *handle, const void *entry) {
  return withKernel(entry, [&](Context &, Kernel &kernel) { return store(handle, kernel.handle); });
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t *handle, const void *entry) {
  return withKernel(entry, [&](Context &, Kernel &kernel) {
    return store(handle, reinterpret_cast<cudaFunction_t>(kernel.handle));
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *entry,
                                                          int blockSize, size_t sharedBytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, entry, blockSize,
                                                                sharedBytes, cudaOccupancyDefault);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *entry,
                                                                   int blockSize,
                                                                   size_t sharedBytes,
                                                                   unsigned flags) {
  return withFunction(entry, [&](Function &function) -> Error {
    TRY(requireFlags(flags, cudaOccupancyDisableCachingOverride));
    return store(blocks, function.residentBlocks(blockSize, sharedBytes));
  });
}

cudaError_t cudaOccupancyMaxActiveClusters(int *clusters, const void *entry,
                                           const cudaLaunchConfig_t *given) {
  return withFunction(entry, [&](Function &function) -> Error {
    TRY_LET(config, convert(given));
    return store(clusters, function.residentClusters(config));
  });
}

cudaError_t cudaOccupancyMaxPotentialClusterSize(int *blocks, const void *entry,
                                                 const cudaLaunchConfig_t *given) {
  return withFunction(entry, [&](Function &function) -> Error {
    TRY_LET(config, convert(given));
    return store(blocks, function.largestCluster(config));
  });
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *sharedBytes, const void *entry,
                                                      int blocks, int blockSize) {
  return withFunction(entry, [&](Function &function) {
    return store(sharedBytes, function.dynamicSharedBytesFor(blocks, blockSize));
  });
}
