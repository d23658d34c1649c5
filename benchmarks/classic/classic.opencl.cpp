// The kernels of classic.cu line for line, with the same launch shapes.
#include "classic.h"
#include "opencl.h"

constexpr int blockSize = 256;

static const char *const saxpy = R"(
kernel void saxpy(int n, float a, global const float *x, global float *y) {
  int i = get_global_id(0);
  if (i < n)
    y[i] = a * x[i] + y[i];
})";

static Result runSaxpy() {
  Saxpy p;
  DeviceArray<float> x(p.x), y(p.n);
  Kernel kernel(saxpy, p.n, p.a, x.data, y.data);
  double ms = kernel.time(divideUp(p.n, blockSize), blockSize, [&] { y.assign(p.y); });
  return {ms, checksum(y.read())};
}

static const char *const stencil = R"(
kernel void stencil(global const float *in, global float *out, int width, int height) {
  int x = get_global_id(0);
  int y = get_global_id(1);
  if (x < 1 || x >= width - 1 || y < 1 || y >= height - 1)
    return;
  int i = y * width + x;
  out[i] = 0.6f * in[i] + 0.1f * (in[i - 1] + in[i + 1] + in[i - width] + in[i + width]);
})";

static Result runStencil() {
  Stencil p;
  DeviceArray<float> in(p.in), out(p.in);
  Kernel kernel(stencil, in.data, out.data, p.width, p.height);
  double ms = kernel.time({divideUp(p.width, 32), divideUp(p.height, 8)}, {32, 8});
  return {ms, checksum(out.read())};
}

static const char *const sgemm = R"(
#define TILE 16
kernel void sgemm(global const float *a, global const float *b, global float *c, int n) {
  local float aTile[TILE][TILE], bTile[TILE][TILE];
  int tx = get_local_id(0), ty = get_local_id(1);
  int row = get_global_id(1), col = get_global_id(0);
  float sum = 0;
  for (int base = 0; base < n; base += TILE) {
    aTile[ty][tx] = a[row * n + base + tx];
    bTile[ty][tx] = b[(base + ty) * n + col];
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int k = 0; k < TILE; k++)
      sum += aTile[ty][k] * bTile[k][tx];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * n + col] = sum;
})";

static Result runSgemm() {
  Sgemm p;
  DeviceArray<float> a(p.a), b(p.b), c(p.a.size());
  Kernel kernel(sgemm, a.data, b.data, c.data, p.n);
  double ms = kernel.time({p.n / 16, p.n / 16}, {16, 16});
  return {ms, checksum(c.read())};
}

static const char *const transpose = R"(
kernel void transpose(global const float *in, global float *out, int n) {
  local float tile[32][33];
  int tx = get_local_id(0), ty = get_local_id(1);
  int left = get_group_id(0) * 32, top = get_group_id(1) * 32;
  for (int j = 0; j < 32; j += 8)
    tile[ty + j][tx] = in[(top + ty + j) * n + left + tx];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int j = 0; j < 32; j += 8)
    out[(left + ty + j) * n + top + tx] = tile[tx][ty + j];
})";

static Result runTranspose() {
  Transpose p;
  DeviceArray<float> in(p.in), out(p.in.size());
  Kernel kernel(transpose, in.data, out.data, p.n);
  double ms = kernel.time({p.n / 32, p.n / 32}, {32, 8});
  return {ms, checksum(out.read())};
}

static const char *const reduce = R"(
kernel void reduce(global const float *in, global float *sums) {
  local float partial[256];
  int t = get_local_id(0);
  int i = get_group_id(0) * 2 * get_local_size(0) + t;
  partial[t] = in[i] + in[i + get_local_size(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int stride = get_local_size(0) / 2; stride > 0; stride >>= 1) {
    if (t < stride)
      partial[t] += partial[t + stride];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (t == 0)
    sums[get_group_id(0)] = partial[0];
})";

static Result runReduce() {
  Reduce p;
  DeviceArray<float> in(p.in), sums(p.segments);
  Kernel kernel(reduce, in.data, sums.data);
  double ms = kernel.time(p.segments, blockSize);
  return {ms, checksum(sums.read())};
}

static const char *const scan = R"(
#define blockSize 256
kernel void scan(global const int *in, global int *out) {
  local int sums[blockSize];
  int t = get_local_id(0);
  int i = get_global_id(0);
  sums[t] = in[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int offset = 1; offset < blockSize; offset <<= 1) {
    int before = t >= offset ? sums[t - offset] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[t] += before;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[i] = sums[t];
})";

static Result runScan() {
  Scan p;
  DeviceArray<int> in(p.in), out(p.n);
  Kernel kernel(scan, in.data, out.data);
  double ms = kernel.time(p.segments, blockSize);
  return {ms, checksum(out.read())};
}

static const char *const histogram = R"(
kernel void histogram(global const uchar *in, global uint *counts, int n) {
  local uint blockCounts[256];
  blockCounts[get_local_id(0)] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_global_id(0); i < n; i += get_global_size(0))
    atomic_add(&blockCounts[in[i]], 1u);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&counts[get_local_id(0)], blockCounts[get_local_id(0)]);
})";

static Result runHistogram() {
  Histogram p;
  DeviceArray<unsigned char> in(p.in);
  DeviceArray<unsigned> counts(p.bins);
  Kernel kernel(histogram, in.data, counts.data, p.n);
  double ms = kernel.time(p.blocks, blockSize, [&] { counts.assign(Array<unsigned>(p.bins)); });
  return {ms, checksum(counts.read())};
}

