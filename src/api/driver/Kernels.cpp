// Launches, kernels' attributes and occupancy.
#include "api/driver/Call.h"
#include "device/launch/Function.h"

#include "llvm/Support/MathExtras.h"

using namespace softwarp::api::driver;

namespace {

CUresult withKernel(CUkernel handle, auto body, const char *name = __builtin_FUNCTION()) {
  return withObject(handles().kernels, handle, body, name);
}

CUresult withFunction(CUfunction handle, auto body, const char *name = __builtin_FUNCTION()) {
  return withKernel(
      asKernel(handle),
      [&](Kernel &kernel) -> Error {
        TRY_LET(current, currentContext());
        TRY_LET(function, Function::load(kernel.library.contextFor(current), kernel));
        return body(function);
      },
      name);
}

/// For the calls that name a device, and need no context.
CUresult withFunctionOn(CUdevice ordinal, CUkernel handle, auto body,
                        const char *name = __builtin_FUNCTION()) {
  return withKernel(
      handle,
      [&](Kernel &kernel) -> Error {
        TRY_LET(device, findDevice(ordinal));
        TRY_LET(function, Function::load(kernel.library.contextFor(device.primary()), kernel));
        return body(function);
      },
      name);
}

Expected<int> attributeOf(const Function &function, CUfunction_attribute attribute) {
  const cudaFuncAttributes all = function.attributes();
  const int values[CU_FUNC_ATTRIBUTE_MAX] = {all.maxThreadsPerBlock,
                                             int(all.sharedSizeBytes),
                                             int(all.constSizeBytes),
                                             int(all.localSizeBytes),
                                             all.numRegs,
                                             all.ptxVersion,
                                             all.binaryVersion,
                                             all.cacheModeCA,
                                             all.maxDynamicSharedSizeBytes,
                                             all.preferredShmemCarveout,
                                             all.clusterDimMustBeSet,
                                             all.requiredClusterWidth,
                                             all.requiredClusterHeight,
                                             all.requiredClusterDepth,
                                             all.nonPortableClusterSizeAllowed,
                                             all.clusterSchedulingPolicyPreference};
  TRY(require(unsigned(attribute) < std::size(values), "unknown attribute"));
  return values[attribute];
}

Expected<LaunchConfig> convert(const CUlaunchConfig *given, bool cooperative = false) {
  static_assert(sizeof(CUlaunchAttribute) == sizeof(cudaLaunchAttribute));
  TRY(require(given, "the configuration is null"));
  LaunchConfig config{{given->gridDimX, given->gridDimY, given->gridDimZ},
                      {given->blockDimX, given->blockDimY, given->blockDimZ},
                      given->sharedMemBytes,
                      cooperative};
  TRY(config.apply(reinterpret_cast<const cudaLaunchAttribute *>(given->attrs), given->numAttrs));
  return config;
}

Error launch(const CUlaunchConfig &given, CUfunction handle, void **arguments, void **extra,
             bool cooperative = false) {
  TRY_LET(stream, findStream(given.hStream));
  TRY_LET(config, convert(&given, cooperative));
  TRY_LET(kernel, handles().kernels.find(asKernel(handle)));
  TRY_LET(function, Function::load(stream->context, *kernel));
  TRY_LET(parameters, packArguments(*kernel, arguments, extra));
  return function.launch(*stream, config, std::move(parameters));
}

} // namespace

CUresult cuLaunchKernel(CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ,
                        unsigned blockX, unsigned blockY, unsigned blockZ, unsigned sharedBytes,
                        CUstream stream, void **arguments, void **extra) {
  const CUlaunchConfig config{gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes, stream};
  return call([&] { return launch(config, function, arguments, extra); });
}

CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned gridX, unsigned gridY,
                                   unsigned gridZ, unsigned blockX, unsigned blockY,
                                   unsigned blockZ, unsigned sharedBytes, CUstream stream,
                                   void **arguments) {
  const CUlaunchConfig config{gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes, stream};
  return call([&] { return launch(config, function, arguments, nullptr, /*cooperative=*/true); });
}

CUresult cuLaunchKernelEx(const CUlaunchConfig *config, CUfunction function, void **arguments,
                          void **extra) {
  return call([&]() -> Error {
    TRY(require(config, "the configuration is null"));
    return launch(*config, function, arguments, extra);
  });
}

CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction handle) {
  return withFunction(
      handle, [&](Function &function) { return store(value, attributeOf(function, attribute)); });
}

CUresult cuKernelGetAttribute(int *value, CUfunction_attribute attribute, CUkernel handle,
                              CUdevice device) {
  return withFunctionOn(device, handle, [&](Function &function) {
    return store(value, attributeOf(function, attribute));
  });
}

CUresult cuFuncSetAttribute(CUfunction handle, CUfunction_attribute attribute, int value) {
  return withFunction(handle,
                      [&](Function &function) { return function.setAttribute(attribute, value); });
}

CUresult cuKernelSetAttribute(CUfunction_attribute attribute, int value, CUkernel handle,
                              CUdevice device) {
  return withFunctionOn(
      device, handle, [&](Function &function) { return function.setAttribute(attribute, value); });
}

CUresult cuFuncSetCacheConfig(CUfunction handle, CUfunc_cache config) {
  return withKernel(asKernel(handle), [&](Kernel &) { return checkCachePreference(config); });
}

CUresult cuKernelSetCacheConfig(CUkernel handle, CUfunc_cache config, CUdevice device) {
  return withFunctionOn(device, handle, [&](Function &) { return checkCachePreference(config); });
}

