// Correct kernels, in which every barrier and fence is needed and every array is just large enough.
#include "twins.h"

constexpr int side = 16, threads = 64;

__global__ void multiply(const int *a, const int *b, int *c, int n) {
  __shared__ int left[side][side], right[side][side];
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = blockIdx.y * side + y, column = blockIdx.x * side + x;
  int sum = 0;
  for (int base = 0; base < n; base += side) {
    left[y][x] = a[row * n + base + x];
    right[y][x] = b[(base + y) * n + column];
    __syncthreads();
    for (int k = 0; k < side; ++k)
      sum += left[y][k] * right[k][x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

__global__ void scan(int *data) {
  __shared__ int sums[threads];
  const int t = threadIdx.x;
  sums[t] = data[t];
  for (int distance = 1; distance < threads; distance *= 2) {
    __syncthreads();
    const int before = t >= distance ? sums[t - distance] : 0; // a shift stays in bounds
    __syncthreads();
    sums[t] += before;
  }
  data[t] = sums[t];
}

__global__ void rotateWarps(int *data) {
  __shared__ int ring[threads];
  const int t = threadIdx.x, next = t / 32 * 32 + (t + 1) % 32;
  ring[t] = data[t];
  __syncwarp();
  const int value = ring[next];
  __syncwarp();
  ring[t] = value;
  __syncwarp();
  data[t] = ring[next];
}

__global__ void histogram(const int *in, int *counts) {
  __shared__ int bins[threads];
  const int t = threadIdx.x;
  bins[t] = 0;
  __syncthreads();
  const int value = in[blockIdx.x * threads + t];
  atomicAdd(&bins[(value + t * 5) % threads], 1);
  __syncthreads();
  atomicAdd(&counts[t], bins[t]);
}

__global__ void lastBlockSums(int *parts, unsigned *finished, int *total) {
  __shared__ bool isLast;
  if (threadIdx.x == 0) {
    parts[blockIdx.x] = blockIdx.x;
    __threadfence();
    isLast = atomicAdd(finished, 1) + 1 == gridDim.x;
  }
  __syncthreads();
  if (isLast && threadIdx.x < gridDim.x)
    atomicAdd(total, parts[threadIdx.x]);
}

__global__ void locked(int *lock, int *balance) {
  while (atomicCAS(lock, 0, 1)) {
  }
  __threadfence();
  *balance += 1;
  __threadfence();
  atomicExch(lock, 0);
}

int main() {
  constexpr int n = 2 * side;
  multiply<<<dim3(2, 2), dim3(side, side)>>>(Ints(n * n), Ints(n * n), Ints(n * n), n);
  scan<<<1, threads>>>(Ints(threads));
  rotateWarps<<<1, threads>>>(Ints(threads));
  histogram<<<4, threads>>>(Ints(4 * threads), Ints(threads));
  lastBlockSums<<<8, threads>>>(Ints(8), Buffer<unsigned>(1), Ints(1));
  locked<<<8, 1>>>(Ints(1), Ints(1));
}
