// One call makes several copies, or several prefetches.
#include <cstdio>

#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

void copies(cudaStream_t stream) {
  int host[3] = {1, 2, 3}, back[3] = {}, *device;
  cudaMalloc(&device, sizeof host);
  void *to[] = {device + 2, device};
  const void *from[] = {host, host + 1};
  size_t bytes[] = {4, 8}, first = 0, late = 1;
  cudaMemcpyAttributes how = {}, unset = {};
  how.srcAccessOrder = cudaMemcpySrcAccessOrderDuringApiCall;
  SHOW(cudaMemcpyBatchAsync(to, from, bytes, 2, &how, &first, 1, nullptr));
  SHOW(cudaMemcpyBatchAsync(to, from, bytes, 2, &how, &late, 1, stream));
  SHOW(cudaMemcpyBatchAsync(to, from, bytes, 2, &unset, &first, 1, stream));
  SHOW(cudaMemcpyBatchAsync(to, from, bytes, 0, &how, &first, 1, stream));
  SHOW(cudaMemcpyBatchAsync(to, from, bytes, 2, &how, &first, 1, stream));
  host[0] = 0;
  cudaMemcpy(back, device, sizeof back, cudaMemcpyDeviceToHost);
  printf("%d %d %d\n", back[0], back[1], back[2]);

  int *targets[] = {device}, *sources[] = {host};
  SHOW(cudaMemcpyBatchAsync(targets, sources, bytes, 1, how, stream));
  SHOW(cudaMemcpyBatchAsync(targets, sources, bytes, 1, &how, &first, 1, stream));
  cudaMemcpy(back, device, sizeof back, cudaMemcpyDeviceToHost);
  printf("%d %d %d\n", back[0], back[1], back[2]);
}

void prefetches(cudaStream_t stream) {
  constexpr size_t size = 4 << 20;
  void *ranges[3];
  for (void *&range : ranges)
    cudaMallocManaged(&range, size);
  size_t bytes[] = {size, size, size}, firsts[] = {0, 2};
  cudaMemLocation places[] = {{cudaMemLocationTypeDevice, 0}, {cudaMemLocationTypeHost, 0}};
  SHOW(cudaMemPrefetchBatchAsync(ranges, bytes, 3, places, firsts, 2, 0, nullptr));
  SHOW(cudaMemPrefetchBatchAsync(ranges, bytes, 3, places, firsts, 2, 1, stream));
  SHOW(cudaMemPrefetchBatchAsync(ranges, bytes, 2, places, firsts, 2, 0, stream));
  SHOW(cudaMemPrefetchBatchAsync(ranges, bytes, 3, places, firsts, 2, 0, stream));
  cudaStreamSynchronize(stream);
  for (void *range : ranges) {
    int device;
    cudaMemRangeGetAttribute(&device, 4, cudaMemRangeAttributeLastPrefetchLocation, range, size);
    printf("last prefetched to %d\n", device);
  }
}

int main() {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  copies(stream);
  prefetches(stream);
}
