#include "classic.h"

static void saxpy(int n, float a, const float *x, float *y) {
#pragma omp parallel for simd
  for (int i = 0; i < n; i++)
    y[i] = a * x[i] + y[i];
}

static Result runSaxpy() {
  Saxpy p;
  Array<float> y;
  double ms = bestMilliseconds([&] { saxpy(p.n, p.a, p.x.data(), y.data()); }, [&] { y = p.y; });
  return {ms, checksum(y)};
}

static void stencil(const float *in, float *out, int width, int height) {
#pragma omp parallel for
  for (int y = 1; y < height - 1; y++) {
#pragma omp simd
    for (int i = y * width + 1; i < (y + 1) * width - 1; i++)
      out[i] = 0.6f * in[i] + 0.1f * (in[i - 1] + in[i + 1] + in[i - width] + in[i + width]);
  }
}

static Result runStencil() {
  Stencil p;
  Array<float> out = p.in;
  double ms = bestMilliseconds([&] { stencil(p.in.data(), out.data(), p.width, p.height); });
  return {ms, checksum(out)};
}

// The i-k-j order, blocked for the cache.
static void sgemm(const float *a, const float *b, float *c, int n) {
#pragma omp parallel for
  for (int top = 0; top < n; top += 32) {
    std::fill_n(c + top * n, 32 * n, 0.0f);
    for (int base = 0; base < n; base += 8)
      for (int i = top; i < top + 32; i++) {
#pragma omp simd
        for (int j = 0; j < n; j++) {
          float sum = c[i * n + j];
          for (int k = 0; k < 8; k++)
            sum += a[i * n + base + k] * b[(base + k) * n + j];
          c[i * n + j] = sum;
        }
      }
  }
}

static Result runSgemm() {
  Sgemm p;
  Array<float> c(p.a.size());
  double ms = bestMilliseconds([&] { sgemm(p.a.data(), p.b.data(), c.data(), p.n); });
  return {ms, checksum(c)};
}

static void transpose(const float *in, float *out, int n) {
#pragma omp parallel for
  for (int top = 0; top < n; top += 32)
    for (int left = 0; left < n; left += 32)
      for (int i = top; i < top + 32; i++) {
#pragma omp simd
        for (int j = left; j < left + 32; j++)
          out[i * n + j] = in[j * n + i];
      }
}

static Result runTranspose() {
  Transpose p;
  Array<float> out(p.in.size());
  double ms = bestMilliseconds([&] { transpose(p.in.data(), out.data(), p.n); });
  return {ms, checksum(out)};
}

static void reduce(const float *in, float *sums, int segments) {
#pragma omp parallel for
  for (int s = 0; s < segments; s++) {
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < Reduce::segment; i++)
      sum += in[s * Reduce::segment + i];
    sums[s] = sum;
  }
}

static Result runReduce() {
  Reduce p;
  Array<float> sums(p.segments);
  double ms = bestMilliseconds([&] { reduce(p.in.data(), sums.data(), p.segments); });
  return {ms, checksum(sums)};
}

static void scan(const int *in, int *out, int segments) {
#pragma omp parallel for
  for (int s = 0; s < segments; s++) {
    int sum = 0;
#pragma omp simd reduction(inscan, + : sum)
    for (int i = 0; i < Scan::segment; i++) {
      sum += in[s * Scan::segment + i];
#pragma omp scan inclusive(sum)
      out[s * Scan::segment + i] = sum;
    }
  }
}

static Result runScan() {
  Scan p;
  Array<int> out(p.n);
  double ms = bestMilliseconds([&] { scan(p.in.data(), out.data(), p.segments); });
  return {ms, checksum(out)};
}

static void histogram(const unsigned char *in, unsigned *counts, int n) {
#pragma omp parallel for reduction(+ : counts[ : Histogram::bins])
  for (int i = 0; i < n; i++)
    counts[in[i]]++;
}

static Result runHistogram() {
  Histogram p;
  Array<unsigned> counts;
  double ms = bestMilliseconds([&] { histogram(p.in.data(), counts.data(), p.n); },
                               [&] { counts.assign(p.bins, 0); });
  return {ms, checksum(counts)};
}

static void nbody(const float *bodies, float *accelerations, int n, float softening) {
  Array<float> planes(4 * n);
  float *x = planes.data(), *y = x + n, *z = y + n, *mass = z + n;
  for (int i = 0; i < n; i++) {
    x[i] = bodies[4 * i];
    y[i] = bodies[4 * i + 1];
    z[i] = bodies[4 * i + 2];
    mass[i] = bodies[4 * i + 3];
  }
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    float ax = 0, ay = 0, az = 0;
#pragma omp simd reduction(+ : ax, ay, az)
    for (int j = 0; j < n; j++) {
      float dx = x[j] - x[i], dy = y[j] - y[i], dz = z[j] - z[i];
      float inverse = 1 / sqrtf(dx * dx + dy * dy + dz * dz + softening);
      float pull = mass[j] * inverse * inverse * inverse;
      ax += dx * pull;
      ay += dy * pull;
      az += dz * pull;
    }
    accelerations[4 * i] = ax;
    accelerations[4 * i + 1] = ay;
    accelerations[4 * i + 2] = az;
  }
}

