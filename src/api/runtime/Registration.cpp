// The calls that a compiler puts into each object file, to register its device code.
#include "api/runtime/Call.h"
#include "api/runtime/Registry.h"
#include "device/Process.h"
#include "engine/debug/Debugger.h"

using namespace softwarp::api::runtime;

namespace {

Binary &binaryOf(void **handle) { return *reinterpret_cast<Binary *>(handle); }

} // namespace

extern "C" {

// Code that was built with -G or -deviceemu calls these, before any file registers anything.
void __cudaPrepareDebugging() { softwarp::engine::offerDebugging(); }
void __cudaPrepareEmulation() { softwarp::engine::AddressSpace::flatten(); }

void **__cudaRegisterFatBinary(const BinaryWrapper *wrapper) {
  return reinterpret_cast<void **>(&Registry::get().addBinary(*wrapper));
}

void __cudaRegisterFunction(void **handle, const void *stub, const char *, const char *name, int,
                            uint3 *, uint3 *, dim3 *, dim3 *, int *) {
  Registry::get().addKernel(binaryOf(handle), stub, name);
}

void __cudaRegisterVar(void **handle, const void *shadow, const char *, const char *name, int,
                       size_t, int, int) {
  Registry::get().addVariable(binaryOf(handle), shadow, name);
}

void __cudaRegisterManagedVar(void **handle, void **slot, const char *, const char *name, int,
                              size_t, int, int) {
  Registry::get().addManaged(binaryOf(handle), slot, name);
}

void __cudaRegisterHostSymbol(void **handle, const char *name, const void *address) {
  Registry::get().addHostSymbol(binaryOf(handle), name, address);
}

void __cudaRegisterFatBinaryEnd(void **) {
  finish("a __managed__ variable", Registry::get().bindManaged());
}

/// nvcc's code calls this before it touches a managed variable, which is bound by then.
char __cudaInitModule(void **) { return true; }

/// nvcc's stubs ask for a handle once and launch it ever after. The stub's address serves as one.
cudaError_t __cudaGetKernel(const void **handle, const void *stub) {
  return call([&] { return store(handle, stub); });
}

cudaError_t __cudaLaunchKernel(const void *handle, dim3 grid, dim3 block, void **arguments,
                               size_t sharedBytes, cudaStream_t stream) {
  return cudaLaunchKernel(handle, grid, block, arguments, sharedBytes, stream);
}

void __cudaUnregisterFatBinary(void **handle) {
  if (!isAbandoningDevice())
    Registry::get().remove(binaryOf(handle));
}
}
