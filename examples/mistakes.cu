// A program with five mistakes that still tends to print the right answer.
//   softwarp check examples/mistakes.cu
#include <cstdio>

constexpr int n = 1000;

__global__ void square(float *values) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = float(i) * i; // the last block has threads past the end
}

__global__ void sum(const float *values, float *total) {
  __shared__ float parts[64];
  float part = 0;
  for (int i = threadIdx.x; i < n; i += 64)
    part += values[i];
  parts[threadIdx.x] = part;
  if (threadIdx.x >= 32) { // no __syncthreads() comes before this
    part += parts[threadIdx.x - 32];
    atomicAdd(total, part); // nothing has set the total to zero
  }
}

int main() {
  float *values, *total, result;
  cudaMalloc(&values, n * sizeof(float));
  cudaMalloc(&total, sizeof(float)); // never freed
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);

  square<<<4, 256, 0, first>>>(values);
  sum<<<1, 64, 0, second>>>(values, total); // does not wait for the first stream

  cudaMemcpy(&result, total, sizeof result, cudaMemcpyDeviceToHost);
  printf("the squares add up to %g\n", result);
  cudaFree(values);
}
