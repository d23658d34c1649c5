#include "irregular.h"

static void search(const Graph &graph, int *depths, int *frontier, int *next) {
  frontier[0] = 0;
  for (int depth = 1, size = 1; size > 0; ++depth, std::swap(frontier, next)) {
    int nextSize = 0;
#pragma omp parallel
    {
      std::vector<int> found;
#pragma omp for nowait
      for (int i = 0; i < size; ++i)
        for (int edge = graph.starts[frontier[i]]; edge < graph.starts[frontier[i] + 1]; ++edge) {
          const int target = graph.targets[edge];
          if (depths[target] < 0 && __sync_bool_compare_and_swap(&depths[target], -1, depth))
            found.push_back(target);
        }
      std::copy(found.begin(), found.end(), next + __sync_fetch_and_add(&nextSize, found.size()));
    }
    size = nextSize;
  }
}

static Result runSearch() {
  const Search p;
  Array<int> depths, even(p.nodes), odd(p.nodes);
  return {bestMilliseconds([&] { search(p, depths.data(), even.data(), odd.data()); },
                           [&] { depths = p.startingDepths(); }),
          checksum(depths)};
}

static void pushRanks(const Ranking &p, float *next) {
#pragma omp parallel for
  for (int node = 0; node < p.nodes; ++node) {
    const int first = p.starts[node], last = p.starts[node + 1];
    const float share = p.damping * p.ranks[node] / float(last - first);
    for (int edge = first; edge < last; ++edge) {
#pragma omp atomic
      next[p.targets[edge]] += share;
    }
  }
}

static Result runRanking() {
  const Ranking p;
  Array<float> next;
  return {bestMilliseconds([&] { pushRanks(p, next.data()); },
                           [&] { next.assign(p.nodes, 1 - p.damping); }),
          checksum(next)};
}

static void multiply(const int *starts, const int *columns, const float *weights, const float *x,
                     float *y, int rows) {
#pragma omp parallel for
  for (int row = 0; row < rows; ++row) {
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = starts[row]; i < starts[row + 1]; ++i)
      sum += weights[i] * x[columns[i]];
    y[row] = sum;
  }
}

static Result runSparseProduct() {
  const SparseProduct p;
  Array<float> y(p.nodes);
  return {bestMilliseconds([&] {
            multiply(p.starts.data(), p.targets.data(), p.weights.data(), p.x.data(), y.data(),
                     p.nodes);
          }),
          checksum(y)};
}

// The same network, on a few segments at once so that every stage fills the vectors.
static void bitonicSort(const int *in, int *out) {
  constexpr int length = Segments::length, batch = 16;
#pragma omp parallel for
  for (int first = 0; first < Segments::count; first += batch) {
    alignas(64) int keys[length][batch];
    for (int s = 0; s < batch; ++s)
      for (int i = 0; i < length; ++i)
        keys[i][s] = in[(first + s) * length + i];
    for (int size = 2; size <= length; size <<= 1)
      for (int stride = size / 2; stride > 0; stride >>= 1)
        for (int t = 0; t < length / 2; ++t) {
          int *least = keys[2 * t - (t & (stride - 1))], *most = least + stride * batch;
          if (t & (size / 2))
            std::swap(least, most);
#pragma omp simd
          for (int s = 0; s < batch; ++s) {
            const int a = least[s], b = most[s];
            least[s] = a < b ? a : b, most[s] = a < b ? b : a;
          }
        }
    for (int s = 0; s < batch; ++s)
      for (int i = 0; i < length; ++i)
        out[(first + s) * length + i] = keys[i][s];
  }
}

static Result runSegments() {
  const Segments p;
  Array<int> out(p.keys.size());
  return {bestMilliseconds([&] { bitonicSort(p.keys.data(), out.data()); }), checksum(out)};
}

int main(int argc, char **argv) { return runBenchmarks(argc, argv, benchmarks); }
