// A fault's report has the line, the thread and the calls, on both engines.
// RUN: softwarp cc %s -o %t
// RUN: for engine in warp thread; do for how in 0 1 2 3 4 5 6; do \
// RUN:   softwarp run --engine $engine %t $how 2>&1; done | FileCheck %s; done
#include <cassert>

__device__ void store(int *to, int at) { to[at] += 1; }
__device__ void relay(int *to, int at) { store(to, at); }

__device__ int descend(const int *from, int levels) {
  if (levels == 0)
    return *from;
  return descend(from, levels - 1) ^ descend(from + 1, levels - 1);
}

__device__ void check(bool fine) { assert(fine); }

__global__ void run(int how, int *data, int *counts, int levels) {
  const int thread = threadIdx.y * 16 + threadIdx.x, own = blockIdx.x * 64 + thread;
  const bool guilty = threadIdx.x == 5 && threadIdx.y == 2 && blockIdx.x == 1;
  // CHECK: reports.cu:7: in kernel run({{.*}}), block (1,0,0), thread (5,2,0): an access at 0x
  // CHECK-NEXT: #0 store at {{.*}}reports.cu:7
  // CHECK-NEXT: #1 relay at {{.*}}reports.cu:8
  // CHECK-NEXT: #2 run at {{.*}}reports.cu:[[@LINE+5]]
  // Finding the thread has not repeated the block's stores.
  // CHECK-NEXT: counted at most 1
  if (how == 0) {
    counts[own] += 1;
    relay(data, guilty ? 1 << 28 : own);
  }
  // An ordinary overrun, by the lanes of one vector.
  // CHECK: reports.cu:[[@LINE+2]]: {{.*}} block (1,0,0), thread (5,2,0): an access at 0x
  if (how == 1)
    data[(1 << 19) - 101 + own] = 0;
  // CHECK: reports.cu:12: {{.*}} block (1,0,0), thread (5,2,0): an access through a pointer
  // CHECK-NEXT: #0 descend{{.*}} at {{.*}}reports.cu:12
  // CHECK-NEXT: #1 descend{{.*}} at {{.*}}reports.cu:13 (3 times)
  // CHECK-NEXT: #4 run{{.*}} at {{.*}}reports.cu:[[@LINE+2]]
  if (how == 2)
    data[own] = descend(guilty ? nullptr : data, levels);
  // CHECK: reports.cu:16: {{.*}} block (1,0,0), thread (5,2,0): an assertion failed
  // CHECK-NEXT: #0 check at
  // CHECK-NEXT: #1 run at {{.*}}reports.cu:[[@LINE+2]]
  if (how == 3)
    check(!guilty);
  // CHECK: reports.cu:[[@LINE+2]]: {{.*}} block (1,0,0), thread (5,2,0): an access through a pointer
  if (how == 4 && guilty)
    printf("%s\n", reinterpret_cast<char *>(levels));
  // CHECK: reports.cu:[[@LINE+2]]: {{.*}} block (1,0,0), thread (5,2,0): an access is not aligned
  if (how == 5)
    *reinterpret_cast<int *>(reinterpret_cast<char *>(data + own) + guilty) = 0;
  // CHECK: reports.cu:[[@LINE+3]]: {{.*}} block (1,0,0), thread (0,0,0): deadlock
  if (how == 6 && blockIdx.x == 1) {
    if (thread % 2 == 0)
      __syncwarp();
    else
      __syncthreads();
  }
}

int main(int, char **argv) {
  int *data, *counts, most = 0;
  cudaMallocHost(&counts, 128 * sizeof(int));
  cudaMalloc(&data, 2 << 20); // last, so that nothing lies past its end
  memset(counts, 0, 128 * sizeof(int));
  run<<<2, dim3(16, 4)>>>(atoi(argv[1]), data, counts, 3);
  cudaDeviceSynchronize();
  for (int i = 0; i < 128; ++i)
    most = max(most, counts[i]);
  printf("counted at most %d\n", most);
}
