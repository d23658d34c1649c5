// Memory, events and pools that two processes share. Recorded on an H200 with CUDA 13.
// flags: -lcuda
#include "Inputs/show.h"

#include <cstring>
#include <cuda.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int large = 3 << 20;

__global__ void append(int *digits, int digit) { *digits = *digits * 10 + digit; }

struct Handles {
  cudaIpcMemHandle_t small, inner, neighbour, big;
  cudaIpcEventHandle_t event;
  cudaMemPoolPtrExportData block;
} handles;

int channel;
cudaStream_t stream;
cudaEvent_t event;
cudaMemPool_t pool;
constexpr auto file = cudaMemHandleTypePosixFileDescriptor;
constexpr unsigned lazy = cudaIpcMemLazyEnablePeerAccess;

// The processes take turns, so their lines come in one order. Each turn passes `handles` on.
int transfer(bool sends, int descriptor) {
  iovec data = {&handles, sizeof handles};
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int))] = {};
  msghdr message = {nullptr, 0, &data, 1, control, sizeof control};
  cmsghdr *header = CMSG_FIRSTHDR(&message);
  *header = {CMSG_LEN(sizeof(int)), SOL_SOCKET, SCM_RIGHTS};
  memcpy(CMSG_DATA(header), &descriptor, sizeof descriptor);
  fflush(stdout);
  if ((sends ? sendmsg(channel, &message, 0) : recvmsg(channel, &message, 0)) <= 0)
    exit(1);
  memcpy(&descriptor, CMSG_DATA(header), sizeof descriptor);
  return descriptor;
}
void pass(int descriptor = STDERR_FILENO) { transfer(true, descriptor); }
int await() { return transfer(false, -1); }

/// Holds the stream back until it is opened.
struct Gate {
  Gate() {
    cudaLaunchHostFunc(
        stream,
        [](void *gate) {
          while (!((Gate *)gate)->isOpen)
            usleep(100);
        },
        this);
  }
  volatile bool isOpen = false;
};

int isCapable(void *pointer) {
  int capable = 0;
  cuPointerGetAttribute(&capable, CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE, (size_t)pointer);
  return capable;
}

void owner() {
  int *small, *neighbour, *big, *managed, *pinned, *block, *opened;
  cudaMalloc(&small, 64);
  cudaMalloc(&neighbour, 64);
  cudaMalloc(&big, large * sizeof(int));
  cudaMallocManaged(&managed, 64);
  cudaMallocHost(&pinned, 64);
  cudaMallocAsync(&block, 64, stream);
  for (int *each : {small, neighbour, big + large - 1}) {
    cudaMemset(each, 0, sizeof(int));
    append<<<1, 1>>>(each, 1);
  }
  cudaDeviceSynchronize();
  SHOW(cudaIpcGetMemHandle(&handles.small, nullptr));
  SHOW(cudaIpcGetMemHandle(&handles.small, &channel));
  SHOW(cudaIpcGetMemHandle(&handles.small, managed));
  SHOW(cudaIpcGetMemHandle(&handles.small, pinned));
  SHOW(cudaIpcGetMemHandle(&handles.small, block));
  printf("capable: %d %d %d\n", isCapable(small), isCapable(managed), isCapable(block));
  SHOW(cudaIpcGetMemHandle(&handles.small, small));
  SHOW(cudaIpcGetMemHandle(&handles.inner, small + 4));
  SHOW(cudaIpcGetMemHandle(&handles.neighbour, neighbour));
  SHOW(cuIpcGetMemHandle((CUipcMemHandle *)&handles.big, (size_t)big));
  SHOW(cudaIpcOpenMemHandle((void **)&opened, handles.small, lazy));
  SHOW(cudaIpcCloseMemHandle(small));

  cudaEventCreate(&event);
  SHOW(cudaIpcGetEventHandle(&handles.event, event));
  cudaEventCreateWithFlags(&event, cudaEventInterprocess | cudaEventDisableTiming);
  SHOW(cudaIpcGetEventHandle(&handles.event, event));
  cudaEvent_t own;
  SHOW(cudaIpcOpenEventHandle(&own, handles.event));

  int descriptor = -1;
  cudaDeviceGetDefaultMemPool(&pool, 0);
  SHOW(cudaMemPoolExportToShareableHandle(&descriptor, pool, file, 0));
  SHOW(cudaMemPoolExportPointer(&handles.block, block));
  SHOW(cudaMemPoolExportPointer(&handles.block, small));
  cudaFreeAsync(block, stream);
  const cudaMemPoolProps properties = {
      cudaMemAllocationTypePinned, file, {cudaMemLocationTypeDevice}};
  cudaMemPoolCreate(&pool, &properties);
  cudaMallocAsync(&opened, 4096, pool, stream);
  cudaMallocAsync(&block, 64, pool, stream);
  cudaMemsetAsync(block, 0, sizeof(int), stream);
  SHOW(cudaMemPoolExportPointer(&handles.block, block));
  SHOW(cudaMemPoolExportToShareableHandle(&descriptor, pool, file, 1));
  SHOW(cudaMemPoolExportToShareableHandle(&descriptor, pool, cudaMemHandleTypeWin32, 0));
  SHOW(cudaMemPoolExportToShareableHandle(&descriptor, pool, file, 0));
  SHOW(cudaMemPoolExportPointer(&handles.block, block));
  cudaDeviceSynchronize();
  pass(descriptor);

  await();
  Gate gate;
  append<<<1, 1, 0, stream>>>(small, 3);
  cudaEventRecord(event, stream);
  pass();
  await();
  gate.isOpen = true;
  SHOW(cudaEventSynchronize(event));
  printf("owner sees %d %d %d %d\n", valueAt(small), valueAt(neighbour), valueAt(big + large - 1),
         valueAt(block));
  pass();

  await();
  for (void *each : {small, neighbour, big, managed, block, opened})
    cudaFree(each);
  cudaFreeHost(pinned);
  pass();
  await();
}

