// The sampler is native code that a warp calls, as it would a texture unit. Inlined into kernels,
// it would be compiled for every format and mode at every read.
#pragma once

#include "devicelib/texture/Descriptor.h"

namespace softwarp::devicelib::texture {

/// What a read asks for, but for where. A native function has one result, which holds two channels.
struct Wish {
  uint32_t offsets : 12;
  Geometry geometry : 4;
  uint32_t firstChannel : 8, channels : 8;
};

/// For one thread, as the bitcode calls it. The object must be a live one.
[[gnu::const]] uint64_t sampleNatively(uint64_t object, Wish wish, float x, float y, float z,
                                       uint32_t layer, int32_t level) noexcept
    asm("__softwarp_native_sample");

/// The same arguments for each lane. An idle lane has no object.
struct Reads {
  const uint64_t *objects;
  const Wish *wishes;
  const float *x, *y, *z;
  const uint32_t *layers;
  const int32_t *levels;
};

/// Where the bytes at a kernel's address are, or else a place that faults.
using Reach = const void *(*)(const void *address, uint32_t bytes, uint32_t writes);

/// For 1 lane or 32.
void sample(uint64_t *results, const Reads &reads, unsigned lanes, Reach reach);

} // namespace softwarp::devicelib::texture