static Result runNbody() {
  Nbody p;
  Array<float> out(p.bodies.size());
  double ms = bestMilliseconds([&] { nbody(p.bodies.data(), out.data(), p.n, p.softening); });
  return {ms, checksum(out)};
}

static inline float normalCdf(float d) {
  float t = 1 / (1 + 0.2316419f * fabsf(d));
  float series =
      t * (0.31938153f + t * (-0.35656378f + t * (1.7814779f + t * (-1.821256f + t * 1.3302744f))));
  float tail = 0.39894228f * expf(-0.5f * d * d) * series;
  return d > 0 ? 1 - tail : tail;
}

static void blackscholes(const float *spot, const float *strike, const float *years, float *call,
                         float *put, float rate, float volatility, int n) {
#pragma omp parallel for simd
  for (int i = 0; i < n; i++) {
    float s = spot[i], k = strike[i], t = years[i];
    float spread = volatility * sqrtf(t);
    float d1 = (logf(s / k) + (rate + 0.5f * volatility * volatility) * t) / spread;
    float n1 = normalCdf(d1), n2 = normalCdf(d1 - spread);
    float discounted = k * expf(-rate * t);
    call[i] = s * n1 - discounted * n2;
    put[i] = discounted * (1 - n2) - s * (1 - n1);
  }
}

static Result runBlackscholes() {
  BlackScholes p;
  Array<float> call(p.n), put(p.n);
  double ms = bestMilliseconds([&] {
    blackscholes(p.spot.data(), p.strike.data(), p.years.data(), call.data(), put.data(), p.rate,
                 p.volatility, p.n);
  });
  return {ms, checksum(call) + 2 * checksum(put)};
}

// Compilers do not vectorise across a divergent loop, so a strip of pixels iterates together.
// A pixel stops counting once it has escaped; after each burst, a strip with none left ends.
static void mandelbrot(int *out, int width, int height, float left, float top, float step,
                       int limit) {
  constexpr int strip = 64, burst = 8;
#pragma omp parallel for schedule(dynamic)
  for (int py = 0; py < height; py++)
    for (int px = 0; px < width; px += strip) {
      float x[strip] = {}, y[strip] = {};
      int count[strip] = {};
      for (int round = 0, longest = 0; round < limit && longest == round;) {
        for (int end = std::min(round + burst, limit); round < end; round++) {
#pragma omp simd
          for (int i = 0; i < strip; i++) {
            count[i] += (count[i] == round) & (x[i] * x[i] + y[i] * y[i] <= 4);
            float nextX = x[i] * x[i] - y[i] * y[i] + (left + (px + i) * step);
            y[i] = 2 * x[i] * y[i] + (top + py * step);
            x[i] = nextX;
          }
        }
#pragma omp simd reduction(max : longest)
        for (int i = 0; i < strip; i++)
          longest = count[i] > longest ? count[i] : longest;
      }
      std::copy_n(count, strip, out + py * width + px);
    }
}

static Result runMandelbrot() {
  Mandelbrot p;
  Array<int> out(p.width * p.height);
  double ms = bestMilliseconds(
      [&] { mandelbrot(out.data(), p.width, p.height, p.left, p.top, p.step, p.limit); });
  return {ms, p.total(out)};
}

static void spmv(const int *rowStart, const int *columns, const float *values, const float *x,
                 float *y, int rows) {
#pragma omp parallel for
  for (int row = 0; row < rows; row++) {
    float sum = 0;
#pragma omp simd simdlen(1) reduction(+ : sum) // rows this short are slower with gathers
    for (int k = rowStart[row]; k < rowStart[row + 1]; k++)
      sum += values[k] * x[columns[k]];
    y[row] = sum;
  }
}

static Result runSpmv() {
  Spmv p;
  Array<float> y(p.rows);
  double ms = bestMilliseconds([&] {
    spmv(p.rowStart.data(), p.columns.data(), p.values.data(), p.x.data(), y.data(), p.rows);
  });
  return {ms, checksum(y)};
}

static void softmax(const float *in, float *out, int rows, int columns) {
#pragma omp parallel for
  for (int row = 0; row < rows; row++) {
    const float *x = in + row * columns;
    float *y = out + row * columns;
    float largest = x[0], sum = 0;
#pragma omp simd reduction(max : largest)
    for (int j = 0; j < columns; j++)
      largest = fmaxf(largest, x[j]);
#pragma omp simd reduction(+ : sum)
    for (int j = 0; j < columns; j++) {
      y[j] = expf(x[j] - largest);
      sum += y[j];
    }
    float scale = 1 / sum;
#pragma omp simd
    for (int j = 0; j < columns; j++)
      y[j] *= scale;
  }
}

static Result runSoftmax() {
  Softmax p;
  Array<float> out(p.in.size());
  double ms = bestMilliseconds([&] { softmax(p.in.data(), out.data(), p.rows, p.columns); });
  return {ms, checksum(out)};
}

int main(int argc, char **argv) { return runBenchmarks(argc, argv, benchmarks); }
