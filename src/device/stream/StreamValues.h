// Words of memory that a stream writes, or waits for, without a kernel.
#pragma once

#include "device/memory/Memory.h"
#include "device/stream/Stream.h"

namespace softwarp::device {

struct ValueAccess {
  /// The waits are in the order of CUstreamWaitValue_flags.
  enum class Kind { AwaitAtLeast, AwaitEqual, AwaitAnd, AwaitNor, Write };

  Kind kind;
  DeviceAddress address;
  uint64_t value;
  unsigned bytes; ///< 4 or 8.
};

Error checkValues(const Memory &memory, llvm::ArrayRef<ValueAccess> accesses);
Error accessValues(Stream &stream, llvm::ArrayRef<ValueAccess> accesses);

} // namespace softwarp::device
