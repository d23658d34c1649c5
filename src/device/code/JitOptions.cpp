#include "device/code/JitOptions.h"

#include <cstring>

namespace softwarp::device {

Expected<JitOptions> JitOptions::parse(unsigned count, const CUjit_option *options, void **values) {
  TRY(require(count == 0 || (options && values), "the options or their values are null"));
  JitOptions parsed;
  for (unsigned i = 0; i < count; ++i) {
    const auto number = unsigned(uintptr_t(values[i]));
    Log &log = options[i] < CU_JIT_ERROR_LOG_BUFFER ? parsed.info : parsed.errors;
    switch (options[i]) {
    case CU_JIT_INFO_LOG_BUFFER:
    case CU_JIT_ERROR_LOG_BUFFER:
      log.buffer = static_cast<char *>(values[i]);
      break;
    case CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES:
    case CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES:
      log.capacity = number;
      log.length = &values[i];
      break;
    case CU_JIT_WALL_TIME:
      parsed.wallTime = &values[i];
      break;
    case CU_JIT_GLOBAL_SYMBOL_COUNT:
      if (number > 0)
        return unsupported("binding device symbols to host addresses");
      break;
    default:
      TRY(require(unsigned(options[i]) < CU_JIT_NUM_OPTIONS, "unknown option"));
    }
  }
  return parsed;
}

void JitOptions::Log::write(llvm::StringRef text) const {
  if (!buffer || capacity == 0)
    return;
  text = text.take_front(capacity - 1);
  *llvm::copy(text, buffer) = '\0';
  *length = reinterpret_cast<void *>(text.size());
}

Error JitOptions::report(Error outcome) {
  if (wallTime) {
    const std::chrono::duration<float, std::milli> spent = std::chrono::steady_clock::now() - start;
    const float milliseconds = spent.count();
    std::memcpy(wallTime, &milliseconds, sizeof milliseconds);
  }
  info.write("");
  errors.write("");
  return handleErrors(std::move(outcome), [&](std::unique_ptr<Failure> failure) -> Error {
    errors.write(failure->reason);
    if (errors.buffer && failure->code != cudaErrorNotSupported)
      failure->loud = false;
    return Error(std::move(failure));
  });
}

} // namespace softwarp::device
