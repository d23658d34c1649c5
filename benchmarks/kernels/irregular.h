// Problems on graphs and sparse matrices, and sorting.
#pragma once

#include "harness.h"

/// A directed graph in compressed rows. Half of the edges stay near, and a few nodes have many.
struct Graph {
  int nodes;
  Array<int> starts{0}, targets;

  Graph(int nodes, int usualDegree) : nodes(nodes) {
    Random random(1);
    for (int node = 0; node < nodes; ++node) {
      const int most = random.below(50) ? 2 * usualDegree : 10 * usualDegree;
      for (int degree = 1 + random.below(most); degree > 0; --degree)
        targets.push_back((node + random.below(random.below(2) ? 256 : nodes)) % nodes);
      starts.push_back(int(targets.size()));
    }
  }
};

/// The distance of each node from the first, by breadth-first search.
struct Search : Graph {
  Search() : Graph(1 << 18, 6) {}
  Array<int> startingDepths() const {
    Array<int> depths(nodes, -1);
    depths[0] = 0;
    return depths;
  }
};

/// A step of PageRank, in which each node pushes its rank along its edges.
struct Ranking : Graph {
  static constexpr float damping = 0.85f;
  Array<float> ranks = randomArray<float>(2, nodes, 0.5, 1.5);
  Ranking() : Graph(1 << 17, 8) {}
};

/// The product of a vector and a sparse matrix with long rows.
struct SparseProduct : Graph {
  Array<float> weights = randomArray<float>(3, targets.size(), -1, 1);
  Array<float> x = randomArray<float>(4, nodes, -1, 1);
  SparseProduct() : Graph(1 << 17, 64) {}
};

/// Short arrays, each sorted by a bitonic network.
struct Segments {
  static constexpr int length = 1024, count = 2048;
  Array<int> keys = randomArray<int>(5, length *count, 0, 1e6);
};

// Each twin defines these.
static Result runSearch(), runRanking(), runSparseProduct(), runSegments();

const std::vector<Benchmark> benchmarks = {{"bfs", runSearch},
                                           {"pagerank", runRanking},
                                           {"sparse", runSparseProduct},
                                           {"bitonic", runSegments}};
