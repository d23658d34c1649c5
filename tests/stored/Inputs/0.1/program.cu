// The source of program.o. Its kernels use most operations of the kernel IR, whose names and
// numbers the object holds.
#include <cooperative_groups.h>
#include <cuda.h>
#include <cuda_pipeline.h>

__constant__ int weights[2] = {3, 5};
__device__ int total, *where = &total;
__managed__ int seen[2];

__device__ __noinline__ int twice(int x) { return 2 * x; }
__device__ int (*chosen)(int) = twice;

__global__ void __launch_bounds__(64) operations(cudaTextureObject_t texture, const int *source) {
  __shared__ int tile[64];
  const int i = threadIdx.x;
  __pipeline_memcpy_async(&tile[i], &source[i], sizeof(int));
  __pipeline_commit();
  __pipeline_wait_prior(0);
  const int odd = __syncthreads_count(i % 2);
  atomicAdd(where, weights[i % 2] * tile[63 - i]);
  __threadfence();
  __syncthreads();
  const int shuffled = __shfl_xor_sync(~0u, i, 5), most = __reduce_max_sync(~0u, i);
  const unsigned votes = __ballot_sync(~0u, i < 3), alike = __match_any_sync(~0u, i / 4);
  if (i > 0)
    return;
  int *heap = new int(chosen(21));
  printf("%d %d %d %d %x %x %d %d %.3f\n", total, odd, shuffled, most, votes, alike, *heap,
         tex1Dfetch<int>(texture, 7), expf(tile[1]));
  delete heap;
}

__global__ void __cluster_dims__(2) ranks() {
  const auto cluster = cooperative_groups::this_cluster();
  seen[cluster.block_rank()] = cluster.num_blocks();
  cluster.sync();
}

__global__ void race(int *data) { data[threadIdx.x / 2 * 32] = threadIdx.x; }

void runModule(const char *path, int *data) {
  CUmodule module;
  CUfunction add;
  int result = 0, amount = 40;
  void *arguments[] = {&data, &amount};
  if (!cuModuleLoad(&module, path) && !cuModuleGetFunction(&add, module, "add"))
    cuLaunchKernel(add, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr);
  cudaMemcpy(&result, data, sizeof result, cudaMemcpyDeviceToHost);
  printf("%s gives %d\n", path, result);
}

int main(int count, char **paths) {
  int numbers[64], *data;
  for (int i = 0; i < 64; ++i)
    numbers[i] = i;
  cudaMalloc(&data, 4096);
  cudaMemcpy(data, numbers, sizeof numbers, cudaMemcpyHostToDevice);

  cudaResourceDesc resource = {cudaResourceTypeLinear};
  resource.res.linear = {data, cudaCreateChannelDesc<int>(), sizeof numbers};
  const cudaTextureDesc sampling = {};
  cudaTextureObject_t texture;
  cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
  operations<<<1, 64>>>(texture, data);
  ranks<<<2, 1>>>();
  cudaDeviceSynchronize();
  printf("clusters of %d and %d\n", seen[0], seen[1]);

  for (int i = 1; i < count; ++i)
    runModule(paths[i], data);
  race<<<1, 32>>>(data);
  return cudaDeviceSynchronize();
}
