// A bad pointer is reported with its call and its name, and nothing is written.
// RUN: softwarp cc %s -lcublas -lcufft -lcurand -o %t && %t 2>&1 | FileCheck %s
// RUN: not softwarp check %t 2>&1 | FileCheck %s --check-prefix FOUND
#include <cublas_v2.h>
#include <cufftXt.h>
#include <curand.h>
#include <initializer_list>

#define SHOW(value) fprintf(stderr, "-> %d\n", int(value))

int main() {
  const auto N = CUBLAS_OP_N;
  cublasHandle_t h;
  cublasCreate(&h);
  float *a, *c, *freed, **table, host[16] = {}, one = 1;
  cudaMalloc(&a, sizeof host);
  cudaMalloc(&freed, sizeof host);
  cudaMallocManaged(&c, sizeof host);
  cudaMallocManaged(&table, 4 * sizeof *table);
  cudaMemset(a, 0x40, sizeof host);
  cudaFree(freed);
  for (int i = 0; i < 16; ++i)
    c[i] = 7;

  // CHECK: cublasSgemm_v2: B points to the host's memory
  // CHECK-NEXT: -> 13
  // FOUND: bad_memory.cu:[[@LINE+1]]{{.*}}host-pointer
  SHOW(cublasSgemm(h, N, N, 4, 4, 4, &one, a, 4, host, 4, &one, c, 4));
  // CHECK-NEXT: cublasSgemm_v2: C runs past the end of its allocation: it needs 76 bytes, and has 64
  // CHECK-NEXT: -> 13
  // FOUND: bad_memory.cu:[[@LINE+1]]{{.*}}out-of-bounds
  SHOW(cublasSgemm(h, N, N, 4, 4, 4, &one, a, 4, a, 4, &one, c, 5));
  // CHECK-NEXT: cublasSaxpy_v2: x is in no allocation
  // FOUND: bad_memory.cu:[[@LINE+1]]{{.*}}use-after-free
  cublasSaxpy(h, 4, &one, freed, 1, c, 1);
  // CHECK-NEXT: cublasSscal_v2: alpha points to the device's memory, but the call takes it from the host
  cublasSscal(h, 4, a, c, 1);
  // CHECK-NEXT: cublasSgemmStridedBatched: A runs past the end
  cublasSgemmStridedBatched(h, N, N, 2, 2, 2, &one, a, 2, 7, a, 2, 0, &one, c, 2, 4, 3);
  // CHECK-NEXT: cublasScopy_v2_64: x runs past the end
  cublasScopy_64(h, INT64_MAX, a, INT64_MIN, c, 1);
  // CHECK-NEXT: cublasSgemmBatched: A points to the host's memory
  float *hostTable[] = {a};
  cublasSgemmBatched(h, N, N, 2, 2, 2, &one, hostTable, 2, table, 2, &one, table, 2, 1);

  // The last column of an upper band is the longest, and that of a lower one is its diagonal alone.
  // CHECK-NEXT: -> 0
  // CHECK-NEXT: cublasStbmv_v2: A runs past the end
  for (auto uplo : {CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER})
    SHOW(cublasStbmv(h, uplo, N, CUBLAS_DIAG_NON_UNIT, 6, 2, a, 3, a, 1));

  // CHECK: cufftExecR2C: odata runs past the end of its allocation: it needs 72 bytes, and has 64
  // CHECK-NEXT: -> 6
  cufftHandle plan;
  cufftPlan1d(&plan, 16, CUFFT_R2C, 1);
  SHOW(cufftExecR2C(plan, a, reinterpret_cast<cufftComplex *>(c)));
  // CHECK-NEXT: cufftXtQueryPlan: this call is not supported
  // CHECK-NEXT: -> 16
  SHOW(cufftXtQueryPlan(plan, nullptr, CUFFT_QUERY_1D_FACTORS));

  // CHECK-NEXT: curandGenerateUniform: outputPtr points to the host's memory
  // CHECK-NEXT: -> 201
  curandGenerator_t generator;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10);
  SHOW(curandGenerateUniform(generator, host, 16));
  // CHECK-NEXT: curandGenerateUniform: outputPtr points to the device's memory
  curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10);
  curandGenerateUniform(generator, a, 16);

  // An entry of a table is only seen when the work runs. Not even the good item is done.
  // CHECK-NEXT: cublasSgemmBatched: C[1] points to the host's memory
  // CHECK-NEXT: -> 700
  // CHECK-NEXT: -> 1
  table[0] = table[1] = a, table[2] = c, table[3] = host;
  cublasSgemmBatched(h, N, N, 2, 2, 2, &one, table, 2, table, 2, &one, table + 2, 2, 2);
  SHOW(cudaDeviceSynchronize());
  bool untouched = true;
  for (int i = 0; i < 16; ++i)
    untouched &= c[i] == 7 && host[i] == 0;
  SHOW(untouched);
}
