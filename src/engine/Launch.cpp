#include "engine/Launch.h"

#include "engine/Helpers.h"
#include "engine/Observer.h"
#include "engine/Worker.h"
#include "engine/debug/Debugger.h"
#include "engine/debug/Replay.h"
#include "engine/debug/Turn.h"
#include "jit/CompiledKernel.h"

namespace softwarp::engine {
namespace {

std::optional<KernelFault> runOnWorkers(const Launch &launch) {
  Helpers &helpers = Helpers::get();
  Grid grid(launch, helpers.workers());
  if (launch.turn || launch.grid.volume() == 1 || (launch.observer && launch.observer->inOrder))
    work(grid, 0);
  else
    helpers.run(grid);
  std::optional<KernelFault> fault = grid.takeFault();
  if (fault && !fault->thread)
    findGuiltyThread(launch, *fault);
  return fault;
}

} // namespace

std::optional<KernelFault> run(const Launch &launch) {
  if (!launch.turn)
    return runOnWorkers(launch);
  launch.turn->take();
  std::optional<KernelFault> fault = runOnWorkers(launch);
  if (launch.kernel->facts.debuggable)
    forgetThreads();
  launch.turn->end();
  return fault;
}

} // namespace softwarp::engine
