/* cuBLASXt: routines on matrices that may be in the host's memory. They return when they are done.
 */
#ifndef CUBLAS_XT_H_
#define CUBLAS_XT_H_

#include "cublas_v2.h"

typedef struct cublasXtContext *cublasXtHandle_t;

typedef enum { CUBLASXT_PINNING_DISABLED, CUBLASXT_PINNING_ENABLED } cublasXtPinnedMemMode_t;
typedef enum {
  CUBLASXT_FLOAT,
  CUBLASXT_DOUBLE,
  CUBLASXT_COMPLEX,
  CUBLASXT_DOUBLECOMPLEX
} cublasXtOpType_t;
typedef enum {
  CUBLASXT_GEMM,
  CUBLASXT_SYRK,
  CUBLASXT_HERK,
  CUBLASXT_SYMM,
  CUBLASXT_HEMM,
  CUBLASXT_TRSM,
  CUBLASXT_SYR2K,
  CUBLASXT_HER2K,
  CUBLASXT_SPMM,
  CUBLASXT_SYRKX,
  CUBLASXT_HERKX,
  CUBLASXT_TRMM,
  CUBLASXT_ROUTINE_MAX
} cublasXtBlasOp_t;

/* The lists apply F(prefix, operation, parameters...) to each routine. T is an element, and Q the
   type of the scalars that a Hermitian update needs to be real. */
/* clang-format off */
#define __SOFTWARP_XT_PRODUCT(F, P, name, T) \
  F(P, name, cublasSideMode_t side, cublasFillMode_t uplo, size_t m, size_t n, const T *alpha, \
    const T *A, size_t lda, const T *B, size_t ldb, const T *beta, T *C, size_t ldc)
#define __SOFTWARP_XT_UPDATES(F, P, stem, T, Q) \
  F(P, stem##rk, cublasFillMode_t uplo, cublasOperation_t trans, size_t n, size_t k, \
    const Q *alpha, const T *A, size_t lda, const Q *beta, T *C, size_t ldc) \
  __SOFTWARP_XT_UPDATE_BY_TWO(F, P, stem##r2k, T, Q) \
  __SOFTWARP_XT_UPDATE_BY_TWO(F, P, stem##rkx, T, Q)
#define __SOFTWARP_XT_UPDATE_BY_TWO(F, P, name, T, Q) \
  F(P, name, cublasFillMode_t uplo, cublasOperation_t trans, size_t n, size_t k, const T *alpha, \
    const T *A, size_t lda, const T *B, size_t ldb, const Q *beta, T *C, size_t ldc)
#define __SOFTWARP_XT_ANY(F, P, T) \
  F(P, gemm, cublasOperation_t transa, cublasOperation_t transb, size_t m, size_t n, size_t k, \
    const T *alpha, const T *A, size_t lda, const T *B, size_t ldb, const T *beta, T *C, \
    size_t ldc) \
  F(P, trsm, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t trans, \
    cublasDiagType_t diag, size_t m, size_t n, const T *alpha, const T *A, size_t lda, T *B, \
    size_t ldb) \
  F(P, trmm, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t trans, \
    cublasDiagType_t diag, size_t m, size_t n, const T *alpha, const T *A, size_t lda, \
    const T *B, size_t ldb, T *C, size_t ldc) \
  __SOFTWARP_XT_PRODUCT(F, P, symm, T) \
  __SOFTWARP_XT_UPDATES(F, P, sy, T, T)
#define __SOFTWARP_XT_COMPLEX(F, P, T, Q) \
  __SOFTWARP_XT_ANY(F, P, T) \
  __SOFTWARP_XT_PRODUCT(F, P, hemm, T) \
  __SOFTWARP_XT_UPDATES(F, P, he, T, Q)
#define __SOFTWARP_XT_ROUTINES(F) \
  __SOFTWARP_XT_ANY(F, S, float) \
  __SOFTWARP_XT_ANY(F, D, double) \
  __SOFTWARP_XT_COMPLEX(F, C, cuComplex, float) \
  __SOFTWARP_XT_COMPLEX(F, Z, cuDoubleComplex, double)
/* clang-format on */

#ifdef __cplusplus
extern "C" {
#endif

cublasStatus_t cublasXtCreate(cublasXtHandle_t *handle);
cublasStatus_t cublasXtDestroy(cublasXtHandle_t handle);
cublasStatus_t cublasXtDeviceSelect(cublasXtHandle_t handle, int count, int devices[]);
cublasStatus_t cublasXtSetBlockDim(cublasXtHandle_t handle, int side);
cublasStatus_t cublasXtGetBlockDim(cublasXtHandle_t handle, int *side);
cublasStatus_t cublasXtSetPinningMemMode(cublasXtHandle_t handle, cublasXtPinnedMemMode_t mode);
cublasStatus_t cublasXtGetPinningMemMode(cublasXtHandle_t handle, cublasXtPinnedMemMode_t *mode);

#define __SOFTWARP_DECLARE(P, name, ...)                                                           \
  cublasStatus_t cublasXt##P##name(cublasXtHandle_t handle, __VA_ARGS__);
__SOFTWARP_XT_ROUTINES(__SOFTWARP_DECLARE)
#undef __SOFTWARP_DECLARE

/* Sharing the work with the program's own BLAS is not supported. */
cublasStatus_t cublasXtSetCpuRoutine(cublasXtHandle_t handle, cublasXtBlasOp_t operation,
                                     cublasXtOpType_t type, void *routine);
cublasStatus_t cublasXtSetCpuRatio(cublasXtHandle_t handle, cublasXtBlasOp_t operation,
                                   cublasXtOpType_t type, float ratio);

#ifdef __cplusplus
}
#endif

#endif
