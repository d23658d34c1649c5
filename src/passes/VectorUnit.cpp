#include "passes/VectorUnit.h"

#include "llvm/MC/MCSubtargetInfo.h"

namespace softwarp::passes {

VectorUnit::VectorUnit(const llvm::MCSubtargetInfo &cpu)
    : hasMaskRegisters(cpu.checkFeatures("+avx512bw")), isModern(cpu.checkFeatures("+avx2")),
      hasQuickGathers(hasMaskRegisters && !cpu.checkFeatures("+sse4a")),
      bits(hasMaskRegisters            ? 512
           : cpu.checkFeatures("+avx") ? 256
                                       : 128),
      registers(hasMaskRegisters ? 32 : 16) {}

} // namespace softwarp::passes
