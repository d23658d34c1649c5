// What softwarp's run time assumes of the host's processor, under names that say nothing of it.
// Code generation has assumptions of its own; docs/architecture.md lists where.
#pragma once

#include <cstdint>
#include <string_view>
#include <ucontext.h>

/// On a function that may be called only if `cpu::hasWideVectors()`.
#define SOFTWARP_WIDE_VECTORS gnu::target("avx2")
/// On a function that is compiled both with wide vectors and without. The loader picks one.
#define SOFTWARP_ANY_VECTORS gnu::target_clones("avx2", "default")

namespace softwarp::cpu {

constexpr std::string_view dataLayout =
    "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128";

inline bool hasWideVectors() { return __builtin_cpu_supports("avx2"); }

/// For each trip of a loop that waits for another core.
inline void pause() { __builtin_ia32_pause(); }

/// Makes this thread's arithmetic round to nearest and never trap.
inline void setFloatMode(bool flushSubnormals) {
  constexpr unsigned maskTraps = 0x1f80, flushResults = 0x8000, flushOperands = 0x40; // of MXCSR
  __builtin_ia32_ldmxcsr(maskTraps | (flushSubnormals ? flushResults | flushOperands : 0));
}

/// The state of the code that a signal has interrupted, which goes on from it afterwards.
class Interrupted {
public:
  explicit Interrupted(ucontext_t &machine) : registers(machine.uc_mcontext.gregs) {}

  uintptr_t instruction() const { return registers[REG_RIP]; }
  bool isAtomic() const { return *reinterpret_cast<const uint8_t *>(instruction()) == lockPrefix; }

  /// These two are about a page fault.
  bool writes() const { return registers[REG_ERR] & writeBit; }
  bool fetchesCode() const { return registers[REG_ERR] & fetchBit; }

  /// Until `stopStepping`, each instruction is followed by a SIGTRAP.
  void startStepping() { registers[REG_EFL] |= trapFlag; }
  void stopStepping() { registers[REG_EFL] &= ~trapFlag; }

private:
  static constexpr uint8_t lockPrefix = 0xf0;
  static constexpr greg_t writeBit = 2, fetchBit = 16, trapFlag = 0x100;

  greg_t *registers;
};

} // namespace softwarp::cpu