static const char *const nbody = R"(
#define blockSize 256
kernel void nbody(global const float4 *bodies, global float4 *accelerations, int n,
                  float softening) {
  local float4 tile[blockSize];
  int i = get_global_id(0);
  float4 self = bodies[i];
  float ax = 0, ay = 0, az = 0;
  for (int base = 0; base < n; base += blockSize) {
    tile[get_local_id(0)] = bodies[base + get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < blockSize; j++) {
      float4 other = tile[j];
      float dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
      float inverse = rsqrt(dx * dx + dy * dy + dz * dz + softening);
      float pull = other.w * inverse * inverse * inverse;
      ax += dx * pull;
      ay += dy * pull;
      az += dz * pull;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  accelerations[i] = (float4)(ax, ay, az, 0);
})";

static Result runNbody() {
  Nbody p;
  DeviceArray<float> bodies(p.bodies), out(p.bodies.size());
  Kernel kernel(nbody, bodies.data, out.data, p.n, p.softening);
  double ms = kernel.time(p.n / blockSize, blockSize);
  return {ms, checksum(out.read())};
}

static const char *const blackscholes = R"(
float normalCdf(float d) {
  float t = 1 / (1 + 0.2316419f * fabs(d));
  float series =
      t * (0.31938153f + t * (-0.35656378f + t * (1.7814779f + t * (-1.821256f + t * 1.3302744f))));
  float tail = 0.39894228f * exp(-0.5f * d * d) * series;
  return d > 0 ? 1 - tail : tail;
}

kernel void blackscholes(global const float *spot, global const float *strike,
                         global const float *years, global float *call, global float *put,
                         float rate, float volatility, int n) {
  int i = get_global_id(0);
  if (i >= n)
    return;
  float s = spot[i], k = strike[i], t = years[i];
  float spread = volatility * sqrt(t);
  float d1 = (log(s / k) + (rate + 0.5f * volatility * volatility) * t) / spread;
  float n1 = normalCdf(d1), n2 = normalCdf(d1 - spread);
  float discounted = k * exp(-rate * t);
  call[i] = s * n1 - discounted * n2;
  put[i] = discounted * (1 - n2) - s * (1 - n1);
})";

static Result runBlackscholes() {
  BlackScholes p;
  DeviceArray<float> spot(p.spot), strike(p.strike), years(p.years), call(p.n), put(p.n);
  Kernel kernel(blackscholes, spot.data, strike.data, years.data, call.data, put.data, p.rate,
                p.volatility, p.n);
  double ms = kernel.time(divideUp(p.n, blockSize), blockSize);
  return {ms, checksum(call.read()) + 2 * checksum(put.read())};
}

static const char *const mandelbrot = R"(
kernel void mandelbrot(global int *out, int width, int height, float left, float top, float step,
                       int limit) {
  int px = get_global_id(0);
  int py = get_global_id(1);
  if (px >= width || py >= height)
    return;
  float cx = left + px * step, cy = top + py * step;
  float x = 0, y = 0;
  int count = 0;
  while (count < limit && x * x + y * y <= 4) {
    float nextX = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = nextX;
    count++;
  }
  out[py * width + px] = count;
})";

static Result runMandelbrot() {
  Mandelbrot p;
  DeviceArray<int> out(p.width * p.height);
  Kernel kernel(mandelbrot, out.data, p.width, p.height, p.left, p.top, p.step, p.limit);
  double ms = kernel.time({divideUp(p.width, 16), divideUp(p.height, 16)}, {16, 16});
  return {ms, p.total(out.read())};
}

static const char *const spmv = R"(
kernel void spmv(global const int *rowStart, global const int *columns,
                 global const float *values, global const float *x, global float *y, int rows) {
  int row = get_global_id(0);
  if (row >= rows)
    return;
  float sum = 0;
  for (int k = rowStart[row]; k < rowStart[row + 1]; k++)
    sum += values[k] * x[columns[k]];
  y[row] = sum;
})";

static Result runSpmv() {
  Spmv p;
  DeviceArray<int> rowStart(p.rowStart), columns(p.columns);
  DeviceArray<float> values(p.values), x(p.x), y(p.rows);
  Kernel kernel(spmv, rowStart.data, columns.data, values.data, x.data, y.data, p.rows);
  double ms = kernel.time(divideUp(p.rows, blockSize), blockSize);
  return {ms, checksum(y.read())};
}

// 32 work-items a row; trees in local memory stand in for the warp shuffles.
static const char *const softmax = R"(
kernel void softmax(global const float *in, global float *out, int columns) {
  local float maxima[256], sums[256];
  int t = get_local_id(0), lane = t % 32;
  int row = get_global_id(0) / 32;
  in += row * columns;
  out += row * columns;

  float largest = -INFINITY;
  for (int j = lane; j < columns; j += 32)
    largest = fmax(largest, in[j]);
  maxima[t] = largest;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int offset = 16; offset > 0; offset >>= 1) {
    if (lane < offset)
      maxima[t] = fmax(maxima[t], maxima[t + offset]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  largest = maxima[t - lane];

  float sum = 0;
  for (int j = lane; j < columns; j += 32) {
    float e = exp(in[j] - largest);
    out[j] = e;
    sum += e;
  }
  sums[t] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int offset = 16; offset > 0; offset >>= 1) {
    if (lane < offset)
      sums[t] += sums[t + offset];
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  float scale = 1 / sums[t - lane];
  for (int j = lane; j < columns; j += 32)
    out[j] *= scale;
})";

static Result runSoftmax() {
  Softmax p;
  DeviceArray<float> in(p.in), out(p.in.size());
  Kernel kernel(softmax, in.data, out.data, p.columns);
  double ms = kernel.time(p.rows / 8, blockSize);
  return {ms, checksum(out.read())};
}

int main(int argc, char **argv) { return runBenchmarks(argc, argv, benchmarks); }
