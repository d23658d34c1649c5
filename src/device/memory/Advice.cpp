#include "device/memory/Advice.h"

#include "engine/AddressSpace.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace softwarp::device {

using engine::pageBytes;

int Advice::Location::processor() const {
  return type <= cudaMemLocationTypeDevice ? id : cudaCpuDeviceId;
}

Advice::Location Advice::normalize(cudaMemLocation location) {
  if (location.type == cudaMemLocationTypeHostNumaCurrent)
    return {{cudaMemLocationTypeHostNuma, 0}};
  return {
      {location.type, location.type == cudaMemLocationTypeHost ? cudaCpuDeviceId : location.id}};
}

void Advice::change(Span span, function_ref<void(Hints &)> edit) {
  const std::lock_guard lock(mutex);
  const auto splitAt = [&](uint64_t offset) {
    return runs.try_emplace(offset, std::prev(runs.upper_bound(offset))->second).first;
  };
  const auto end = splitAt(alignTo(span.end, pageBytes));
  for (auto run = splitAt(alignDown(span.start, pageBytes)); run != end; ++run)
    edit(run->second);
}

void Advice::apply(Span span, int advice, cudaMemLocation given) {
  const Location location = normalize(given);
  change(span, [&](Hints &hints) {
    if (advice <= cudaMemAdviseUnsetReadMostly)
      hints.readMostly = advice == cudaMemAdviseSetReadMostly;
    else if (advice <= cudaMemAdviseUnsetPreferredLocation)
      hints.preferred = advice == cudaMemAdviseSetPreferredLocation ? location : nowhere;
    else if (advice == cudaMemAdviseSetAccessedBy)
      hints.accessedBy.insert(location.processor());
    else
      hints.accessedBy.erase(location.processor());
  });
}

void Advice::notePrefetch(Span span, cudaMemLocation location) {
  change(span, [&](Hints &hints) { hints.prefetched = normalize(location); });
}

Advice::Hints Advice::commonTo(Span span) const {
  const std::lock_guard lock(mutex);
  auto run = std::prev(runs.upper_bound(span.start));
  Hints common = run->second;
  while (++run != runs.end() && run->first < span.end) {
    const Hints &hints = run->second;
    common.readMostly &= hints.readMostly;
    for (Location Hints::*which : {&Hints::preferred, &Hints::prefetched})
      if (common.*which != hints.*which)
        common.*which = nowhere;
    std::erase_if(common.accessedBy, [&](int each) { return !hints.accessedBy.contains(each); });
  }
  return common;
}

Error Advice::describe(Span span, int attribute, MutableArrayRef<int> answer) const {
  const Hints hints = commonTo(span);
  const auto give = [&](int value) -> Error {
    TRY(require(answer.size() == 1, "the answer has 4 bytes"));
    return store(answer.data(), value);
  };
  switch (attribute) {
  case cudaMemRangeAttributeReadMostly:
    return give(hints.readMostly);
  case cudaMemRangeAttributePreferredLocation:
    return give(hints.preferred.processor());
  case cudaMemRangeAttributePreferredLocationType:
    return give(hints.preferred.type);
  case cudaMemRangeAttributePreferredLocationId:
    return give(hints.preferred.id);
  case cudaMemRangeAttributeLastPrefetchLocation:
    return give(hints.prefetched.processor());
  case cudaMemRangeAttributeLastPrefetchLocationType:
    return give(hints.prefetched.type);
  case cudaMemRangeAttributeLastPrefetchLocationId:
    return give(hints.prefetched.id);
  case cudaMemRangeAttributeAccessedBy:
    std::ranges::fill(answer, cudaInvalidDeviceId);
    std::copy_n(hints.accessedBy.begin(), std::min(hints.accessedBy.size(), answer.size()),
                answer.begin());
    return Error::success();
  default:
    return fail(cudaErrorInvalidValue, "unknown attribute");
  }
}

} // namespace softwarp::device
