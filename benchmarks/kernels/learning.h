// Problems from machine learning. Matrices are stored row by row.
#pragma once

#include "harness.h"

struct Product {
  static constexpr int size = 768;
  Array<float> a = randomArray<float>(1, size *size, -1, 1);
  Array<float> b = randomArray<float>(2, size *size, -1, 1);
};

/// Gives each row a mean of 0 and a variance of 1, then scales and shifts each column.
struct LayerNorm {
  static constexpr int rows = 16384, columns = 768;
  static constexpr float epsilon = 1e-5f;
  Array<float> in = randomArray<float>(3, rows *columns, -1, 2);
  Array<float> scales = randomArray<float>(4, columns, 0.5, 1.5);
  Array<float> shifts = randomArray<float>(5, columns, -1, 1);
};

/// Adds a bias to each column, and applies GELU in its usual approximation.
struct Activation {
  static constexpr int rows = 2048, columns = 3072;
  Array<float> in = randomArray<float>(6, rows *columns, -3, 3);
  Array<float> biases = randomArray<float>(7, columns, -1, 1);
};

PORTABLE float gelu(float x) {
  return 0.5f * x * (1 + tanhf(0.7978846f * (x + 0.044715f * x * x * x)));
}

/// A layer of 3 by 3 convolutions and its ReLU. The input's planes include their padding.
struct Convolution {
  static constexpr int side = 128, padded = side + 2, inputs = 32, outputs = 64;
  Array<float> in = randomArray<float>(8, inputs *padded *padded, -1, 1);
  Array<float> filters = randomArray<float>(9, outputs *inputs * 9, -1, 1);
};

/// A step of k-means: assigns the points, and sums each cluster's coordinates and members.
/// The coordinates are whole numbers, so that rounding cannot decide which centre is nearest.
struct Clusters {
  static constexpr int points = 1 << 19, dimensions = 16, clusters = 32;
  static constexpr int sums = clusters * (dimensions + 1);
  Array<float> coordinates = wholeNumbers(10, dimensions *points); // A row a dimension.
  Array<float> centres = wholeNumbers(11, clusters *dimensions);

  static Array<float> wholeNumbers(uint32_t seed, size_t count) {
    const Array<int> values = randomArray<int>(seed, count, 0, 64);
    return {values.begin(), values.end()};
  }
};

/// softmax(Q K^T / sqrt(depth)) V, for each head.
struct Attention {
  static constexpr int heads = 8, tokens = 512, depth = 64, size = heads * tokens * depth;
  static constexpr float scale = 0.125f;
  Array<float> q = randomArray<float>(12, size, -2, 2), k = randomArray<float>(13, size, -2, 2),
               v = randomArray<float>(14, size, -1, 1);
};

// Each twin defines these.
static Result runProduct(), runLayerNorm(), runActivation(), runConvolution(), runClusters(),
    runAttention();

const std::vector<Benchmark> benchmarks = {{"gemm", runProduct},    {"layernorm", runLayerNorm},
                                           {"gelu", runActivation}, {"convolution", runConvolution},
                                           {"kmeans", runClusters}, {"attention", runAttention}};
