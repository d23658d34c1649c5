#include "engine/Program.h"

#include "engine/HostOps.h"
#include "engine/debug/Debugger.h"
#include "jit/CompiledKernel.h"
#include "jit/Program.h"
#include "passes/Unit.h"
#include "support/Settings.h"

using namespace llvm;

namespace softwarp::engine {
namespace {

passes::Purpose purposeOfKernels() {
  if (!isDebugging())
    return passes::Purpose::Run;
  // Without the extension, every step would end in the next lane.
  return settings().debugger ? passes::Purpose::DebugInLockstep : passes::Purpose::Debug;
}

} // namespace

Program::Program(std::vector<ir::Container> containers, const StringMap<DeviceAddress> &variables) {
  StringMap<uint64_t> symbols = hostSymbols();
  addDebuggerSymbols(symbols);
  for (const auto &variable : variables)
    symbols[abi::variablePrefix + variable.getKey().str()] = uint64_t(variable.getValue());
  code = std::make_unique<jit::Program>(std::move(containers), std::move(symbols));
}

Program::~Program() = default;

Expected<const jit::CompiledKernel &> Program::prepare(const ir::KernelInfo &kernel, Dim3 grid,
                                                       Dim3 block, bool reachesHost,
                                                       passes::Probes probes) {
  Expected<const jit::CompiledKernel &> compiled =
      code->compile(kernel, grid, block, reachesHost, purposeOfKernels(), probes);
  if (compiled && compiled->facts.emulated && !AddressSpace::flatten())
    return createStringError("it was built with -deviceemu, but loaded after CUDA had started; "
                             "use --flat-memory, or set SOFTWARP_FLAT_MEMORY=1");
  return compiled;
}

Expected<uint32_t> Program::staticSharedBytes(const ir::KernelInfo &kernel) {
  return code->staticSharedBytes(kernel);
}

} // namespace softwarp::engine
