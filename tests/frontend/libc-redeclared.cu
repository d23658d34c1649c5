// A header may declare a function of the C library again for both sides, as CCCL's do under NDEBUG.
// RUN: softwarp run -DNDEBUG %s 2>&1 | FileCheck %s
// CHECK:      2.5 1.5
// CHECK-NEXT: Assertion `checked` failed
// CHECK:      cudaErrorAssert
extern "C" {
__host__ __device__ void __assert_fail(const char *, const char *, unsigned, const char *) noexcept;
__host__ __device__ float fabsf(float) noexcept;
}

__host__ __device__ float magnitude(float x) {
  if (x == 0)
    __assert_fail("checked", __FILE__, __LINE__, __func__);
  return fabsf(x);
}

__global__ void measure(float *x) { *x = magnitude(*x); }

int main() {
  setbuf(stdout, nullptr);
  float *x;
  cudaMallocManaged(&x, sizeof *x);
  *x = -2.5f;
  measure<<<1, 1>>>(x);
  cudaDeviceSynchronize();
  printf("%g %g\n", *x, magnitude(-1.5f));
  *x = 0;
  measure<<<1, 1>>>(x);
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
