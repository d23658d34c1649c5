#include "api/library/Call.h"

#include "device/Observer.h"
#include "device/Outcome.h"

namespace softwarp::api::library {
namespace {

struct Refusal : llvm::ErrorInfo<Refusal, Failure> {
  Refusal(int status, std::string reason)
      : ErrorInfo(cudaErrorInvalidValue, std::move(reason), /*loud=*/false), status(status) {}

  static inline char ID;
  int status;
};

} // namespace

Error refuse(int status, const llvm::Twine &reason) {
  return llvm::make_error<Refusal>(status, reason.str());
}

int conclude(const Statuses &statuses, const char *call, Error error) {
  int status = 0;
  error = handleErrors(std::move(error), [&](std::unique_ptr<Refusal> refusal) {
    status = refusal->status;
    return Error(std::move(refusal));
  });
  const Outcome outcome = explain(call, std::move(error));
  if (!status && outcome.code != cudaSuccess)
    status = statuses.translate(outcome.code);
  if (observer)
    observer->called({call, status ? statuses.name(status) : "", outcome.reason});
  return status;
}

Error storeProperty(int *result, libraryPropertyType property, Version version) {
  TRY(require(unsigned(property) <= PATCH_LEVEL, "unknown property"));
  return store(result, std::array{version.major, version.minor, version.patch}[property]);
}

} // namespace softwarp::api::library
