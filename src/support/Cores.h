// How much of the machine this process should keep busy.
#pragma once

namespace softwarp {

/// The cores that it may run on, or its share of them if it is one of several MPI ranks.
unsigned usableCores();

/// That, unless --workers gives the number.
unsigned workerCount();

} // namespace softwarp
