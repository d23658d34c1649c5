// Device code is linked at load, from the objects that the host's linker has kept. But that linker
// takes a member of an archive only if it defines a symbol that is wanted. So relocatable device
// code shows it a marker for each symbol that it defines or needs.
#pragma once

#include "frontend/Unit.h"

namespace softwarp::frontend {

/// The markers of a device pass's finished unit, as assembly for the host's object.
std::string linkMarkers(const Unit &device);

} // namespace softwarp::frontend
