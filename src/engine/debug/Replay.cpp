#include "engine/debug/Replay.h"

#include "engine/Worker.h"
#include "jit/CompiledKernel.h"

namespace softwarp::engine {

/// The block may wait for others, which are not there.
static constexpr std::chrono::seconds timeLimit{2};

void findGuiltyThread(const Launch &failed, KernelFault &fault) {
  if (fault.kind != Fault::IllegalAddress && fault.kind != Fault::MisalignedAddress)
    return;
  Launch launch = failed;
  launch.kernel = failed.kernel->compileForReplay();
  launch.timeLimit = timeLimit;
  launch.progress = nullptr;
  launch.observer = nullptr;
  if (!launch.kernel)
    return;
  Grid grid(launch, fault.block);
  work(grid, 0);
  std::optional<KernelFault> again = grid.takeFault();
  if (again && again->kind == fault.kind && again->block == fault.block &&
      again->source == fault.source)
    fault = std::move(*again);
}

} // namespace softwarp::engine
