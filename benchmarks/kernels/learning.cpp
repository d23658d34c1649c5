#include "learning.h"

/// Four rows of C = A B, where A has `inner` columns, and B and C have `columns`.
template <int inner, int columns>
static void multiplyFourRows(const float *a, const float *b, float *__restrict c) {
  std::fill_n(c, 4 * columns, 0.f);
  for (int base = 0; base < inner; base += 4)
#pragma omp simd
    for (int j = 0; j < columns; ++j) {
      const float *from = b + base * columns + j;
      const float b0 = from[0], b1 = from[columns], b2 = from[2 * columns], b3 = from[3 * columns];
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i) {
        const float *row = a + i * inner + base;
        c[i * columns + j] += row[0] * b0 + row[1] * b1 + row[2] * b2 + row[3] * b3;
      }
    }
}

static void multiply(const float *a, const float *b, float *c) {
  constexpr int n = Product::size;
#pragma omp parallel for
  for (int top = 0; top < n; top += 4)
    multiplyFourRows<n, n>(a + top * n, b, c + top * n);
}

static Result runProduct() {
  const Product p;
  Array<float> c(p.a.size());
  return {bestMilliseconds([&] { multiply(p.a.data(), p.b.data(), c.data()); }), checksum(c)};
}

static void layerNorm(const float *in, const float *scales, const float *shifts, float *out) {
  constexpr int columns = LayerNorm::columns;
#pragma omp parallel for
  for (int row = 0; row < LayerNorm::rows; ++row) {
    const float *x = in + row * columns;
    float sum = 0, squares = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < columns; ++i)
      sum += x[i];
    const float mean = sum / columns;
#pragma omp simd reduction(+ : squares)
    for (int i = 0; i < columns; ++i)
      squares += (x[i] - mean) * (x[i] - mean);
    const float scale = 1 / sqrtf(squares / columns + LayerNorm::epsilon);
#pragma omp simd
    for (int i = 0; i < columns; ++i)
      out[row * columns + i] = (x[i] - mean) * scale * scales[i] + shifts[i];
  }
}

static Result runLayerNorm() {
  const LayerNorm p;
  Array<float> out(p.in.size());
  return {bestMilliseconds(
              [&] { layerNorm(p.in.data(), p.scales.data(), p.shifts.data(), out.data()); }),
          checksum(out)};
}

static void activate(const float *in, const float *biases, float *out) {
  constexpr int columns = Activation::columns;
#pragma omp parallel for
  for (int row = 0; row < Activation::rows; ++row)
#pragma omp simd
    for (int i = 0; i < columns; ++i)
      out[row * columns + i] = gelu(in[row * columns + i] + biases[i]);
}

static Result runActivation() {
  const Activation p;
  Array<float> out(p.in.size());
  return {bestMilliseconds([&] { activate(p.in.data(), p.biases.data(), out.data()); }),
          checksum(out)};
}

static void convolve(const float *in, const float *filters, float *out) {
  constexpr int side = Convolution::side, padded = Convolution::padded;
#pragma omp parallel for collapse(2)
  for (int output = 0; output < Convolution::outputs; ++output)
    for (int y = 0; y < side; ++y) {
      float sums[side] = {};
      for (int plane = 0; plane < Convolution::inputs; ++plane) {
        const float *filter = filters + (output * Convolution::inputs + plane) * 9;
        const float *corner = in + (plane * padded + y) * padded;
#pragma omp simd
        for (int x = 0; x < side; ++x)
#pragma GCC unroll 9
          for (int tap = 0; tap < 9; ++tap)
            sums[x] += filter[tap] * corner[tap / 3 * padded + tap % 3 + x];
      }
      for (int x = 0; x < side; ++x)
        out[(output * side + y) * side + x] = fmaxf(sums[x], 0);
    }
}

static Result runConvolution() {
  const Convolution p;
  Array<float> out(p.outputs * p.side * p.side);
  return {bestMilliseconds([&] { convolve(p.in.data(), p.filters.data(), out.data()); }),
          checksum(out)};
}

static void assignPoints(const float *coordinates, const float *centres, float *totals) {
  constexpr int dimensions = Clusters::dimensions, points = Clusters::points, batch = 64;
  std::fill_n(totals, Clusters::sums, 0.f);
#pragma omp parallel for reduction(+ : totals[ : Clusters::sums])
  for (int first = 0; first < points; first += batch) {
    float block[dimensions][batch], least[batch];
    int nearest[batch] = {};
    std::fill_n(least, batch, 1e30f);
    for (int d = 0; d < dimensions; ++d)
      std::copy_n(coordinates + d * points + first, batch, block[d]);
    for (int cluster = 0; cluster < Clusters::clusters; ++cluster)
#pragma omp simd
      for (int i = 0; i < batch; ++i) {
        float distance = 0;
#pragma GCC unroll 16
        for (int d = 0; d < dimensions; ++d) {
          const float difference = block[d][i] - centres[cluster * dimensions + d];
          distance += difference * difference;
        }
        nearest[i] = distance < least[i] ? cluster : nearest[i];
        least[i] = fminf(distance, least[i]);
      }
    for (int i = 0; i < batch; ++i) {
      float *sums = totals + nearest[i] * (dimensions + 1);
      for (int d = 0; d < dimensions; ++d)
        sums[d] += block[d][i];
      sums[dimensions] += 1;
    }
  }
}

static Result runClusters() {
  const Clusters p;
  Array<float> totals(p.sums);
  return {bestMilliseconds(
              [&] { assignPoints(p.coordinates.data(), p.centres.data(), totals.data()); }),
          checksum(totals)};
}

static void softmax(float *scores, int count, float scale) {
  float largest = scores[0], total = 0;
#pragma omp simd reduction(max : largest)
  for (int j = 0; j < count; ++j)
    largest = fmaxf(largest, scores[j]);
#pragma omp simd reduction(+ : total)
  for (int j = 0; j < count; ++j)
    total += scores[j] = expf(scale * (scores[j] - largest));
  for (int j = 0; j < count; ++j)
    scores[j] /= total;
}

static void attend(const float *q, const float *k, const float *v, float *out) {
  constexpr int tokens = Attention::tokens, depth = Attention::depth;
#pragma omp parallel for
  for (int head = 0; head < Attention::size; head += tokens * depth) {
    Array<float> transposed(depth * tokens);
    for (int i = 0; i < tokens * depth; ++i)
      transposed[i % depth * tokens + i / depth] = k[head + i];
    for (int row = head; row < head + tokens * depth; row += 4 * depth) {
      alignas(64) float scores[4 * tokens];
      multiplyFourRows<depth, tokens>(q + row, transposed.data(), scores);
      for (int i = 0; i < 4; ++i)
        softmax(scores + i * tokens, tokens, Attention::scale);
      multiplyFourRows<tokens, depth>(scores, v + head, out + row);
    }
  }
}

static Result runAttention() {
  const Attention p;
  Array<float> out(p.size);
  return {bestMilliseconds([&] { attend(p.q.data(), p.k.data(), p.v.data(), out.data()); }),
          checksum(out)};
}

int main(int argc, char **argv) { return runBenchmarks(argc, argv, benchmarks); }
