#include "device/stream/LibraryCall.h"

#include "device/graph/Capture.h"
#include "device/graph/Operation.h"

namespace softwarp::device {

Error submitLibraryCall(Stream &stream, llvm::StringRef name, LibraryWork work) {
  if (stream.capturing)
    return capture(stream, OpaqueOp{name, std::make_shared<LibraryWork>(std::move(work))});
  const std::shared_ptr<Tracker> tracker = track(stream, activity::LibraryCall{name});
  return stream.submitToDevice(
      [work = std::move(work), told = tracker.get()]() mutable { work(told); }, tracker);
}

} // namespace softwarp::device
