// The twelve kernels that every course on CUDA teaches.
#pragma once

#include "../kernels/harness.h"

#include <numeric>

struct Saxpy {
  int n = 40'000'000;
  float a = 1.5f;
  Array<float> x = randomArray<float>(1, n, -1, 1), y = randomArray<float>(2, n, -1, 1);
};

struct Stencil {
  int width = 6000, height = width;
  Array<float> in = randomArray<float>(3, width *height, -1, 1);
};

struct Sgemm {
  int n = 1024; // a multiple of 32
  Array<float> a = randomArray<float>(4, n *n, -1, 1), b = randomArray<float>(5, n *n, -1, 1);
};

struct Transpose {
  int n = 4000; // a multiple of 32
  Array<float> in = randomArray<float>(6, n *n, -1, 1);
};

// The sum of each segment.
struct Reduce {
  static constexpr int segment = 512;
  int segments = 128'000, n = segments * segment;
  Array<float> in = randomArray<float>(7, n, -1, 1);
};

// The inclusive prefix sums within each segment.
struct Scan {
  static constexpr int segment = 256;
  int segments = 128'000, n = segments * segment;
  Array<int> in = randomArray<int>(8, n, 0, 100 - 1e-3);
};

struct Histogram {
  static constexpr int bins = 256;
  int n = 40'000'000;
  int blocks = 1200;
  Array<unsigned char> in = randomArray<unsigned char>(9, n, 0, bins - 1e-3);
};

// The acceleration of each body, as (x, y, z, 0), from bodies given as (x, y, z, mass).
struct Nbody {
  int n = 15'360; // a multiple of 256
  float softening = 0.01f;
  Array<float> bodies = randomArray<float>(10, 4 * n, 0, 1);
};

struct BlackScholes {
  int n = 10'000'000;
  float rate = 0.02f, volatility = 0.3f;
  Array<float> spot = randomArray<float>(11, n, 5, 50), strike = randomArray<float>(12, n, 5, 50),
               years = randomArray<float>(13, n, 0.25f, 5);
};

struct Mandelbrot {
  int width = 1920, height = 1600; // the width is a multiple of 64
  int limit = 256;
  float left = -2.2f, top = -1.25f, step = 3.0f / width;

  /// Not a checksum, as rounding rightly changes a few counts by a lot.
  static double total(const Array<int> &counts) {
    return std::accumulate(counts.begin(), counts.end(), 0.0);
  }
};

// 4 to 28 entries a row, scattered within a band around the diagonal.
struct Spmv {
  int rows = 1'000'000;
  Array<int> rowStart{0}, columns;
  Array<float> values, x = randomArray<float>(14, rows, -1, 1);

  Spmv() {
    Random random(15);
    int band = rows / 16;
    for (int row = 0; row < rows; row++) {
      int entries = 4 + random.below(25);
      for (int k = 0; k < entries; k++) {
        int offset = random.below(band) - band / 2;
        columns.push_back((row + offset + rows) % rows);
      }
      std::sort(columns.end() - entries, columns.end());
      rowStart.push_back(int(columns.size()));
    }
    values = randomArray<float>(17, columns.size(), -1, 1);
  }
};

struct Softmax {
  int rows = 24'000, columns = 1024; // rows is a multiple of 8
  Array<float> in = randomArray<float>(18, rows *columns, -4, 4);
};

// Each twin defines these.
static Result runSaxpy(), runStencil(), runSgemm(), runTranspose(), runReduce(), runScan(),
    runHistogram(), runNbody(), runBlackscholes(), runMandelbrot(), runSpmv(), runSoftmax();

const std::vector<Benchmark> benchmarks = {
    {"saxpy", runSaxpy},           {"stencil", runStencil}, {"sgemm", runSgemm},
    {"transpose", runTranspose},   {"reduce", runReduce},   {"scan", runScan},
    {"histogram", runHistogram},   {"nbody", runNbody},     {"blackscholes", runBlackscholes},
    {"mandelbrot", runMandelbrot}, {"spmv", runSpmv},       {"softmax", runSoftmax}};
