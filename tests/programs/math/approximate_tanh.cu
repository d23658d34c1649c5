// The 16-bit approximations of tanh, through the headers and through PTX.
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

__global__ void print() {
  for (int i = 0; i < 24; ++i) {
    const unsigned short h = 0x1000 + 0x271 * i, b = 0x3a00 + 0x4b * i;
    unsigned short half, bfloat;
    asm("tanh.approx.f16 %0, %1;" : "=h"(half) : "h"(h));
    asm("tanh.approx.bf16 %0, %1;" : "=h"(bfloat) : "h"(b));
    printf("%04x: %04x %04x   %04x: %04x %04x\n", h, half,
           __half_as_ushort(htanh_approx(__ushort_as_half(h))), b, bfloat,
           __bfloat16_as_ushort(htanh_approx(__ushort_as_bfloat16(b))));
  }
}

int main() {
  print<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
