#include "device.h"
#include "scientific.h"

// Each thread marches along z with three cells in registers; a plane's tile is in shared memory.
__global__ void heat(const float *__restrict__ in, float *__restrict__ out, int n) {
  __shared__ float tile[8 + 2][32 + 2];
  const int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y;
  const int tx = threadIdx.x + 1, ty = threadIdx.y + 1, plane = n * n;
  const bool inside = x > 0 && x < n - 1 && y > 0 && y < n - 1;
  int i = y * n + x;
  float below, here = in[i], above = in[i + plane];
  for (int z = 1; z < n - 1; ++z) {
    i += plane;
    below = here, here = above, above = in[i + plane];
    tile[ty][tx] = here;
    if (threadIdx.y == 0) {
      tile[0][tx] = in[i - n];
      tile[9][tx] = in[i + 8 * n];
    }
    if (threadIdx.x == 0) {
      tile[ty][0] = in[i - 1];
      tile[ty][33] = in[i + 32];
    }
    __syncthreads();
    if (inside)
      out[i] = Heat::centre * here +
               Heat::neighbour * (tile[ty][tx - 1] + tile[ty][tx + 1] + tile[ty - 1][tx] +
                                  tile[ty + 1][tx] + below + above);
    __syncthreads();
  }
}

static Result runHeat() {
  const Heat p;
  DeviceArray<float> in(p.cells), out(p.cells);
  const dim3 grid(p.side / 32, p.side / 8), block(32, 8);
  return {timeLaunches([&] { heat<<<grid, block>>>(in, out, p.side); }), checksum(out.read())};
}

__global__ void streamAndCollide(const float *__restrict__ in, float *__restrict__ out,
                                 const int *__restrict__ obstacles, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height)
    return;
  const int west = x == 0 ? width - 1 : x - 1, east = (x + 1) % width;
  const int south = y == 0 ? height - 1 : y - 1, north = (y + 1) % height;
  const auto at = [=](int d, int column, int row) { return (d * height + row) * width + column; };
  const float arrived[9] = {in[at(0, x, y)],        in[at(1, west, y)],     in[at(2, x, south)],
                            in[at(3, east, y)],     in[at(4, x, north)],    in[at(5, west, south)],
                            in[at(6, east, south)], in[at(7, east, north)], in[at(8, west, north)]};
  float leaving[9];
  collide(arrived, leaving, obstacles[y * width + x]);
#pragma unroll
  for (int d = 0; d < 9; ++d)
    out[at(d, x, y)] = leaving[d];
}

static Result runLattice() {
  const Lattice p;
  DeviceArray<float> in(p.densities), out(p.densities.size());
  DeviceArray<int> obstacles(p.obstacles);
  const dim3 grid(p.width / 128, p.height);
  return {
      timeLaunches([&] { streamAndCollide<<<grid, 128>>>(in, out, obstacles, p.width, p.height); }),
      checksum(out.read())};
}

__global__ void forces(const float4 *__restrict__ positions, const int *__restrict__ lists,
                       float4 *__restrict__ out, int atoms, int neighbours) {
  const int atom = blockIdx.x * blockDim.x + threadIdx.x;
  if (atom >= atoms)
    return;
  const float4 self = positions[atom];
  float4 force = {};
  for (int n = 0; n < neighbours; ++n) {
    const float4 other = positions[lists[n * atoms + atom]];
    const float x = self.x - other.x, y = self.y - other.y, z = self.z - other.z;
    const float squared = x * x + y * y + z * z;
    if (squared < Molecules::cutoffSquared) {
      const float scale = lennardJones(squared);
      force.x += x * scale, force.y += y * scale, force.z += z * scale;
    }
  }
  out[atom] = force;
}

static Result runMolecules() {
  const Molecules p;
  Array<int> coalesced(p.lists.size());
  for (size_t i = 0; i < p.lists.size(); ++i)
    coalesced[i % p.neighbours * p.atoms + i / p.neighbours] = p.lists[i];
  DeviceArray<int> lists(coalesced);
  DeviceArray<float> positions(p.positions), out(p.positions.size());
  return {timeLaunches([&] {
            forces<<<divideUp(p.atoms, 128), 128>>>(positions.as<float4>(), lists, out.as<float4>(),
                                                    p.atoms, p.neighbours);
          }),
          checksum(out.read())};
}

__global__ void walk(float *payoffs, int steps) {
  const int path = blockIdx.x * blockDim.x + threadIdx.x;
  Random random(path);
  float price = Walks::start, sum = 0;
  for (int step = 0; step < steps; ++step) {
    price = nextPrice(price, random);
    sum += price;
  }
  payoffs[path] = fmaxf(sum / steps - Walks::strike, 0);
}

