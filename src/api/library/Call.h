// What the entry points of all the numerical libraries go through.
#pragma once

#include "device/Context.h"
#include "device/ImplicitContext.h"

#include <library_types.h>

namespace softwarp::api::library {

using namespace device;
using namespace device::implicit;

/// A library's own status codes, in which 0 is success.
struct Statuses {
  int (*translate)(cudaError_t code);
  const char *(*name)(int status);
};

/// A failure for which the library has a status of its own. Like `fail`, it is quiet.
Error refuse(int status, const llvm::Twine &reason);

inline Error refuseUnless(bool holds, int status, const char *otherwise) {
  return holds ? Error::success() : refuse(status, otherwise);
}

/// The status that `call` returns for `error`. The runtime's last error stays as it is.
int conclude(const Statuses &statuses, const char *call, Error error);

struct Version {
  int major, minor, patch;
};
Error storeProperty(int *result, libraryPropertyType property, Version version);

} // namespace softwarp::api::library

/// Defines a call that the library lacks, whatever parameters a header gives it. A program that has
/// it loads, and is told of it by name. It uses the library's own `finish`.
#define UNIMPLEMENTED(name)                                                                        \
  int refuse_##name() __asm__(#name);                                                              \
  int refuse_##name() { return finish(#name, unsupported("this call")); }
