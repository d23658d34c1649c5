// The work of a library such as cuBLAS, which runs as host code in a stream's order.
#pragma once

#include "device/Observer.h"

namespace softwarp::device {

/// It tells the tracker, if there is one, what memory it touches.
using LibraryWork = llvm::unique_function<void(Tracker *)>;

/// Queues `work`, which a failed context skips. A stream that is being captured keeps it in a graph
/// instead, so it may run many times. `name` is a literal.
Error submitLibraryCall(Stream &stream, llvm::StringRef name, LibraryWork work);

} // namespace softwarp::device
