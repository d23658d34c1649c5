// A plan, and what every entry point goes through.
#pragma once

#include "api/cufft/Callback.h"
#include "api/cufft/Fftw.h"

namespace softwarp::api::cufft {

struct Plan {
  std::optional<Shape> shape;
  std::shared_ptr<Transformer> transformer;
  cudaStream_t stream = nullptr;
  std::map<cufftProperty, long long> hints;
  std::unique_ptr<Callback> load, store;
  std::vector<int> devices; ///< Empty unless it is for several.
};

extern HandleTable<Plan, cufftHandle> plans;

Error checkMade(const Plan &plan);

cufftResult finish(const char *call, Error error);

cufftResult withPlan(cufftHandle handle, auto body, const char *name = __builtin_FUNCTION()) {
  Expected<std::shared_ptr<Plan>> plan = plans.find(handle);
  return finish(name, plan ? body(**plan) : plan.takeError());
}

} // namespace softwarp::api::cufft
