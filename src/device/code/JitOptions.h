#pragma once

#include "device/Status.h"

#include <chrono>
#include <cuda.h>

namespace softwarp::device {

/// The options of a load or a link. Most tune NVIDIA's compiler and mean nothing here; what is left
/// are the logs and the time, which are written back into the program's array of values.
class JitOptions {
public:
  static Expected<JitOptions> parse(unsigned count, const CUjit_option *options, void **values);

  /// Writes the logs for the outcome of a step, and passes it on. The user is not told of an error
  /// in the code as well, if the program has its log.
  Error report(Error outcome);

private:
  struct Log {
    void write(llvm::StringRef text) const;

    char *buffer = nullptr;
    unsigned capacity = 0;
    void **length = nullptr;
  };

  Log info, errors;
  void **wallTime = nullptr;
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
};

} // namespace softwarp::device
