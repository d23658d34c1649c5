// Shared addresses have 32 bits, so an unsigned index below zero counts back from its pointer.
__global__ void lookBack(unsigned distance) {
  __shared__ int squares[64];
  squares[threadIdx.x] = threadIdx.x * threadIdx.x;
  __syncthreads();
  const int *middle = squares + 32;
  if (threadIdx.x == 3)
    printf("%d %d\n", middle[threadIdx.x - distance], middle[~distance]);
}

int main() {
  lookBack<<<1, 64>>>(10);
  return cudaDeviceSynchronize();
}
