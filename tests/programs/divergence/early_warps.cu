// One warp leaves between two barriers, at a test that would go the same way in every warp.
__managed__ int leaves = 1, results[64];

__global__ void leaveEarly(const int *flag) {
  __syncthreads();
  if (threadIdx.x >= 32 && *flag) {
    results[threadIdx.x] = 1;
    return;
  }
  __syncthreads();
  results[threadIdx.x] += 2;
}

int main() {
  leaveEarly<<<1, 64>>>(&leaves);
  cudaDeviceSynchronize();
  printf("%d %d\n", results[0], results[63]);
}
