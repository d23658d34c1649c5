// Launches from device code. As on the host, a kernel's name there stands for a stub with the same
// parameters, which launches it with the thread's last <<<...>>>.
#pragma once

#include "frontend/Unit.h"

namespace softwarp::frontend {

/// Redirects every use of a kernel to its stub.
void addLaunchers(Unit &unit);

} // namespace softwarp::frontend
