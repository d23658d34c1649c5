#include "device/stream/StreamAttributes.h"

#include "device/Card.h"

namespace softwarp::device {
namespace {

cudaStreamAttrValue asPriority(int asked) {
  return {.priority = std::clamp(asked, StreamAttributes::greatestPriority,
                                 StreamAttributes::leastPriority)};
}

} // namespace

StreamAttributes::StreamAttributes(const Card &card, int priority)
    : card(card),
      values{{cudaStreamAttributeAccessPolicyWindow, {}},
             {cudaStreamAttributeSynchronizationPolicy, {.syncPolicy = cudaSyncPolicyAuto}},
             {cudaStreamAttributePriority, asPriority(priority)},
             {cudaStreamAttributeMemSyncDomainMap,
              {.memSyncDomainMap = {0, card[cudaDevAttrMemSyncDomainCount] > 1}}},
             {cudaStreamAttributeMemSyncDomain, {}}} {}

Error StreamAttributes::get(int attribute, cudaStreamAttrValue *value) const {
  const std::lock_guard lock(mutex);
  TRY(require(values.contains(attribute), "streams have no such attribute"));
  return store(value, values.at(attribute));
}

Error StreamAttributes::check(int attribute, const cudaStreamAttrValue &value) const {
  switch (attribute) {
  case cudaStreamAttributeAccessPolicyWindow: {
    const cudaAccessPolicyWindow &window = value.accessPolicyWindow;
    return require(window.num_bytes <= size_t(card[cudaDevAttrMaxAccessPolicyWindowSize]) &&
                       window.hitRatio >= 0 && window.hitRatio <= 1,
                   "the window is too large, or its hit ratio is not from 0 to 1");
  }
  case cudaStreamAttributeSynchronizationPolicy:
    return require(value.syncPolicy >= cudaSyncPolicyAuto &&
                       value.syncPolicy <= cudaSyncPolicyBlockingSync,
                   "unknown policy");
  case cudaStreamAttributeMemSyncDomainMap:
    return require(std::max(value.memSyncDomainMap.default_, value.memSyncDomainMap.remote) <
                       card[cudaDevAttrMemSyncDomainCount],
                   "the device has no such domain");
  case cudaStreamAttributeMemSyncDomain:
    return require(unsigned(value.memSyncDomain) <= cudaLaunchMemSyncDomainRemote,
                   "unknown domain");
  default:
    return require(attribute == cudaStreamAttributePriority, "streams have no such attribute");
  }
}

Error StreamAttributes::set(int attribute, const cudaStreamAttrValue *value) {
  TRY(require(value, "the value is null"));
  TRY(check(attribute, *value));
  const std::lock_guard lock(mutex);
  values[attribute] =
      attribute == cudaStreamAttributePriority ? asPriority(value->priority) : *value;
  return Error::success();
}

Error StreamAttributes::copyFrom(const StreamAttributes &other) {
  TRY(require(&card == &other.card, "the streams are of different devices"));
  if (this != &other) {
    const std::scoped_lock lock(mutex, other.mutex);
    values = other.values;
  }
  return Error::success();
}

int StreamAttributes::priority() const {
  const std::lock_guard lock(mutex);
  return values.at(cudaStreamAttributePriority).priority;
}

} // namespace softwarp::device
