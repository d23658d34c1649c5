// --kernel and --launches check some launches in full, and only the addresses of the others. What
// those write or allocate causes no false alarm later.
// RUN: softwarp cc %s -o %t
// RUN: not softwarp check %t 2>&1 | FileCheck %s --check-prefixes=CHECK,RACE,ALL --implicit-check-not=error:
// RUN: not softwarp check --launches 2 %t 2>&1 | FileCheck %s --check-prefixes=CHECK,RACE,SOME -DCOUNT=4 --implicit-check-not=error:
// RUN: not softwarp check --launches 1 %t 2>&1 | FileCheck %s --check-prefixes=CHECK,SOME -DCOUNT=3 --implicit-check-not=error:
// RUN: not softwarp check --kernel '^use\(' %t 2>&1 | FileCheck %s --check-prefixes=CHECK,SOME -DCOUNT=1 --implicit-check-not=error:
// RUN: not softwarp check --kernel '(' %t 2>&1 | grep "'(' is no regular expression"

__device__ int *fromHeap;

__global__ void make(int *data) {
  *data = 1;
  fromHeap = new int(2);
}

__global__ void use(int *data) {
  if (*data == 1 && *fromHeap == 2)
    delete fromHeap;
}

// RACE: chosen_launches.cu:[[@LINE+2]]:{{.*}}error: {{.*}}[race]
// CHECK: chosen_launches.cu:[[@LINE+1]]:{{.*}}error: {{.*}}[out-of-bounds]
__global__ void put(int *data, int stride) { data[threadIdx.x * stride] = threadIdx.x; }

// ALL: checked 5 launches
// ALL-NOT: left out
// SOME-DAG: checked [[COUNT]] launch
// SOME-DAG: left out, only addresses were checked
int main() {
  int *data;
  cudaMalloc(&data, 2 * sizeof(int));
  make<<<1, 1>>>(data);
  use<<<1, 1>>>(data);
  for (int stride : {1, 0, 2})
    put<<<1, 2>>>(data, stride);
  cudaFree(data);
}
