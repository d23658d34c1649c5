// Each kind of fault is one line for the user and a sticky error for the program, until a reset.
// RUN: softwarp run %s 2>&1 | FileCheck %s
#include <cassert>

__global__ void store(int *to) { *to = 1; }
__global__ void storeInBlock2(int *to) {
  if (blockIdx.y == 2)
    *to = 1;
}
__global__ void check(int value) { assert(value < 3 || threadIdx.x != 5); }
__global__ void trap() { __trap(); }
__global__ void print(const char *text) { printf("%s\n", text); }
__global__ void freeTwice() {
  void *volatile block = malloc(8);
  free(block);
  free(block);
}

char *allocate(size_t bytes) {
  char *memory;
  cudaMalloc(&memory, bytes);
  return memory;
}

void report() {
  cudaError_t first = cudaDeviceSynchronize();
  printf("%s, then %s\n", cudaGetErrorName(first), cudaGetErrorName(cudaFree(nullptr)));
  cudaDeviceReset();
}

int main() {
  setbuf(stdout, nullptr);
  // As on a GPU, small allocations share a mapping, so this overflow goes unnoticed.
  // CHECK: cudaSuccess, then cudaSuccess
  store<<<1, 1>>>((int *)(allocate(100) + 1000));
  report();

  // And large ones lie side by side, pinned ones among them.
  // CHECK-NEXT: cudaSuccess, then cudaSuccess
  void *pinned;
  cudaMallocHost(&pinned, 4 << 20);
  store<<<1, 1>>>((int *)allocate(4 << 20) - 1);
  for (size_t bytes : {4 << 20, 64 << 20}) {
    char *first = allocate(bytes);
    allocate(bytes);
    store<<<1, 1>>>((int *)(first + bytes));
  }
  report();

  // But two of these do not fit in 32 MiB.
  // CHECK-NEXT: softwarp: error: {{.*}}faults.cu:8: in kernel storeInBlock2(int*), block (0,2,0), thread ({{.*}}): an access at 0x{{.*}} is outside every allocation
  // CHECK-NEXT: cudaErrorIllegalAddress, then cudaErrorIllegalAddress
  char *large = allocate(20 << 20);
  allocate(20 << 20);
  storeInBlock2<<<dim3(1, 3), 1>>>((int *)(large + (20 << 20)));
  report();

  // Work after a fault is skipped.
  // CHECK-NEXT: in kernel store(int*)
  // CHECK-NEXT: cudaErrorIllegalAddress
  char *freed = allocate(8 << 20);
  cudaFree(freed);
  store<<<1, 1>>>((int *)(freed + (6 << 20)));
  trap<<<1, 1>>>();
  report();

  // CHECK-NEXT: not aligned
  // CHECK-NEXT: cudaErrorMisalignedAddress
  store<<<1, 1>>>((int *)(allocate(100) + 2));
  report();

  // CHECK-NEXT: faults.cu:10: void check(int): block: [0,0,0], thread: [5,0,0] Assertion `value < 3 || threadIdx.x != 5` failed.
  // CHECK-NEXT: in kernel check(int)
  // CHECK-NEXT: cudaErrorAssert
  check<<<1, 8>>>(3);
  report();

  // CHECK-NEXT: in kernel trap()
  // CHECK-NEXT: cudaErrorLaunchFailure
  trap<<<1, 1>>>();
  report();

  // CHECK-NEXT: in kernel print(char const*){{.*}}the host's own memory
  // CHECK-NEXT: cudaErrorIllegalAddress
  print<<<1, 1>>>("a string on the host");
  report();

  // CHECK-NEXT: already freed
  // CHECK-NEXT: cudaErrorLaunchFailure
  freeTwice<<<1, 1>>>();
  report();
}
