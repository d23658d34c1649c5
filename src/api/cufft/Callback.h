// A device function of the program's that loads a transform's input, or stores its output.
//
// Only a kernel that is linked with such a function can call it, so cufftXt.h puts one into the
// program for each type of callback. It passes every element between the callback and a staging
// buffer, and the transform uses that buffer in place of the program's.
#pragma once

#include "api/cufft/Shape.h"
#include "device/launch/Function.h"

namespace softwarp::api::cufft {

class Callback {
public:
  /// `type` is a cufftXtCallbackType.
  static Expected<std::unique_ptr<Callback>> create(const Shape &shape, int type, void *routine,
                                                    void *callerInfo);
  Callback(Function kernel, AllocationRef buffer, void *routine, void *callerInfo);
  /// Waits for the work that may use the buffer.
  ~Callback();

  void *staging() const { return toPointer(buffer->start); }
  Error launch(cudaStream_t stream, void *data, const Shape::Axes &axes) const;

  size_t sharedBytes = 0;

private:
  const Function kernel;
  const AllocationRef buffer;
  void *const routine, *const callerInfo;
};

} // namespace softwarp::api::cufft
