// The tools see a child grid as a launch of its own, which comes after its parent's work.
// RUN: softwarp cc -rdc=true %s -o %t
// RUN: not softwarp check %t 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: softwarp profile --json %t.json %t > /dev/null 2>&1
// RUN: FileCheck %s --check-prefix=PROFILE < %t.json

// CHECK: children.cu:[[@LINE+2]]:{{.*}}error: {{.*}}[out-of-bounds]
// CHECK: in child(int*), block
static __global__ void child(int *data) { data[threadIdx.x] += 1; }

// PROFILE: "kernel": "parent
// PROFILE: "kernel": "child
__global__ void parent(int *data) {
  data[threadIdx.x] = 0;
  __syncthreads();
  if (threadIdx.x == 0)
    child<<<1, 41>>>(data);
}

int main() {
  int *data;
  cudaMalloc(&data, 40 * sizeof(int));
  parent<<<1, 40>>>(data);
  cudaFree(data);
}
