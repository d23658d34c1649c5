#include "../kernels/device.h"
#include "classic.h"

constexpr int blockSize = 256;

__global__ void saxpy(int n, float a, const float *x, float *y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    y[i] = a * x[i] + y[i];
}

static Result runSaxpy() {
  Saxpy p;
  DeviceArray<float> x(p.x), y(p.n);
  double ms = timeLaunches([&] { saxpy<<<divideUp(p.n, blockSize), blockSize>>>(p.n, p.a, x, y); },
                           [&] { y.assign(p.y); });
  return {ms, checksum(y.read())};
}

__global__ void stencil(const float *in, float *out, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || x >= width - 1 || y < 1 || y >= height - 1)
    return;
  int i = y * width + x;
  out[i] = 0.6f * in[i] + 0.1f * (in[i - 1] + in[i + 1] + in[i - width] + in[i + width]);
}

static Result runStencil() {
  Stencil p;
  DeviceArray<float> in(p.in), out(p.in);
  dim3 grid(divideUp(p.width, 32), divideUp(p.height, 8)), block(32, 8);
  double ms = timeLaunches([&] { stencil<<<grid, block>>>(in, out, p.width, p.height); });
  return {ms, checksum(out.read())};
}

constexpr int gemmTile = 16;

__global__ void sgemm(const float *a, const float *b, float *c, int n) {
  __shared__ float aTile[gemmTile][gemmTile], bTile[gemmTile][gemmTile];
  int tx = threadIdx.x, ty = threadIdx.y;
  int row = blockIdx.y * gemmTile + ty, col = blockIdx.x * gemmTile + tx;
  float sum = 0;
  for (int base = 0; base < n; base += gemmTile) {
    aTile[ty][tx] = a[row * n + base + tx];
    bTile[ty][tx] = b[(base + ty) * n + col];
    __syncthreads();
#pragma unroll
    for (int k = 0; k < gemmTile; k++)
      sum += aTile[ty][k] * bTile[k][tx];
    __syncthreads();
  }
  c[row * n + col] = sum;
}

static Result runSgemm() {
  Sgemm p;
  DeviceArray<float> a(p.a), b(p.b), c(p.a.size());
  dim3 grid(p.n / gemmTile, p.n / gemmTile), block(gemmTile, gemmTile);
  double ms = timeLaunches([&] { sgemm<<<grid, block>>>(a, b, c, p.n); });
  return {ms, checksum(c.read())};
}

__global__ void transpose(const float *in, float *out, int n) {
  __shared__ float tile[32][33];
  int tx = threadIdx.x, ty = threadIdx.y;
  int left = blockIdx.x * 32, top = blockIdx.y * 32;
  for (int j = 0; j < 32; j += 8)
    tile[ty + j][tx] = in[(top + ty + j) * n + left + tx];
  __syncthreads();
  for (int j = 0; j < 32; j += 8)
    out[(left + ty + j) * n + top + tx] = tile[tx][ty + j];
}

static Result runTranspose() {
  Transpose p;
  DeviceArray<float> in(p.in), out(p.in.size());
  dim3 grid(p.n / 32, p.n / 32), block(32, 8);
  double ms = timeLaunches([&] { transpose<<<grid, block>>>(in, out, p.n); });
  return {ms, checksum(out.read())};
}

__global__ void reduce(const float *in, float *sums) {
  __shared__ float partial[blockSize];
  int t = threadIdx.x;
  int i = blockIdx.x * 2 * blockDim.x + t;
  partial[t] = in[i] + in[i + blockDim.x];
  __syncthreads();
  for (int stride = blockDim.x / 2; stride > 0; stride >>= 1) {
    if (t < stride)
      partial[t] += partial[t + stride];
    __syncthreads();
  }
  if (t == 0)
    sums[blockIdx.x] = partial[0];
}

static Result runReduce() {
  Reduce p;
  DeviceArray<float> in(p.in), sums(p.segments);
  double ms = timeLaunches([&] { reduce<<<p.segments, blockSize>>>(in, sums); });
  return {ms, checksum(sums.read())};
}

__global__ void scan(const int *in, int *out) {
  __shared__ int sums[blockSize];
  int t = threadIdx.x;
  int i = blockIdx.x * blockDim.x + t;
  sums[t] = in[i];
  __syncthreads();
  for (int offset = 1; offset < blockSize; offset <<= 1) {
    int before = t >= offset ? sums[t - offset] : 0;
    __syncthreads();
    sums[t] += before;
    __syncthreads();
  }
  out[i] = sums[t];
}

static Result runScan() {
  Scan p;
  DeviceArray<int> in(p.in), out(p.n);
  double ms = timeLaunches([&] { scan<<<p.segments, blockSize>>>(in, out); });
  return {ms, checksum(out.read())};
}

// One thread a bin.
__global__ void histogram(const unsigned char *in, unsigned *counts, int n) {
  __shared__ unsigned blockCounts[blockSize];
  blockCounts[threadIdx.x] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&blockCounts[in[i]], 1u);
  __syncthreads();
  atomicAdd(&counts[threadIdx.x], blockCounts[threadIdx.x]);
}

static Result runHistogram() {
  Histogram p;
  DeviceArray<unsigned char> in(p.in);
  DeviceArray<unsigned> counts(p.bins);
  double ms = timeLaunches([&] { histogram<<<p.blocks, blockSize>>>(in, counts, p.n); },
                           [&] { counts.assign(Array<unsigned>(p.bins)); });
  return {ms, checksum(counts.read())};
}

