#pragma once

#include "api/runtime/Call.h"
#include "device/texture/Describe.h"

namespace softwarp::api::runtime {

/// The runtime refuses the settings that the driver ignores.
Error checkSampling(const Context &context, const TextureSpec &spec);

/// A program may change a bound texture reference's fields, and expects the next launch to obey.
Error refreshTextureReferences(Context &context);

} // namespace softwarp::api::runtime
