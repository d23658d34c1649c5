// Fenced atomics all over a large table would take quadratic time to follow exactly. The checker
// says that it gives that up, and still finds a race that no fence could order.
// RUN: nvcc %s -o %t && ulimit -t 60 && not softwarp check --workers 1 %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not error:
// CHECK-DAG: fenced around atomics on very many addresses
constexpr unsigned words = 1 << 12;

__global__ void mark(unsigned *table, unsigned *last) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x < 8)
    for (unsigned i = 0, random = thread; i < 3; ++i) {
      random = (random ^ random >> 15) * 2654435761u + 1;
      __threadfence();
      random += atomicOr(&table[random >> 20], 0);
      __threadfence();
    }
  if (thread % (64 * blockDim.x) == 0)
    *last = thread; // CHECK-DAG: :[[@LINE]]:{{.*}} error: write of 4 bytes races with a write
}

int main() {
  unsigned *table;
  cudaMalloc(&table, (words + 1) * sizeof *table);
  cudaMemset(table, 0, words * sizeof *table);
  mark<<<3000, 32>>>(table, table + words);
  cudaFree(table);
}
