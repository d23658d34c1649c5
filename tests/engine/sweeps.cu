// Short kernels run several blocks in one call. Each block still runs once, and a fault names it.
// RUN: softwarp cc %s -o %t
// RUN: env SOFTWARP_WORKERS=3 %t 16 2>&1 | FileCheck %s
// RUN: env SOFTWARP_WORKERS=1 %t 64 2>&1 | FileCheck %s
#include <algorithm>

constexpr dim3 grid(301, 7);

__global__ void visit(int *cells, int *last) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  cells[y * gridDim.x * blockDim.x + x] += 1 + (blockIdx.x == 300);
  if (blockIdx.x == 4 && blockIdx.y == 2 && threadIdx.x == 5 && threadIdx.y == 3)
    *last = 1;
}

int main(int, char **argv) {
  const dim3 block(atoi(argv[1]), 4);
  const int count = grid.x * grid.y * block.x * block.y;
  int *cells;
  cudaMallocManaged(&cells, (count + 1) * sizeof(int));
  std::fill_n(cells, count, 0);
  visit<<<grid, block>>>(cells, cells + count);
  cudaDeviceSynchronize();
  int wrong = 0;
  for (int i = 0; i < count; ++i)
    wrong += cells[i] != 1 + (i / block.x % grid.x == 300);
  fprintf(stderr, "%d wrong\n", wrong);
  // CHECK: {{^}}0 wrong

  visit<<<grid, block>>>(cells, nullptr);
  // CHECK: block (4,2,0), thread (5,3,0)
  cudaDeviceSynchronize();
}
