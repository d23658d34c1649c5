// The last block to take a ticket adds up what the others left. With no fence after the ticket, as
// the Programming Guide writes it, that is a race only to a strict check.
// RUN: nvcc %s -o %t
// RUN: softwarp check %t 2>&1 | FileCheck %s --check-prefix GUIDE
// RUN: not softwarp check --strict %t 2>&1 | FileCheck %s --check-prefix RACE
// RUN: not softwarp check %t unfenced 2>&1 | FileCheck %s --check-prefix RACE
// GUIDE: 0 errors and 0 warnings; checked 1 launch

__device__ unsigned tickets, parts[8], total;

__global__ void sum(bool fences) {
  __shared__ bool isLast;
  if (threadIdx.x == 0) {
    parts[blockIdx.x] = blockIdx.x;
    if (fences)
      __threadfence();
    isLast = atomicInc(&tickets, gridDim.x) == gridDim.x - 1;
  }
  __syncthreads();
  // RACE: :[[@LINE+2]]:{{.*}} [race]
  if (isLast && threadIdx.x < gridDim.x)
    atomicAdd(&total, parts[threadIdx.x]);
  if (isLast && threadIdx.x == 0)
    tickets = 0;
}

int main(int argc, char **) {
  sum<<<8, 64>>>(argc == 1);
  return cudaDeviceSynchronize();
}
