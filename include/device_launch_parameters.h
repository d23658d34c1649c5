// The built-in variables: threadIdx, blockIdx, blockDim, gridDim and warpSize.
#ifndef __DEVICE_LAUNCH_PARAMETERS_H__
#define __DEVICE_LAUNCH_PARAMETERS_H__

#include "vector_types.h"

// Nothing defines these: the compiler turns their uses into reads of special registers. Editors
// see them too, and so do host compilers that find device code in a shared header.
extern __device__ const uint3 threadIdx, blockIdx;
extern __device__ const dim3 blockDim, gridDim;

#ifdef __CUDA__
constexpr int warpSize = 32;
#else
extern const int warpSize;
#endif

#endif
