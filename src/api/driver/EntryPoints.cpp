// The driver's symbols: the lookup by name and version, and those that no other file defines.
#define __SOFTWARP_NEWEST_FORMS_ONLY // an overloaded name has no address
#include "api/driver/Call.h"
#include "support/Files.h"

#include <dlfcn.h>
#include <softwarp/gl_driver_api.h>

using namespace softwarp::api::driver;
using llvm::StringRef;

#define __SOFTWARP_PER_THREAD(call, suffix) EXPORT_PER_THREAD_VARIANT(call, call##suffix)
#include "softwarp/driver_per_thread.def"

namespace {

struct EntryPoint {
  llvm::StringLiteral name;
  int since;
  llvm::StringLiteral symbol;
};

constexpr EntryPoint entryPoints[] = {
#define DEFINED(name, since, suffix) {#name, since, #name #suffix},
#define AS_NEWER(name, since, suffix) {#name, since, #name #suffix},
#define MISSING(name, since, suffix) {#name, since, #name #suffix},
#define MISSING_PER_THREAD(name, since, suffix, variant) {#name, since, #name #suffix},
#include "api/driver/EntryPoints.def"
#undef DEFINED
#undef AS_NEWER
#undef MISSING
#undef MISSING_PER_THREAD
};

void *addressOf(StringRef symbol, bool perThread) {
  // By path, as the program may have NVIDIA's driver loaded too.
  static void *const self =
      dlopen(softwarp::libraryAt(entryPoints).data(), RTLD_LAZY | RTLD_NOLOAD);
  if (perThread)
    for (const char *variant : {"_ptsz", "_ptds"})
      if (void *address = dlsym(self, (symbol + variant).str().c_str()))
        return address;
  return dlsym(self, symbol.data());
}

Error lookUp(const char *name, void **function, int version, cuuint64_t flags,
             CUdriverProcAddressQueryResult *status) {
  TRY(store(function, nullptr));
  TRY(require(name && flags <= CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM,
              "the name is null, or the flags are unknown"));
  TRY(require(version <= cudaVersion, "the version is newer than the driver"));
  CUdriverProcAddressQueryResult outcome = CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
  for (const EntryPoint &entry : llvm::reverse(entryPoints)) {
    if (entry.name != name)
      continue;
    outcome = CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT;
    if (entry.since <= version) {
      *function = addressOf(entry.symbol, flags == CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM);
      outcome = CU_GET_PROC_ADDRESS_SUCCESS;
      break;
    }
  }
  storeIfAsked(status, outcome);
  return Error::success();
}

} // namespace

CUresult cuGetProcAddress(const char *name, void **function, int version, cuuint64_t flags,
                          CUdriverProcAddressQueryResult *status) {
  return finish(__func__, lookUp(name, function, version, flags, status));
}

#undef cuGetProcAddress
extern "C" CUresult cuGetProcAddress(const char *name, void **function, int version,
                                     cuuint64_t flags) {
  const CUresult result = cuGetProcAddress_v2(name, function, version, flags, nullptr);
  return result == CUDA_SUCCESS && !*function ? CUDA_ERROR_NOT_FOUND : result;
}

/// NVIDIA's runtime and libraries start by asking for the driver's private interfaces.
extern "C" CUresult cuGetExportTable(const void **table, const CUuuid *) {
  storeIfAsked(table, nullptr);
  return finish(__func__,
                failLoudly(cudaErrorNotSupported, "this program holds NVIDIA's static runtime or "
                                                  "one of NVIDIA's libraries, which need private "
                                                  "parts of NVIDIA's driver; rebuild it with "
                                                  "`softwarp cc`, or with `nvcc -cudart shared`"));
}

// The symbols are named with labels, as cuda.h has its own ideas about most of these identifiers.
#define EXPORT_MISSING(identifier, name, symbol)                                                   \
  CUresult identifier() __asm__(symbol);                                                           \
  CUresult identifier() { return finish(name, unsupported("this call")); }

#define DEFINED(name, since, suffix)
#define AS_NEWER(name, since, suffix)                                                              \
  extern "C" void *resolve_##name##suffix() { return reinterpret_cast<void *>(name##_v2); }        \
  decltype(name##_v2) older_##name __asm__(#name #suffix)                                          \
      __attribute__((ifunc("resolve_" #name #suffix)));
#define MISSING(name, since, suffix)                                                               \
  EXPORT_MISSING(missing_##name##suffix, #name #suffix, #name #suffix)
#define MISSING_PER_THREAD(name, since, suffix, variant)                                           \
  EXPORT_MISSING(missing_##name##suffix, #name #suffix, #name #suffix)                             \
  EXPORT_MISSING(missing_##name##suffix##variant, #name #suffix, #name #suffix #variant)
#include "api/driver/EntryPoints.def"
