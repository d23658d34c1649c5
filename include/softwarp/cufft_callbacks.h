/* The kernels through which cuFFT calls a program's callbacks. They are here because they must be
   linked with those. It is a part of cufftXt.h. */

/* Built programs store this layout, and the kernels' names. */
struct __cufftCallbackWork {
  void *routine, *data, *callerInfo, *staging;
  size_t elements;
  int axes;
  size_t counts[4], strides[4]; /* The innermost axis first. */
};

#if defined(__CUDACC__) && defined(__CUDACC_RDC__)

extern "C++" template <class Visit>
__device__ void __cufftForEachElement(const __cufftCallbackWork &work, Visit visit) {
  extern __shared__ __align__(16) char __cufftShared[];
  for (size_t element = blockIdx.x * blockDim.x + threadIdx.x; element < work.elements;
       element += gridDim.x * blockDim.x) {
    size_t offset = 0, rest = element;
    for (int axis = 0; axis < work.axes; rest /= work.counts[axis++])
      offset += rest % work.counts[axis] * work.strides[axis];
    visit(offset, __cufftShared);
  }
}

#define __SOFTWARP_KERNEL extern "C" __attribute__((weak)) __global__ void
#define __SOFTWARP_KERNELS(letter, T)                                                              \
  __SOFTWARP_KERNEL __cufftCallbackLoad##letter(const __cufftCallbackWork work) {                  \
    __cufftForEachElement(work, [&](size_t offset, void *shared) {                                 \
      static_cast<T *>(work.staging)[offset] = reinterpret_cast<cufftCallbackLoad##letter>(        \
          work.routine)(work.data, offset, work.callerInfo, shared);                               \
    });                                                                                            \
  }                                                                                                \
  __SOFTWARP_KERNEL __cufftCallbackStore##letter(const __cufftCallbackWork work) {                 \
    __cufftForEachElement(work, [&](size_t offset, void *shared) {                                 \
      reinterpret_cast<cufftCallbackStore##letter>(work.routine)(                                  \
          work.data, offset, static_cast<T *>(work.staging)[offset], work.callerInfo, shared);     \
    });                                                                                            \
  }
__SOFTWARP_KERNELS(C, cufftComplex)
__SOFTWARP_KERNELS(Z, cufftDoubleComplex)
__SOFTWARP_KERNELS(R, cufftReal)
__SOFTWARP_KERNELS(D, cufftDoubleReal)
#undef __SOFTWARP_KERNELS
#undef __SOFTWARP_KERNEL

#endif
