// Loading code, as modules and as libraries, and finding what it defines.
#include "api/common/Layouts.h"
#include "api/driver/Shared.h"
#include "device/code/Image.h"
#include "device/code/JitOptions.h"
#include "device/code/Module.h"

using namespace softwarp::api;
using namespace softwarp::api::driver;

namespace {

using JitOption = CUjit_option;
using LibraryOption = CUlibraryOption;

} // namespace

#include "api/common/Libraries.inc"

CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned optionCount,
                            CUjit_option *options, void **values) {
  return withContext([&](Context &context) {
    return load(asLibrary(module), &context, JitOptions::parse(optionCount, options, values),
                [&] { return readImage(image); });
  });
}

CUresult cuModuleLoadData(CUmodule *module, const void *image) {
  return withContext([&](Context &context) {
    return load(asLibrary(module), &context, JitOptions(), [&] { return readImage(image); });
  });
}

CUresult cuModuleLoadFatBinary(CUmodule *module, const void *image) {
  return cuModuleLoadData(module, image);
}

CUresult cuModuleLoad(CUmodule *module, const char *path) {
  return withContext([&](Context &context) {
    return load(asLibrary(module), &context, JitOptions(), [&] { return readImageFile(path); });
  });
}

CUresult cuModuleUnload(CUmodule module) {
  return withLibrary(asLibrary(module), [](Library &library) -> Error {
    TRY(require(library.owner, "this module is part of a library", cudaErrorNotPermitted));
    Error status = library.owner->synchronize();
    library.unloadEverywhere();
    return status;
  });
}

CUresult cuModuleGetLoadingMode(CUmoduleLoadingMode *mode) {
  return call([&] { return store(mode, CU_MODULE_LAZY_LOADING); });
}

CUresult cuLibraryGetModule(CUmodule *module, CUlibrary handle) {
  return withLibrary(handle, [&](Library &library) -> Error {
    TRY_LET(context, currentContext());
    TRY(context.load(library).takeError());
    return store(module, asModule(handle));
  });
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
  return cuLibraryGetKernel(reinterpret_cast<CUkernel *>(function), asLibrary(module), name);
}

CUresult cuModuleGetFunctionCount(unsigned *count, CUmodule module) {
  return cuLibraryGetKernelCount(count, asLibrary(module));
}

CUresult cuModuleEnumerateFunctions(CUfunction *functions, unsigned count, CUmodule module) {
  return cuLibraryEnumerateKernels(reinterpret_cast<CUkernel *>(functions), count,
                                   asLibrary(module));
}

CUresult cuModuleGetGlobal(CUdeviceptr *address, size_t *bytes, CUmodule module, const char *name) {
  return cuLibraryGetGlobal(address, bytes, asLibrary(module), name);
}
