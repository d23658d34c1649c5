#include "device/memory/Batches.h"

#include "device/graph/Capture.h"
#include "device/memory/Allocate.h"
#include "device/memory/Transfer.h"

namespace softwarp::device {
namespace {

template <class Entry> Error checkBatch(const Stream &stream, size_t count, Runs<Entry> runs) {
  TRY(require(runs.entries && runs.firsts, "an array is null"));
  TRY(require(stream.order != Stream::Order::Legacy, "a batch cannot use the legacy stream"));
  const llvm::ArrayRef firsts(runs.firsts, runs.count);
  return require(!firsts.empty() && !firsts.front() && llvm::is_sorted(firsts) &&
                     firsts.back() < count,
                 "the indices must rise from 0, and stay within the batch");
}

} // namespace

Error copyBatch(Stream &stream, const DeviceAddress *to, const DeviceAddress *from,
                const size_t *bytes, size_t count, Runs<cudaMemcpyAttributes> attributes) {
  TRY(require(to && from && bytes, "an array is null"));
  TRY(checkBatch(stream, count, attributes));
  bool readsBeforeReturning = false;
  for (const cudaMemcpyAttributes &each : llvm::ArrayRef(attributes.entries, attributes.count)) {
    TRY(require(each.srcAccessOrder >= cudaMemcpySrcAccessOrderStream &&
                    each.srcAccessOrder <= cudaMemcpySrcAccessOrderAny,
                "unknown order of access"));
    readsBeforeReturning |= each.srcAccessOrder == cudaMemcpySrcAccessOrderDuringApiCall;
  }
  for (size_t i = 0; i < count; ++i)
    TRY(copy(stream, {to[i]}, {from[i]}, {bytes[i]}, Timing::Async));
  return readsBeforeReturning ? stream.synchronize() : Error::success();
}

Error prefetchBatch(Stream &stream, const DeviceAddress *starts, const size_t *bytes, size_t count,
                    Runs<cudaMemLocation> locations, uint64_t flags) {
  TRY(require(starts && bytes, "an array is null"));
  TRY(require(flags == 0, "the flags must be 0"));
  TRY(checkBatch(stream, count, locations));
  TRY(checkNotCaptured(stream));
  for (size_t run = 0; run < locations.count; ++run) {
    const size_t end = run + 1 < locations.count ? locations.firsts[run + 1] : count;
    for (size_t i = locations.firsts[run]; i < end; ++i)
      TRY(prefetch(stream.context, {starts[i], bytes[i]}, locations.entries[run], 0));
  }
  return Error::success();
}

} // namespace softwarp::device
