#include "device.h"
#include "learning.h"

__device__ float4 &vectorAt(float &first) { return reinterpret_cast<float4 &>(first); }

// A block makes 128 by 128 results, and each thread 8 by 8 of them in registers. A's tile is
// transposed, and the next tiles are fetched while these are multiplied.
__global__ void __launch_bounds__(256)
    multiply(const float *__restrict__ a, const float *__restrict__ b, float *c, int n) {
  constexpr int tile = 128, depth = 8;
  __shared__ __align__(16) float aTile[2][depth][tile], bTile[2][depth][tile];
  const int t = threadIdx.x, row = t / 16 * 4, column = t % 16 * 4;
  const int aRow = t / 2, aColumn = t % 2 * 4, bRow = t / 32, bColumn = t % 32 * 4;
  a += (blockIdx.y * tile + aRow) * n + aColumn;
  b += bRow * n + blockIdx.x * tile + bColumn;
  float4 nextA = *reinterpret_cast<const float4 *>(a), nextB = *reinterpret_cast<const float4 *>(b);
  __align__(16) float sums[8][8] = {}, left[8], right[8];

  for (int base = 0, buffer = 0; base < n; base += depth, buffer ^= 1) {
    aTile[buffer][aColumn][aRow] = nextA.x, aTile[buffer][aColumn + 1][aRow] = nextA.y;
    aTile[buffer][aColumn + 2][aRow] = nextA.z, aTile[buffer][aColumn + 3][aRow] = nextA.w;
    vectorAt(bTile[buffer][bRow][bColumn]) = nextB;
    __syncthreads();
    if (base + depth < n) {
      nextA = *reinterpret_cast<const float4 *>(a + base + depth);
      nextB = *reinterpret_cast<const float4 *>(b + (base + depth) * n);
    }
#pragma unroll
    for (int k = 0; k < depth; ++k) {
      vectorAt(left[0]) = vectorAt(aTile[buffer][k][row]);
      vectorAt(left[4]) = vectorAt(aTile[buffer][k][row + 64]);
      vectorAt(right[0]) = vectorAt(bTile[buffer][k][column]);
      vectorAt(right[4]) = vectorAt(bTile[buffer][k][column + 64]);
#pragma unroll
      for (int i = 0; i < 8; ++i)
#pragma unroll
        for (int j = 0; j < 8; ++j)
          sums[i][j] += left[i] * right[j];
    }
  }

  c += (blockIdx.y * tile + row) * n + blockIdx.x * tile + column;
#pragma unroll
  for (int i = 0; i < 8; ++i) {
    float *out = c + (i / 4 * 64 + i % 4) * n;
    vectorAt(out[0]) = vectorAt(sums[i][0]);
    vectorAt(out[64]) = vectorAt(sums[i][4]);
  }
}

static Result runProduct() {
  const Product p;
  DeviceArray<float> a(p.a), b(p.b), c(p.a.size());
  const dim3 grid(p.size / 128, p.size / 128);
  return {timeLaunches([&] { multiply<<<grid, 256>>>(a, b, c, p.size); }), checksum(c.read())};
}

// A block for each row.
__global__ void layerNorm(const float *__restrict__ in, const float *__restrict__ scales,
                          const float *__restrict__ shifts, float *__restrict__ out, int columns) {
  in += size_t(blockIdx.x) * columns;
  out += size_t(blockIdx.x) * columns;
  float sum = 0, squares = 0;
  for (int i = threadIdx.x; i < columns; i += blockDim.x)
    sum += in[i];
  const float mean = blockSum(sum) / columns;
  for (int i = threadIdx.x; i < columns; i += blockDim.x)
    squares += (in[i] - mean) * (in[i] - mean);
  const float scale = rsqrtf(blockSum(squares) / columns + LayerNorm::epsilon);
  for (int i = threadIdx.x; i < columns; i += blockDim.x)
    out[i] = (in[i] - mean) * scale * scales[i] + shifts[i];
}

static Result runLayerNorm() {
  const LayerNorm p;
  DeviceArray<float> in(p.in), scales(p.scales), shifts(p.shifts), out(p.in.size());
  return {timeLaunches([&] { layerNorm<<<p.rows, 128>>>(in, scales, shifts, out, p.columns); }),
          checksum(out.read())};
}

__global__ void activate(const float4 *in, const float4 *biases, float4 *out, int count,
                         int columns) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
    const float4 x = in[i], bias = biases[i % columns];
    out[i] = {gelu(x.x + bias.x), gelu(x.y + bias.y), gelu(x.z + bias.z), gelu(x.w + bias.w)};
  }
}

static Result runActivation() {
  const Activation p;
  DeviceArray<float> in(p.in), biases(p.biases), out(p.in.size());
  return {timeLaunches([&] {
            activate<<<1024, 256>>>(in.as<float4>(), biases.as<float4>(), out.as<float4>(),
                                    p.rows * p.columns / 4, p.columns / 4);
          }),
          checksum(out.read())};
}