void guest() {
  const auto descriptor = (void *)(size_t)await();
  int *small, *again, *neighbour, *big, *block;
  SHOW(cudaIpcOpenMemHandle((void **)&small, {}, lazy));
  SHOW(cudaIpcOpenMemHandle((void **)&small, handles.small, 2));
  SHOW(cudaIpcOpenMemHandle((void **)&small, handles.small, lazy));
  SHOW(cudaIpcOpenMemHandle((void **)&again, handles.inner, lazy));
  SHOW(again - small);
  SHOW(cudaIpcCloseMemHandle(again));
  SHOW(cudaIpcOpenMemHandle((void **)&neighbour, handles.neighbour, lazy));
  SHOW(cuIpcOpenMemHandle((CUdeviceptr *)&big, *(CUipcMemHandle *)&handles.big, lazy));
  cudaPointerAttributes attributes;
  cudaPointerGetAttributes(&attributes, big + 1);
  SHOW(attributes.type);
  cudaIpcMemHandle_t passedOn;
  SHOW(cudaIpcGetMemHandle(&passedOn, small));
  SHOW(cudaIpcOpenEventHandle(&event, {}));
  SHOW(cuIpcOpenEventHandle(&event, *(CUipcEventHandle *)&handles.event));
  SHOW(cudaEventQuery(event));

  SHOW(cudaMemPoolImportFromShareableHandle(&pool, (void *)(size_t)channel, file, 0));
  SHOW(cudaMemPoolImportFromShareableHandle(&pool, descriptor, file, 0));
  SHOW(cudaMallocAsync(&block, 64, pool, stream));
  cudaMemPool_t other;
  cudaDeviceGetDefaultMemPool(&other, 0);
  SHOW(cudaDeviceSetMemPool(0, pool));
  SHOW(cudaMemPoolImportPointer((void **)&block, other, &handles.block));
  cudaMemPoolPtrExportData blank = {};
  SHOW(cudaMemPoolImportPointer((void **)&block, pool, &blank));
  SHOW(cudaMemPoolImportPointer((void **)&block, pool, &handles.block));
  cudaMemAccessFlags access;
  cudaMemAccessDesc rule = {{cudaMemLocationTypeDevice}, cudaMemAccessFlagsProtReadWrite};
  cudaMemPoolGetAccess(&access, pool, &rule.location);
  SHOW(access);
  SHOW(cudaMemPoolSetAccess(pool, &rule, 1));
  for (int *each : {small, neighbour, big + large - 1, block})
    append<<<1, 1>>>(each, 2);
  SHOW(cudaDeviceSynchronize());
  pass();

  await();
  SHOW(cudaEventQuery(event));
  SHOW(cudaStreamWaitEvent(stream, event));
  append<<<1, 1, 0, stream>>>(small, 4);
  SHOW(cudaEventRecord(event, stream));
  SHOW(cudaStreamQuery(stream));
  pass();

  await();
  SHOW(cudaEventQuery(event));
  SHOW(cudaEventDestroy(event));
  SHOW(cudaFreeAsync(block, stream));
  SHOW(cudaMemPoolDestroy(pool));
  SHOW(cudaIpcCloseMemHandle(small));
  SHOW(cudaIpcCloseMemHandle(small));
  SHOW(cuIpcCloseMemHandle((size_t)big));
  SHOW(cudaFree(neighbour));
  SHOW(cudaIpcCloseMemHandle(neighbour));
  pass();

  await();
  SHOW(cudaIpcOpenMemHandle((void **)&big, handles.big, lazy));
  pass();
}

int main() {
  int ends[2], status = 0;
  socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends);
  const bool isOwner = fork() != 0;
  channel = ends[isOwner];
  close(ends[!isOwner]);
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  isOwner ? owner() : guest();
  wait(&status);
  return status != 0;
}
