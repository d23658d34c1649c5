// What debuggable kernels and engine/debug/Debugger.cpp agree on, beyond passes/Abi.h.
#pragma once

#include <cstdint>

namespace softwarp::abi {

/// The CUDA thread that a debugger sees. There is one in a process, as debuggable threads run one
/// at a time, and the debug information of the built-in and shared variables refers to it.
struct Focus {
  uint32_t builtins[4][3]; ///< In the order of ir::BuiltinVariables.
  uint64_t shared;
  uint32_t mustStop;   ///< Set by the engine, for the thread to act on when its call returns.
  uint32_t isStepping; ///< Set by the gdb extension.
};

/// The function and file of the frame below each kernel's.
inline constexpr char outermostFrame[] = "<CUDA thread>";

inline constexpr char focusSymbol[] = "__softwarp_focus";

/// `void (StrandContext *, const void *kernel)`, before a thread's first instruction.
inline constexpr char threadStartsSymbol[] = "__softwarp_thread_starts";
/// `void (StrandContext *)`, at the end of the kernel. It never returns, so the frame stays intact.
inline constexpr char threadEndsSymbol[] = "__softwarp_thread_ends";
/// `void *(Wait, uint32_t betweenLines, const void *resumesAt, const void *frame)`, before a call
/// that may run others.
inline constexpr char threadPausesSymbol[] = "__softwarp_thread_pauses";
/// `void (void *)` after that call, with what `threadPausesSymbol` returned.
inline constexpr char threadResumesSymbol[] = "__softwarp_thread_resumes";
/// `void ()`, once the debugger has let go of a thread that had to stop.
inline constexpr char afterStopSymbol[] = "__softwarp_after_stop";

} // namespace softwarp::abi
