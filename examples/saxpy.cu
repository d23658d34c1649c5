// The first CUDA program: y = a * x + y. It is plain CUDA, which nvcc builds too.
//   softwarp run examples/saxpy.cu [ELEMENTS]
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

__global__ void saxpy(int n, float a, const float *x, float *y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    y[i] = a * x[i] + y[i];
}

int main(int argc, char **argv) {
  const int n = argc > 1 ? std::max(atoi(argv[1]), 1) : 1000000;
  const size_t bytes = n * sizeof(float);
  std::vector<float> values(n, 1);
  float *x, *y;
  cudaMalloc(&x, bytes);
  cudaMalloc(&y, bytes);
  cudaMemcpy(x, values.data(), bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(y, values.data(), bytes, cudaMemcpyHostToDevice);

  saxpy<<<(n - 1) / 256 + 1, 256>>>(n, 2, x, y);
  cudaMemcpy(values.data(), y, bytes, cudaMemcpyDeviceToHost);
  cudaFree(x);
  cudaFree(y);

  const long right = std::count(values.begin(), values.end(), 3.0f);
  printf("%ld of %d elements are right: %s\n", right, n, cudaGetErrorString(cudaGetLastError()));
  return right == n ? 0 : 1;
}
