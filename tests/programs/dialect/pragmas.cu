// nvcc takes a pragma from a macro's text or arguments, and drops one that has no loop to unroll.
// flags: -w
#include <cstdio>

// clang-format off
#ifdef __CUDA_ARCH__
#define UNROLL #pragma unroll
#else
#define UNROLL
#endif
#define BY_TWO _Pragma("unroll 2")
#define TWICE(...) __VA_ARGS__ __VA_ARGS__

__global__ void count(int n) {
  int sum = 0;
  UNROLL
  for (int i = 0; i < 4; ++i)
    sum += 1;
  BY_TWO
  if (n)
    sum += 10;
#pragma nounroll
  int hundred = 100;
  TWICE({
#pragma unroll 2
    for (int i = 0; i < n; ++i)
      sum += hundred;
  })
  printf("sum: %d\n", sum);
}

int main() {
  TWICE(
#pragma push_macro("TWICE")
  )
  count<<<1, 1>>>(3);
  return cudaDeviceSynchronize();
}
