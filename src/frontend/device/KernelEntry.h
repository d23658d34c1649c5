#pragma once

#include "frontend/Unit.h"
#include "ir/Container.h"

namespace softwarp::frontend {

/// Replaces the kernel's function with one that takes the parameter buffer.
///   before:  void @k(i64 %pair.coerce, ptr byval(%Big) %big)
///   after:   void @k(ptr %parameters), which first copies each parameter to a local
ir::KernelInfo takeParameterBuffer(Kernel &kernel);

} // namespace softwarp::frontend
