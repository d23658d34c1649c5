// The engine's side of a debugging session: stopping, and the records that the gdb extension reads.
#pragma once

#include "engine/Launch.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/Twine.h"

namespace softwarp::engine {

/// The process that traces this one, or 0.
unsigned tracerId();

/// For code that was built with -G, as it is loaded. If gdb is attached, kernels will be compiled
/// for it.
void offerDebugging();

/// Whether kernels are compiled for a debugger.
bool isDebugging();

/// Has the calling CUDA thread stop in the debugger, in its own frame, when the engine returns to
/// it. Without a debugger this does nothing, and returns false.
bool stopInDebugger(const llvm::Twine &why);

/// Ends the launch with a fault of the calling CUDA thread. It returns only to let that thread stop
/// in the debugger first, so the caller must return to compiled code at once.
void raiseFault(Fault kind, std::string detail = "");

/// After a debuggable launch, which may have left threads unfinished.
void forgetThreads();

/// The symbols of passes/debug/DebugAbi.h.
void addDebuggerSymbols(llvm::StringMap<uint64_t> &symbols);

} // namespace softwarp::engine