__global__ void nbody(const float4 *bodies, float4 *accelerations, int n, float softening) {
  __shared__ float4 tile[blockSize];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float4 self = bodies[i];
  float ax = 0, ay = 0, az = 0;
  for (int base = 0; base < n; base += blockSize) {
    tile[threadIdx.x] = bodies[base + threadIdx.x];
    __syncthreads();
    for (int j = 0; j < blockSize; j++) {
      float4 other = tile[j];
      float dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
      float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + softening);
      float pull = other.w * inverse * inverse * inverse;
      ax += dx * pull;
      ay += dy * pull;
      az += dz * pull;
    }
    __syncthreads();
  }
  accelerations[i] = make_float4(ax, ay, az, 0);
}

static Result runNbody() {
  Nbody p;
  DeviceArray<float> bodies(p.bodies), out(p.bodies.size());
  double ms = timeLaunches([&] {
    nbody<<<p.n / blockSize, blockSize>>>(bodies.as<float4>(), out.as<float4>(), p.n, p.softening);
  });
  return {ms, checksum(out.read())};
}

// Abramowitz and Stegun, formula 26.2.17.
__device__ float normalCdf(float d) {
  float t = 1 / (1 + 0.2316419f * fabsf(d));
  float series =
      t * (0.31938153f + t * (-0.35656378f + t * (1.7814779f + t * (-1.821256f + t * 1.3302744f))));
  float tail = 0.39894228f * expf(-0.5f * d * d) * series;
  return d > 0 ? 1 - tail : tail;
}

__global__ void blackscholes(const float *spot, const float *strike, const float *years,
                             float *call, float *put, float rate, float volatility, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  float s = spot[i], k = strike[i], t = years[i];
  float spread = volatility * sqrtf(t);
  float d1 = (logf(s / k) + (rate + 0.5f * volatility * volatility) * t) / spread;
  float n1 = normalCdf(d1), n2 = normalCdf(d1 - spread);
  float discounted = k * expf(-rate * t);
  call[i] = s * n1 - discounted * n2;
  put[i] = discounted * (1 - n2) - s * (1 - n1);
}

static Result runBlackscholes() {
  BlackScholes p;
  DeviceArray<float> spot(p.spot), strike(p.strike), years(p.years), call(p.n), put(p.n);
  double ms = timeLaunches([&] {
    blackscholes<<<divideUp(p.n, blockSize), blockSize>>>(spot, strike, years, call, put, p.rate,
                                                          p.volatility, p.n);
  });
  return {ms, checksum(call.read()) + 2 * checksum(put.read())};
}

__global__ void mandelbrot(int *out, int width, int height, float left, float top, float step,
                           int limit) {
  int px = blockIdx.x * blockDim.x + threadIdx.x;
  int py = blockIdx.y * blockDim.y + threadIdx.y;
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
}

static Result runMandelbrot() {
  Mandelbrot p;
  DeviceArray<int> out(p.width * p.height);
  dim3 grid(divideUp(p.width, 16), divideUp(p.height, 16)), block(16, 16);
  double ms = timeLaunches(
      [&] { mandelbrot<<<grid, block>>>(out, p.width, p.height, p.left, p.top, p.step, p.limit); });
  return {ms, p.total(out.read())};
}

// One thread a row.
__global__ void spmv(const int *rowStart, const int *columns, const float *values, const float *x,
                     float *y, int rows) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows)
    return;
  float sum = 0;
  for (int k = rowStart[row]; k < rowStart[row + 1]; k++)
    sum += values[k] * x[columns[k]];
  y[row] = sum;
}

static Result runSpmv() {
  Spmv p;
  DeviceArray<int> rowStart(p.rowStart), columns(p.columns);
  DeviceArray<float> values(p.values), x(p.x), y(p.rows);
  double ms = timeLaunches([&] {
    spmv<<<divideUp(p.rows, blockSize), blockSize>>>(rowStart, columns, values, x, y, p.rows);
  });
  return {ms, checksum(y.read())};
}

// One warp a row.
__global__ void softmax(const float *in, float *out, int columns) {
  int lane = threadIdx.x % 32;
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
  in += row * columns;
  out += row * columns;

  float largest = -INFINITY;
  for (int j = lane; j < columns; j += 32)
    largest = fmaxf(largest, in[j]);
  for (int offset = 16; offset > 0; offset >>= 1)
    largest = fmaxf(largest, __shfl_xor_sync(0xffffffff, largest, offset));

  float sum = 0;
  for (int j = lane; j < columns; j += 32) {
    float e = expf(in[j] - largest);
    out[j] = e;
    sum += e;
  }
  for (int offset = 16; offset > 0; offset >>= 1)
    sum += __shfl_xor_sync(0xffffffff, sum, offset);

  float scale = 1 / sum;
  for (int j = lane; j < columns; j += 32)
    out[j] *= scale;
}

static Result runSoftmax() {
  Softmax p;
  DeviceArray<float> in(p.in), out(p.in.size());
  double ms = timeLaunches([&] { softmax<<<p.rows / 8, blockSize>>>(in, out, p.columns); });
  return {ms, checksum(out.read())};
}

int main(int argc, char **argv) { return runBenchmarks(argc, argv, benchmarks); }
