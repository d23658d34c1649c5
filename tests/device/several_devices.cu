// Each device has its own memory, variables, streams and kernel attributes. The expected codes
// follow the programming guide's "Multi-Device System" and the API's manual.
// RUN: softwarp run --devices 3 --memory 64M -lcuda -lcublas %s 2> %t \
// RUN:   | FileCheck %s --match-full-lines
// RUN: FileCheck %s --check-prefix=SAID < %t
#include <cstdio>
#include <cublas_v2.h>
#include <cuda.h>
#include <thread>

#define SHOW(call) puts(cudaGetErrorName(cudaError_t(call)))

__device__ int perDevice = 10;
__managed__ int shared;

__global__ void bump(int by) { shared += by, perDevice += by; }
__global__ void keep(int *) {}
__global__ void slowlyFill(int *memory, int value) {
  for (long long start = clock64(); clock64() - start < 40'000'000;) {
  }
  *memory = value;
}

int current() {
  int ordinal = -1;
  cudaGetDevice(&ordinal);
  return ordinal;
}

int read(const int *memory) {
  int value = -1;
  cudaMemcpy(&value, memory, sizeof value, cudaMemcpyDeviceToHost);
  return value;
}

void variables() {
  // CHECK:      device 0: 11, shared 1
  // CHECK-NEXT: device 1: 12, shared 3
  // CHECK-NEXT: device 2: 13, shared 6
  for (int ordinal = 0; ordinal < 3; ++ordinal) {
    int value = 0;
    cudaSetDevice(ordinal);
    bump<<<1, 1>>>(ordinal + 1);
    cudaMemcpyFromSymbol(&value, perDevice, sizeof value);
    printf("device %d: %d, shared %d\n", current(), value, shared);
  }
  // CHECK-NEXT: cudaErrorInvalidDevice
  // CHECK-NEXT: a new thread has 0
  // CHECK-NEXT: its list chose 1
  // CHECK-NEXT: this one still has 2
  SHOW(cudaSetDevice(3));
  std::thread([] {
    printf("a new thread has %d\n", current());
    int list[] = {1, 0};
    cudaSetValidDevices(list, 2);
    cublasHandle_t blas;
    cublasCreate(&blas); // a library's call chooses as the runtime's does
    printf("its list chose %d\n", current());
  }).join();
  printf("this one still has %d\n", current());

  // CHECK-NEXT: cudaSuccess
  // CHECK-NEXT: cudaErrorInvalidValue
  cudaGetLastError();
  cudaFuncSetAttribute(keep, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000);
  for (int ordinal : {2, 1}) {
    cudaSetDevice(ordinal);
    keep<<<1, 1, 60000>>>(nullptr);
    SHOW(cudaGetLastError());
  }
}

void memory(int *on[2]) {
  // CHECK-NEXT: cudaSuccess
  // CHECK-NEXT: cudaSuccess
  // CHECK-NEXT: cudaErrorMemoryAllocation
  // SAID: cudaMalloc: the device's 64 MiB of memory are not enough; --memory
  for (int ordinal : {0, 1}) {
    cudaSetDevice(ordinal);
    SHOW(cudaMalloc(&on[ordinal], 40 << 20));
  }
  void *more;
  SHOW(cudaMalloc(&more, 40 << 20));
  cudaGetLastError();

  // CHECK-NEXT: owned by 0
  // CHECK-NEXT: copied 7
  cudaPointerAttributes attributes;
  cudaPointerGetAttributes(&attributes, on[0]);
  printf("owned by %d\n", attributes.device);
  cudaSetDevice(0);
  slowlyFill<<<1, 1>>>(on[0], 7);
  cudaSetDevice(2);
  cudaMemcpyPeer(on[1], 1, on[0], 0, sizeof(int));
  printf("copied %d\n", read(on[1]));
}

void streamsAndEvents(int *on[2]) {
  cudaStream_t streams[2];
  cudaEvent_t events[2];
  for (int ordinal : {1, 0}) {
    cudaSetDevice(ordinal);
    cudaStreamCreateWithFlags(&streams[ordinal], cudaStreamNonBlocking);
    cudaEventCreate(&events[ordinal]);
  }
  // CHECK-NEXT: after the event 8
  slowlyFill<<<1, 1, 0, streams[0]>>>(on[0], 8);
  cudaEventRecord(events[0], streams[0]);
  cudaStreamWaitEvent(streams[1], events[0]);
  cudaMemcpy3DPeerParms copy = {.srcPtr = {on[0], 4, 4, 1},
                                .srcDevice = 0,
                                .dstPtr = {on[1], 4, 4, 1},
                                .dstDevice = 1,
                                .extent = {4, 1, 1}};
  cudaMemcpy3DPeerAsync(&copy, streams[1]);
  cudaEventRecord(events[1], streams[1]);
  cudaEventSynchronize(events[1]);
  printf("after the event %d\n", read(on[1]));

  // CHECK-COUNT-3: cudaErrorInvalidResourceHandle
  float time;
  keep<<<1, 1, 0, streams[1]>>>(nullptr);
  SHOW(cudaGetLastError());
  SHOW(cudaEventRecord(events[0], streams[1]));
  SHOW(cudaEventElapsedTime(&time, events[0], events[1]));
}

void peers(int *on[2]) {
  // CHECK-NEXT: other 1, itself 0, atomics 1
  int other, itself, atomics;
  cudaDeviceCanAccessPeer(&other, 0, 1);
  cudaDeviceCanAccessPeer(&itself, 0, 0);
  cudaDeviceGetP2PAttribute(&atomics, cudaDevP2PAttrNativeAtomicSupported, 0, 1);
  printf("other %d, itself %d, atomics %d\n", other, itself, atomics);

  // CHECK-NEXT: cudaErrorPeerAccessNotEnabled
  // CHECK-NEXT: cudaErrorInvalidValue
  // CHECK-NEXT: cudaErrorInvalidDevice
  // CHECK-NEXT: cudaSuccess
  // CHECK-NEXT: cudaErrorPeerAccessAlreadyEnabled
  // CHECK-NEXT: written by a peer 9
  SHOW(cudaDeviceDisablePeerAccess(1));
  SHOW(cudaDeviceEnablePeerAccess(1, 1));
  SHOW(cudaDeviceEnablePeerAccess(3, 0));
  SHOW(cudaDeviceEnablePeerAccess(1, 0));
  CUcontext second;
  cuDevicePrimaryCtxRetain(&second, 1);
  SHOW(cuCtxEnablePeerAccess(second, 0));
  slowlyFill<<<1, 1>>>(on[1], 9);
  printf("written by a peer %d\n", read(on[1]));
}

void reset(int *on[2]) {
  // CHECK-NEXT: cudaErrorPeerAccessNotEnabled
  // CHECK-NEXT: cudaErrorInvalidValue
  // CHECK-NEXT: the other device keeps 8
  cudaSetDevice(1);
  cudaDeviceReset();
  cudaSetDevice(0);
  SHOW(cudaDeviceDisablePeerAccess(1));
  SHOW(cudaFree(on[1]));
  printf("the other device keeps %d\n", read(on[0]));
}

int main() {
  int *on[2];
  variables();
  memory(on);
  streamsAndEvents(on);
  peers(on);
  reset(on);
}