// A thread makes one pixel of four output planes.
__global__ void convolve(const float *__restrict__ in, const float *__restrict__ filters,
                         float *__restrict__ out, int side, int inputs) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  const int first = 4 * blockIdx.z, padded = side + 2;
  if (x >= side || y >= side)
    return;
  float sums[4] = {};
  for (int plane = 0; plane < inputs; ++plane)
#pragma unroll
    for (int tap = 0; tap < 9; ++tap) {
      const float pixel = in[(plane * padded + y + tap / 3) * padded + x + tap % 3];
#pragma unroll
      for (int o = 0; o < 4; ++o)
        sums[o] += pixel * filters[((first + o) * inputs + plane) * 9 + tap];
    }
  for (int o = 0; o < 4; ++o)
    out[((first + o) * side + y) * side + x] = fmaxf(sums[o], 0);
}

static Result runConvolution() {
  const Convolution p;
  DeviceArray<float> in(p.in), filters(p.filters), out(p.outputs * p.side * p.side);
  const dim3 grid(p.side / 16, p.side / 16, p.outputs / 4), block(16, 16);
  return {timeLaunches([&] { convolve<<<grid, block>>>(in, filters, out, p.side, p.inputs); }),
          checksum(out.read())};
}

// Each block sums its points in shared memory, and adds that to the totals.
template <int dimensions>
__global__ void assignPoints(const float *__restrict__ coordinates,
                             const float *__restrict__ centres, float *totals, int points,
                             int clusters) {
  extern __shared__ float sums[];
  const int sumCount = clusters * (dimensions + 1);
  for (int i = threadIdx.x; i < sumCount; i += blockDim.x)
    sums[i] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < points; i += gridDim.x * blockDim.x) {
    float point[dimensions], least = INFINITY;
    for (int d = 0; d < dimensions; ++d)
      point[d] = coordinates[d * points + i];
    int nearest = 0;
    for (int cluster = 0; cluster < clusters; ++cluster) {
      float distance = 0;
      for (int d = 0; d < dimensions; ++d) {
        const float difference = point[d] - centres[cluster * dimensions + d];
        distance += difference * difference;
      }
      if (distance < least)
        least = distance, nearest = cluster;
    }
    for (int d = 0; d < dimensions; ++d)
      atomicAdd(&sums[nearest * (dimensions + 1) + d], point[d]);
    atomicAdd(&sums[nearest * (dimensions + 1) + dimensions], 1.f);
  }
  __syncthreads();
  for (int i = threadIdx.x; i < sumCount; i += blockDim.x)
    atomicAdd(&totals[i], sums[i]);
}

static Result runClusters() {
  const Clusters p;
  DeviceArray<float> coordinates(p.coordinates), centres(p.centres), totals(p.sums);
  return {timeLaunches([&] {
            totals.clear();
            assignPoints<Clusters::dimensions><<<256, 256, p.sums * sizeof(float)>>>(
                coordinates, centres, totals, p.points, p.clusters);
          }),
          checksum(totals.read())};
}

// Flash attention: a thread keeps a query and its running softmax in registers, while tiles of
// keys and values pass through shared memory.
template <int depth>
__global__ void attend(const float *__restrict__ q, const float *__restrict__ k,
                       const float *__restrict__ v, float *__restrict__ out, int tokens) {
  constexpr int tile = 16;
  __shared__ float keys[tile * depth], values[tile * depth];
  const int head = blockIdx.y * tokens * depth;
  const int row = head + (blockIdx.x * blockDim.x + threadIdx.x) * depth;
  float query[depth], sums[depth] = {}, largest = -INFINITY, total = 0;
#pragma unroll
  for (int d = 0; d < depth; ++d)
    query[d] = q[row + d] * Attention::scale;

  for (int first = 0; first < tokens; first += tile) {
    __syncthreads();
    for (int i = threadIdx.x; i < tile * depth; i += blockDim.x)
      keys[i] = k[head + first * depth + i], values[i] = v[head + first * depth + i];
    __syncthreads();
    float scores[tile];
    const float before = largest;
    for (int j = 0; j < tile; ++j) {
      float score = 0;
#pragma unroll
      for (int d = 0; d < depth; ++d)
        score += query[d] * keys[j * depth + d];
      scores[j] = score;
      largest = fmaxf(largest, score);
    }
    const float shrink = __expf(before - largest);
    total *= shrink;
#pragma unroll
    for (int d = 0; d < depth; ++d)
      sums[d] *= shrink;
    for (int j = 0; j < tile; ++j) {
      const float weight = __expf(scores[j] - largest);
      total += weight;
#pragma unroll
      for (int d = 0; d < depth; ++d)
        sums[d] += weight * values[j * depth + d];
    }
  }
#pragma unroll
  for (int d = 0; d < depth; ++d)
    out[row + d] = sums[d] / total;
}

static Result runAttention() {
  const Attention p;
  DeviceArray<float> q(p.q), k(p.k), v(p.v), out(p.size);
  const dim3 grid(p.tokens / 128, p.heads);
  return {timeLaunches([&] { attend<Attention::depth><<<grid, 128>>>(q, k, v, out, p.tokens); }),
          checksum(out.read())};
}

int main(int argc, char **argv) { return runBenchmarks(argc, argv, benchmarks); }
