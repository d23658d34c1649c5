// threadIdx and its kin have CUDA's own types, and a copy keeps the values of the thread that made it.
#include <cstdio>
#include <type_traits>

template <class T> __device__ T scaled(T value, unsigned factor) {
  value.x *= factor;
  return value;
}

__device__ int kindOf(uint3) { return 1; }
__device__ int kindOf(dim3) { return 2; }

__device__ __noinline__ unsigned digits(const uint3 &index) {
  return 100 * index.x + 10 * index.y + index.z;
}

struct Origin {
  uint3 block = blockIdx;
};

__global__ void show() {
  static_assert(std::is_same<decltype(threadIdx), const uint3>::value, "");
  static_assert(std::is_same<decltype(gridDim), const dim3>::value, "");
  auto own = threadIdx;
  __shared__ decltype(own) last;
  if (own.x == 1 && own.y == 2 && own.z == 3)
    last = own;
  __syncthreads();
  if (digits(threadIdx) != 1 || blockIdx.y != 1)
    return;
  const auto [width, height, depth] = blockDim;
  printf("another thread's index: %u\n", digits(last));
  printf("own: %u; shape: %u %u %u\n", digits(own.z ? threadIdx : blockIdx), width, height, depth);
  printf("through a template: %u\n", scaled(blockDim, 7).x);
  printf("overloads: %d %d\n", kindOf(blockIdx), kindOf(gridDim));
  printf("as a default: %u\n", digits(Origin().block));
}

int main() {
  show<<<dim3(1, 2), dim3(2, 3, 4)>>>();
  return cudaDeviceSynchronize();
}