static Result runWalks() {
  DeviceArray<float> payoffs(Walks::paths);
  return {timeLaunches([&] { walk<<<Walks::paths / 256, 256>>>(payoffs, Walks::steps); }),
          checksum(payoffs.read())};
}

#define GRID_STRIDE(i, count)                                                                      \
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < (count); i += gridDim.x * blockDim.x)

__device__ void accumulate(double *total, double term) {
  term = blockSum(term);
  if (threadIdx.x == 0)
    atomicAdd(total, term);
}

__global__ void startGradients(const double *b, double *x, double *r, double *p, double *rr,
                               int count) {
  double sum = 0;
  GRID_STRIDE(i, count) {
    x[i] = 0, r[i] = p[i] = b[i];
    sum += b[i] * b[i];
  }
  accumulate(rr, sum);
}

__global__ void applyLaplacian(const double *p, double *q, double *pq, int n) {
  double sum = 0;
  GRID_STRIDE(i, n * n) {
    const int row = i / n, column = i % n;
    double value = 4 * p[i];
    if (column > 0)
      value -= p[i - 1];
    if (column < n - 1)
      value -= p[i + 1];
    if (row > 0)
      value -= p[i - n];
    if (row < n - 1)
      value -= p[i + n];
    q[i] = value;
    sum += value * p[i];
  }
  accumulate(pq, sum);
}

// `dots` holds r.r, then p.q, and receives the next r.r.
__global__ void descend(double *x, double *r, const double *p, const double *q, double *dots,
                        int count) {
  const double alpha = dots[0] / dots[1];
  double sum = 0;
  GRID_STRIDE(i, count) {
    x[i] += alpha * p[i];
    r[i] -= alpha * q[i];
    sum += r[i] * r[i];
  }
  accumulate(dots + 2, sum);
}

__global__ void turn(double *p, const double *r, const double *dots, int count) {
  const double beta = dots[2] / dots[0];
  GRID_STRIDE(i, count) p[i] = r[i] + beta * p[i];
}

static Result runPoisson() {
  constexpr int cells = Poisson::cells, blocks = 512, threads = 256;
  DeviceArray<double> b(Poisson().sources), x(cells), r(cells), p(cells), q(cells);
  DeviceArray<double> dots(2 * Poisson::steps + 1);
  return {timeLaunches([&] {
            dots.clear();
            startGradients<<<blocks, threads>>>(b, x, r, p, dots, cells);
            for (int step = 0; step < Poisson::steps; ++step) {
              applyLaplacian<<<blocks, threads>>>(p, q, dots + 2 * step + 1, Poisson::side);
              descend<<<blocks, threads>>>(x, r, p, q, dots + 2 * step, cells);
              turn<<<blocks, threads>>>(p, r, dots + 2 * step, cells);
            }
          }),
          checksum(x.read())};
}

// Stockham's algorithm, with a block for each signal and a thread for each butterfly.
template <int length>
__global__ void transform(const float2 *in, float2 *out, const float2 *__restrict__ twiddles) {
  __shared__ float2 buffers[2][length];
  constexpr int half = length / 2;
  const int t = threadIdx.x, first = blockIdx.x * length;
  buffers[0][t] = in[first + t];
  buffers[0][t + half] = in[first + t + half];
  __syncthreads();
  int from = 0;
  for (int span = 1; span < length; span *= 2, from ^= 1) {
    const int k = t & (span - 1), to = 2 * t - k;
    const float2 w = twiddles[k * (half / span)], a = buffers[from][t], b = buffers[from][t + half];
    const float2 turned = {b.x * w.x - b.y * w.y, b.x * w.y + b.y * w.x};
    buffers[from ^ 1][to] = {a.x + turned.x, a.y + turned.y};
    buffers[from ^ 1][to + span] = {a.x - turned.x, a.y - turned.y};
    __syncthreads();
  }
  out[first + t] = buffers[from][t];
  out[first + t + half] = buffers[from][t + half];
}

static Result runTransforms() {
  const Transforms p;
  DeviceArray<float> in(p.signals), out(p.signals.size()), twiddles(p.twiddles);
  return {timeLaunches([&] {
            transform<Transforms::length><<<p.count, p.length / 2>>>(
                in.as<float2>(), out.as<float2>(), twiddles.as<float2>());
          }),
          checksum(out.read())};
}

int main(int argc, char **argv) { return runBenchmarks(argc, argv, benchmarks); }
