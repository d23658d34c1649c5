// Several copies or prefetches in one call.
#pragma once

#include "device/memory/Memory.h"
#include "device/stream/Stream.h"

namespace softwarp::device {

/// What a batch's operations are to do. Each entry holds from its first operation until the next's.
template <class Entry> struct Runs {
  const Entry *entries;
  const size_t *firsts;
  size_t count;
};

Error copyBatch(Stream &stream, const DeviceAddress *to, const DeviceAddress *from,
                const size_t *bytes, size_t count, Runs<cudaMemcpyAttributes> attributes);

Error prefetchBatch(Stream &stream, const DeviceAddress *starts, const size_t *bytes, size_t count,
                    Runs<cudaMemLocation> locations, uint64_t flags);

} // namespace softwarp::device
