/* cuFFT's extensions: plans that name their types, callbacks, and plans for several devices. */
#ifndef _CUFFTXT_H_
#define _CUFFTXT_H_

#include "cufft.h"

#define MAX_CUDA_DESCRIPTOR_GPUS 64

typedef enum libFormat_t { LIB_FORMAT_CUFFT, LIB_FORMAT_UNDEFINED } libFormat;

typedef struct cudaXtDesc_t {
  int version, nGPUs, GPUs[MAX_CUDA_DESCRIPTOR_GPUS];
  void *data[MAX_CUDA_DESCRIPTOR_GPUS];
  size_t size[MAX_CUDA_DESCRIPTOR_GPUS];
  void *cudaXtState;
} cudaXtDesc;

typedef struct cudaLibXtDesc_t {
  int version;
  cudaXtDesc *descriptor;
  libFormat library;
  int subFormat;
  void *libDescriptor;
} cudaLibXtDesc;

typedef enum cufftXtSubFormat_t {
  CUFFT_XT_FORMAT_INPUT,
  CUFFT_XT_FORMAT_OUTPUT,
  CUFFT_XT_FORMAT_INPLACE,
  CUFFT_XT_FORMAT_INPLACE_SHUFFLED,
  CUFFT_XT_FORMAT_1D_INPUT_SHUFFLED,
  CUFFT_XT_FORMAT_DISTRIBUTED_INPUT,
  CUFFT_XT_FORMAT_DISTRIBUTED_OUTPUT,
  CUFFT_FORMAT_UNDEFINED
} cufftXtSubFormat;

typedef enum cufftXtCopyType_t {
  CUFFT_COPY_HOST_TO_DEVICE,
  CUFFT_COPY_DEVICE_TO_HOST,
  CUFFT_COPY_DEVICE_TO_DEVICE,
  CUFFT_COPY_UNDEFINED
} cufftXtCopyType;

typedef enum cufftXtQueryType_t { CUFFT_QUERY_1D_FACTORS, CUFFT_QUERY_UNDEFINED } cufftXtQueryType;

typedef enum cufftXtWorkAreaPolicy_t {
  CUFFT_WORKAREA_MINIMAL,
  CUFFT_WORKAREA_USER,
  CUFFT_WORKAREA_PERFORMANCE
} cufftXtWorkAreaPolicy;

typedef enum cufftXtCallbackType_t {
  CUFFT_CB_LD_COMPLEX,
  CUFFT_CB_LD_COMPLEX_DOUBLE,
  CUFFT_CB_LD_REAL,
  CUFFT_CB_LD_REAL_DOUBLE,
  CUFFT_CB_ST_COMPLEX,
  CUFFT_CB_ST_COMPLEX_DOUBLE,
  CUFFT_CB_ST_REAL,
  CUFFT_CB_ST_REAL_DOUBLE,
  CUFFT_CB_UNDEFINED
} cufftXtCallbackType;

#define __SOFTWARP_CALLBACKS(Load, Store, T)                                                       \
  typedef T (*Load)(void *data, size_t offset, void *callerInfo, void *shared);                    \
  typedef void (*Store)(void *data, size_t offset, T element, void *callerInfo, void *shared);
__SOFTWARP_CALLBACKS(cufftCallbackLoadC, cufftCallbackStoreC, cufftComplex)
__SOFTWARP_CALLBACKS(cufftCallbackLoadZ, cufftCallbackStoreZ, cufftDoubleComplex)
__SOFTWARP_CALLBACKS(cufftCallbackLoadR, cufftCallbackStoreR, cufftReal)
__SOFTWARP_CALLBACKS(cufftCallbackLoadD, cufftCallbackStoreD, cufftDoubleReal)
#undef __SOFTWARP_CALLBACKS

#ifdef __cplusplus
extern "C" {
#endif

#define __SOFTWARP_FFT_TYPED                                                                       \
  int rank, long long *n, long long *inembed, long long istride, long long idist,                  \
      cudaDataType inputtype, long long *onembed, long long ostride, long long odist,              \
      cudaDataType outputtype, long long batch, size_t *workSize, cudaDataType executiontype
cufftResult cufftXtMakePlanMany(cufftHandle plan, __SOFTWARP_FFT_TYPED);
cufftResult cufftXtGetSizeMany(cufftHandle plan, __SOFTWARP_FFT_TYPED);
cufftResult cufftXtExec(cufftHandle plan, void *input, void *output, int direction);
cufftResult cufftXtSetWorkAreaPolicy(cufftHandle plan, cufftXtWorkAreaPolicy policy,
                                     size_t *workSize);

cufftResult cufftXtSetCallback(cufftHandle plan, void **routine, cufftXtCallbackType type,
                               void **callerInfo);
cufftResult cufftXtClearCallback(cufftHandle plan, cufftXtCallbackType type);
cufftResult cufftXtSetCallbackSharedSize(cufftHandle plan, cufftXtCallbackType type, size_t bytes);
cufftResult cufftXtSetGPUs(cufftHandle plan, int count, int *devices);
cufftResult cufftXtSetWorkArea(cufftHandle plan, void **workAreas);
cufftResult cufftXtMalloc(cufftHandle plan, cudaLibXtDesc **descriptor, cufftXtSubFormat format);
cufftResult cufftXtMemcpy(cufftHandle plan, void *to, void *from, cufftXtCopyType type);
cufftResult cufftXtFree(cudaLibXtDesc *descriptor);
cufftResult cufftXtExecDescriptor(cufftHandle plan, cudaLibXtDesc *in, cudaLibXtDesc *out,
                                  int direction);
cufftResult cufftXtExecDescriptorC2C(cufftHandle plan, cudaLibXtDesc *in, cudaLibXtDesc *out,
                                     int direction);
cufftResult cufftXtExecDescriptorZ2Z(cufftHandle plan, cudaLibXtDesc *in, cudaLibXtDesc *out,
                                     int direction);
cufftResult cufftXtExecDescriptorR2C(cufftHandle plan, cudaLibXtDesc *in, cudaLibXtDesc *out);
cufftResult cufftXtExecDescriptorC2R(cufftHandle plan, cudaLibXtDesc *in, cudaLibXtDesc *out);
cufftResult cufftXtExecDescriptorD2Z(cufftHandle plan, cudaLibXtDesc *in, cudaLibXtDesc *out);
cufftResult cufftXtExecDescriptorZ2D(cufftHandle plan, cudaLibXtDesc *in, cudaLibXtDesc *out);

/* These two are not supported. */
cufftResult cufftXtSetJITCallback(cufftHandle plan, const char *name, const void *code,
                                  size_t bytes, cufftXtCallbackType type, void **callerInfo);
cufftResult cufftXtQueryPlan(cufftHandle plan, void *answer, cufftXtQueryType query);

#ifdef __cplusplus
}
#endif

#include "softwarp/cufft_callbacks.h"

#endif
