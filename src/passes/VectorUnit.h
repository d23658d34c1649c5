// What the CPU's vector instructions are good at. The passes know no more of x86 than this.
#pragma once

namespace llvm {
class MCSubtargetInfo;
} // namespace llvm

namespace softwarp::passes {

struct VectorUnit {
  explicit VectorUnit(const llvm::MCSubtargetInfo &cpu);

  /// And with them scatters, and masked accesses of every width.
  bool hasMaskRegisters;
  /// It has gathers, masked accesses of words, and shifts by a count for each lane.
  bool isModern;
  /// Quicker than a load for each lane, which AMD's never are.
  bool hasQuickGathers;
  unsigned bits, registers;
};

} // namespace softwarp::passes
