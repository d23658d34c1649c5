#include "device.h"
#include "irregular.h"

struct DeviceGraph {
  DeviceArray<int> starts, targets;
  explicit DeviceGraph(const Graph &graph) : starts(graph.starts), targets(graph.targets) {}
};

__global__ void expand(const int *starts, const int *targets, int *depths, int depth,
                       const int *frontier, int size, int *next, int *nextSize) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= size)
    return;
  const int node = frontier[i];
  for (int edge = starts[node]; edge < starts[node + 1]; ++edge) {
    const int target = targets[edge];
    if (depths[target] < 0 && atomicCAS(&depths[target], -1, depth) < 0)
      next[atomicAdd(nextSize, 1)] = target;
  }
}

static Result runSearch() {
  const Search p;
  const DeviceGraph graph(p);
  DeviceArray<int> depths(p.nodes), even(p.nodes), odd(p.nodes), found(1);
  const auto search = [&] {
    int *frontier = even, *next = odd;
    for (int depth = 1, size = 1; size > 0; ++depth, std::swap(frontier, next)) {
      found.clear();
      expand<<<divideUp(size, 256), 256>>>(graph.starts, graph.targets, depths, depth, frontier,
                                           size, next, found);
      require(cudaMemcpy(&size, found, sizeof size, cudaMemcpyDeviceToHost));
    }
  };
  return {timeLaunches(search, [&] { depths.assign(p.startingDepths()), even.clear(); }),
          checksum(depths.read())};
}

__global__ void pushRanks(const int *starts, const int *targets, const float *ranks, float *next,
                          int nodes) {
  const int node = blockIdx.x * blockDim.x + threadIdx.x;
  if (node >= nodes)
    return;
  const int first = starts[node], last = starts[node + 1];
  const float share = Ranking::damping * ranks[node] / (last - first);
  for (int edge = first; edge < last; ++edge)
    atomicAdd(&next[targets[edge]], share);
}

static Result runRanking() {
  const Ranking p;
  const DeviceGraph graph(p);
  DeviceArray<float> ranks(p.ranks), next(p.nodes);
  const auto push = [&] {
    pushRanks<<<divideUp(p.nodes, 256), 256>>>(graph.starts, graph.targets, ranks, next, p.nodes);
  };
  return {timeLaunches(push, [&] { next.assign(Array<float>(p.nodes, 1 - p.damping)); }),
          checksum(next.read())};
}

// A warp for each row.
__global__ void multiply(const int *__restrict__ starts, const int *__restrict__ columns,
                         const float *__restrict__ weights, const float *__restrict__ x, float *y,
                         int rows) {
  const int row = (blockIdx.x * blockDim.x + threadIdx.x) / warpSize, lane = threadIdx.x & 31;
  if (row >= rows)
    return;
  float sum = 0;
  for (int i = starts[row] + lane; i < starts[row + 1]; i += warpSize)
    sum += weights[i] * __ldg(&x[columns[i]]);
  for (int offset = 16; offset > 0; offset >>= 1)
    sum += __shfl_down_sync(fullMask, sum, offset);
  if (lane == 0)
    y[row] = sum;
}

static Result runSparseProduct() {
  const SparseProduct p;
  const DeviceGraph graph(p);
  DeviceArray<float> weights(p.weights), x(p.x), y(p.nodes);
  return {timeLaunches([&] {
            multiply<<<p.nodes / 4, 128>>>(graph.starts, graph.targets, weights, x, y, p.nodes);
          }),
          checksum(y.read())};
}

// A block for each segment, and a thread for each comparator.
__global__ void bitonicSort(const int *in, int *out, int length) {
  extern __shared__ int keys[];
  const int t = threadIdx.x, first = blockIdx.x * length;
  keys[t] = in[first + t];
  keys[t + length / 2] = in[first + t + length / 2];
  for (int size = 2; size <= length; size <<= 1) {
    const bool ascending = (t & (size / 2)) == 0;
    for (int stride = size / 2; stride > 0; stride >>= 1) {
      __syncthreads();
      const int low = 2 * t - (t & (stride - 1));
      const int a = keys[low], b = keys[low + stride];
      if ((a > b) == ascending)
        keys[low] = b, keys[low + stride] = a;
    }
  }
  __syncthreads();
  out[first + t] = keys[t];
  out[first + t + length / 2] = keys[t + length / 2];
}

static Result runSegments() {
  const Segments p;
  DeviceArray<int> in(p.keys), out(p.keys.size());
  return {timeLaunches([&] {
            bitonicSort<<<p.count, p.length / 2, p.length * sizeof(int)>>>(in, out, p.length);
          }),
          checksum(out.read())};
}

int main(int argc, char **argv) { return runBenchmarks(argc, argv, benchmarks); }
