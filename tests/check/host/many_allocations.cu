// The cost of watching host code grows with what a launch uses, not with all that is allocated.
// It would take minutes otherwise.
// RUN: softwarp cc %s -o %t
// RUN: ulimit -t 30
// RUN: not softwarp check %t 2>&1 | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:
#include <vector>

__global__ void set(int *data) { *data = 2; }

int main() {
  std::vector<int *> all(12000);
  for (int *&each : all) {
    cudaMallocManaged(&each, sizeof(int));
    *each = 1;
  }
  int sum = 0;
  for (int *each : all) {
    set<<<1, 1>>>(each);
    cudaDeviceSynchronize();
    sum += *each;
  }
  // CHECK: sum 24000
  fprintf(stderr, "sum %d\n", sum);

  for (int *each : all)
    set<<<1, 1>>>(each);
  // CHECK: many_allocations.cu:[[@LINE+1]]:{{.*}} error: {{.*}}[stream-race]
  *all[5000] = 3;
  cudaDeviceSynchronize();
  for (int *each : all)
    cudaFree(each);
}
