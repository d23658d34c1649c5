#include "api/cufft/Plan.h"

namespace softwarp::api::cufft {
namespace {

const char *nameOf(int status) {
  switch (status) {
#define __SOFTWARP_STATUS(name, value)                                                             \
  case name:                                                                                       \
    return #name;
#include "softwarp/cufft_results.def"
  }
  return "";
}

int translate(cudaError_t code) {
  switch (code) {
  case cudaErrorInvalidValue:
    return CUFFT_INVALID_VALUE;
  case cudaErrorInvalidResourceHandle:
    return CUFFT_INVALID_PLAN;
  case cudaErrorNotSupported:
    return CUFFT_NOT_SUPPORTED;
  case cudaErrorInitializationError:
  case cudaErrorNoDevice:
    return CUFFT_INTERNAL_ERROR;
  default:
    return CUFFT_EXEC_FAILED;
  }
}

} // namespace

HandleTable<Plan, cufftHandle> plans;

Error checkMade(const Plan &plan) {
  return refuseUnless(plan.shape.has_value(), CUFFT_INVALID_PLAN, "the plan has not been made");
}

cufftResult finish(const char *call, Error error) {
  return cufftResult(library::conclude({translate, nameOf}, call, std::move(error)));
}

} // namespace softwarp::api::cufft