CUresult cuFuncSetSharedMemConfig(CUfunction handle, CUsharedconfig config) {
  return withKernel(asKernel(handle), [&](Kernel &) { return checkBankSize(config); });
}

/// PyCUDA calls this before each cuLaunchKernel. The shape is only checked: the launch calls that
/// would use it, such as cuLaunchGrid, are not supported.
CUresult cuFuncSetBlockShape(CUfunction handle, int x, int y, int z) {
  return withFunction(handle, [&](Function &function) {
    const int limit = function.attributes().maxThreadsPerBlock;
    return require(x > 0 && y > 0 && z > 0 && int64_t(x) * y <= limit / z,
                   "the block is empty, or too large for the kernel");
  });
}

CUresult cuKernelGetFunction(CUfunction *result, CUkernel handle) {
  return withFunction(asFunction(handle),
                      [&](Function &) { return store(result, asFunction(handle)); });
}

CUresult cuKernelGetLibrary(CUlibrary *library, CUkernel handle) {
  return withKernel(handle,
                    [&](Kernel &kernel) { return store(library, kernel.library.handle()); });
}

CUresult cuKernelGetName(const char **name, CUkernel handle) {
  return withKernel(handle, [&](Kernel &kernel) { return store(name, kernel.info.name.c_str()); });
}

CUresult cuKernelGetParamInfo(CUkernel handle, size_t index, size_t *offset, size_t *bytes) {
  return withKernel(handle,
                    [&](Kernel &kernel) { return kernel.describeParameter(index, offset, bytes); });
}

CUresult cuFuncGetModule(CUmodule *module, CUfunction handle) {
  return cuKernelGetLibrary(asLibrary(module), asKernel(handle));
}

CUresult cuFuncGetName(const char **name, CUfunction handle) {
  return cuKernelGetName(name, asKernel(handle));
}

CUresult cuFuncGetParamInfo(CUfunction handle, size_t index, size_t *offset, size_t *bytes) {
  return cuKernelGetParamInfo(asKernel(handle), index, offset, bytes);
}

CUresult cuFuncIsLoaded(CUfunctionLoadingState *state, CUfunction handle) {
  return withFunction(handle,
                      [&](Function &) { return store(state, CU_FUNCTION_LOADING_STATE_LOADED); });
}

CUresult cuFuncLoad(CUfunction handle) {
  return withFunction(handle, [](Function &) -> Error { return Error::success(); });
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, CUfunction handle,
                                                              int blockSize, size_t sharedBytes,
                                                              unsigned flags) {
  return withFunction(handle, [&](Function &function) -> Error {
    TRY(requireFlags(flags, CU_OCCUPANCY_DISABLE_CACHING_OVERRIDE));
    return store(blocks, function.residentBlocks(blockSize, sharedBytes));
  });
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction handle, int blockSize,
                                                     size_t sharedBytes) {
  return cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, handle, blockSize,
                                                              sharedBytes, 0);
}

CUresult cuOccupancyMaxPotentialBlockSizeWithFlags(int *minGridSize, int *blockSize,
                                                   CUfunction handle,
                                                   CUoccupancyB2DSize sharedBytesFor,
                                                   size_t sharedBytes, int blockSizeLimit,
                                                   unsigned flags) {
  return withFunction(handle, [&](Function &function) -> Error {
    TRY(requireFlags(flags, CU_OCCUPANCY_DISABLE_CACHING_OVERRIDE));
    TRY(require(blockSizeLimit >= 0, "the limit is negative"));
    const Device &device = function.context.device;
    const int warp = device[cudaDevAttrWarpSize], most = function.attributes().maxThreadsPerBlock;
    int bestBlocks = 0, bestSize = 0;
    for (int size = blockSizeLimit ? std::min(blockSizeLimit, most) : most; size > 0;
         size = (size - 1) / warp * warp) {
      TRY_LET(blocks,
              function.residentBlocks(size, sharedBytesFor ? sharedBytesFor(size) : sharedBytes));
      if (blocks * size > bestBlocks * bestSize)
        std::tie(bestBlocks, bestSize) = std::tie(blocks, size);
    }
    TRY(store(minGridSize, bestBlocks * device[cudaDevAttrMultiProcessorCount]));
    return store(blockSize, bestSize);
  });
}

CUresult cuOccupancyMaxPotentialBlockSize(int *minGridSize, int *blockSize, CUfunction handle,
                                          CUoccupancyB2DSize sharedBytesFor, size_t sharedBytes,
                                          int blockSizeLimit) {
  return cuOccupancyMaxPotentialBlockSizeWithFlags(minGridSize, blockSize, handle, sharedBytesFor,
                                                   sharedBytes, blockSizeLimit, 0);
}

CUresult cuOccupancyMaxActiveClusters(int *clusters, CUfunction handle,
                                      const CUlaunchConfig *given) {
  return withFunction(handle, [&](Function &function) -> Error {
    TRY_LET(config, convert(given));
    return store(clusters, function.residentClusters(config));
  });
}

CUresult cuOccupancyMaxPotentialClusterSize(int *blocks, CUfunction handle,
                                            const CUlaunchConfig *given) {
  return withFunction(handle, [&](Function &function) -> Error {
    TRY_LET(config, convert(given));
    return store(blocks, function.largestCluster(config));
  });
}

CUresult cuOccupancyAvailableDynamicSMemPerBlock(size_t *sharedBytes, CUfunction handle, int blocks,
                                                 int blockSize) {
  return withFunction(handle, [&](Function &function) {
    return store(sharedBytes, function.dynamicSharedBytesFor(blocks, blockSize));
  });
}
