// OpenBLAS expects to own the process. Ours is a guest, perhaps beside the program's own copy.
//
// Left alone, it would start its threads in a constructor, where they would take the program's
// signals, and end them at each fork and at exit, while a stream may be in the middle of a product.
// So the link drops its constructor and destructor (startup.ld) and redirects two of its calls
// here.
#include "api/blas/Startup.h"

#include "support/Cores.h"
#include "support/Rank.h"
#include "support/Settings.h"

#include <mutex>

extern "C" {
void gotoblas_init();
void openblas_set_num_threads(int count);

/// A forked child cannot use the device, so it needs no threads.
int __wrap_pthread_atfork(void (*)(), void (*)(), void (*)()) { return 0; }

/// Idle threads spin for 2 to this power cycles. The default, 26, takes the cores from the kernel
/// that comes next.
int __wrap_openblas_thread_timeout() { return 19; }
}

namespace softwarp::api::blas {

void startOpenBlas() {
  static std::once_flag once;
  std::call_once(once, [] {
    gotoblas_init();
    if (settings().workers || localRanks() > 1)
      openblas_set_num_threads(int(workerCount()));
  });
}

} // namespace softwarp::api::blas
