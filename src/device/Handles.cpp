#include "device/Handles.h"

#include <atomic>

namespace softwarp::device {

uintptr_t newHandle() {
  // Above any address of the program's: some calls take either a handle or a host function.
  static std::atomic<uintptr_t> next = uintptr_t(1) << 60;
  return next += 16;
}

Handles &handles() {
  static Handles tables;
  return tables;
}

} // namespace softwarp::device
