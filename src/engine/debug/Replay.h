// Finds the thread behind a bad access of the warp engine.
//
// One instruction makes that access for many lanes, and to note their addresses first would slow
// down every kernel. So once a launch has failed, the block that failed runs again on the thread
// engine, as a kernel that changes nothing (passes/debug/SuppressEffects.cpp). If it meets the same
// fault at the same place, that names the thread. Otherwise the report does without.
#pragma once

#include "engine/Launch.h"

namespace softwarp::engine {

void findGuiltyThread(const Launch &failed, KernelFault &fault);

} // namespace softwarp::engine
