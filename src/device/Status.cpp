#include "device/Status.h"

#include "device/Observer.h"
#include "device/Outcome.h"
#include "support/Messages.h"
#include "support/Settings.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

#include <mutex>

using namespace llvm;

namespace softwarp::device {
namespace {

/// A program that ignores its errors may make the same call a million times.
void reportOnce(const std::string &message) {
  static std::mutex mutex;
  static StringSet<> said;
  const std::lock_guard lock(mutex);
  if (said.insert(message).second)
    reportError(message);
}

/// As the API of `call` spells it. The driver's calls are "cu" and a capital.
const char *failureName(StringRef call, cudaError_t code) {
  if (code == cudaSuccess || code == cudaErrorNotReady)
    return "";
  if (call.consume_front("cu") && !call.empty() && isUpper(call.front()))
    switch (int(code)) {
#define __SOFTWARP_ERROR(name, value)                                                              \
  case value:                                                                                      \
    return #name;
#include "softwarp/driver_errors.def"
#undef __SOFTWARP_ERROR
    }
  return errorName(code);
}

} // namespace

char Failure::ID;

Error fail(cudaError_t code, const Twine &reason) {
  return make_error<Failure>(code, reason.str(), false);
}

Error failLoudly(cudaError_t code, const Twine &reason) {
  return make_error<Failure>(code, reason.str(), true);
}

Error unsupported(const Twine &what) {
  return failLoudly(cudaErrorNotSupported, what + " is not supported");
}

Outcome explain(const char *call, Error error) {
  cudaError_t code = cudaSuccess;
  std::string reason;
  handleAllErrors(
      std::move(error),
      [&](const Failure &failure) {
        code = failure.code;
        reason = failure.reason;
        if (failure.loud)
          reportOnce(call + (": " + failure.reason));
        else if (settings().verbose && !failure.reason.empty())
          reportVerbose(Twine(call) + " fails: " + failure.reason);
      },
      [&](const ErrorInfoBase &other) {
        code = cudaErrorUnknown;
        reason = other.message();
        reportOnce(call + (": " + reason));
      });
  return {code, std::move(reason)};
}

cudaError_t conclude(const char *call, Error error) {
  const auto [code, reason] = explain(call, std::move(error));
  if (observer)
    observer->called({call, failureName(call, code), reason});
  return code;
}

const char *errorName(cudaError_t code) {
  switch (code) {
#define __SOFTWARP_ERROR(name, value, text)                                                        \
  case name:                                                                                       \
    return #name;
#include "softwarp/runtime_errors.def"
#undef __SOFTWARP_ERROR
  }
  return nullptr;
}

const char *errorText(cudaError_t code) {
  switch (code) {
#define __SOFTWARP_ERROR(name, value, text)                                                        \
  case name:                                                                                       \
    return text;
#include "softwarp/runtime_errors.def"
#undef __SOFTWARP_ERROR
  }
  return nullptr;
}

} // namespace softwarp::device
