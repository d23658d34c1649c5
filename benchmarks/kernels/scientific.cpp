#include "scientific.h"

static void heat(const float *in, float *out, int n) {
#pragma omp parallel for
  for (int z = 1; z < n - 1; ++z)
    for (int y = 1; y < n - 1; ++y) {
      const int row = (z * n + y) * n;
#pragma omp simd
      for (int i = row + 1; i < row + n - 1; ++i)
        out[i] =
            Heat::centre * in[i] + Heat::neighbour * (in[i - 1] + in[i + 1] + in[i - n] +
                                                      in[i + n] + in[i - n * n] + in[i + n * n]);
    }
}

static Result runHeat() {
  const Heat p;
  Array<float> out = p.cells;
  return {bestMilliseconds([&] { heat(p.cells.data(), out.data(), p.side); }), checksum(out)};
}

static void streamAndCollide(const float *in, float *out, const int *obstacles) {
  constexpr int width = Lattice::width, height = Lattice::height;
#pragma omp parallel for
  for (int y = 0; y < height; ++y) {
    const int south = (y + height - 1) % height, north = (y + 1) % height;
    const auto at = [](int d, int column, int row) { return (d * height + row) * width + column; };
    const auto update = [&](int west, int x, int east) __attribute__((always_inline)) {
      const float arrived[9] = {
          in[at(0, x, y)],        in[at(1, west, y)],     in[at(2, x, south)],
          in[at(3, east, y)],     in[at(4, x, north)],    in[at(5, west, south)],
          in[at(6, east, south)], in[at(7, east, north)], in[at(8, west, north)]};
      float leaving[9];
      collide(arrived, leaving, obstacles[y * width + x]);
#pragma GCC unroll 9
      for (int d = 0; d < 9; ++d)
        out[at(d, x, y)] = leaving[d];
    };
    update(width - 1, 0, 1);
    // Under `omp simd`, GCC keeps the small arrays in memory and gives up.
#pragma GCC ivdep
    for (int x = 1; x < width - 1; ++x)
      update(x - 1, x, x + 1);
    update(width - 2, width - 1, 0);
  }
}

static Result runLattice() {
  const Lattice p;
  Array<float> out(p.densities.size());
  return {bestMilliseconds(
              [&] { streamAndCollide(p.densities.data(), out.data(), p.obstacles.data()); }),
          checksum(out)};
}

static void forces(const float *positions, const int *lists, float *out) {
#pragma omp parallel for
  for (int atom = 0; atom < Molecules::atoms; ++atom) {
    const float *self = positions + 4 * atom;
    float fx = 0, fy = 0, fz = 0;
#pragma omp simd reduction(+ : fx, fy, fz)
    for (int n = 0; n < Molecules::neighbours; ++n) {
      const int other = 4 * lists[atom * Molecules::neighbours + n];
      const float x = self[0] - positions[other], y = self[1] - positions[other + 1],
                  z = self[2] - positions[other + 2];
      const float squared = x * x + y * y + z * z;
      const float scale = squared < Molecules::cutoffSquared ? lennardJones(squared) : 0;
      fx += x * scale, fy += y * scale, fz += z * scale;
    }
    out[4 * atom] = fx, out[4 * atom + 1] = fy, out[4 * atom + 2] = fz;
  }
}

static Result runMolecules() {
  const Molecules p;
  Array<float> out(p.positions.size());
  return {bestMilliseconds([&] { forces(p.positions.data(), p.lists.data(), out.data()); }),
          checksum(out)};
}

static void walk(float *payoffs) {
  constexpr int batch = 64;
#pragma omp parallel for
  for (int first = 0; first < Walks::paths; first += batch) {
    uint32_t states[batch];
    float prices[batch], sums[batch] = {};
    for (int i = 0; i < batch; ++i)
      states[i] = Random(first + i).state, prices[i] = Walks::start;
    for (int step = 0; step < Walks::steps; ++step)
      for (int i = 0; i < batch; ++i) {
        Random random(0);
        random.state = states[i];
        sums[i] += prices[i] = nextPrice(prices[i], random);
        states[i] = random.state;
      }
    for (int i = 0; i < batch; ++i)
      payoffs[first + i] = std::max(sums[i] / Walks::steps - Walks::strike, 0.f);
  }
}

static Result runWalks() {
  Array<float> payoffs(Walks::paths);
  return {bestMilliseconds([&] { walk(payoffs.data()); }), checksum(payoffs)};
}

/// Sets q to the Laplacian of p, and gives p.q.
static double applyLaplacian(const double *p, double *q) {
  constexpr int n = Poisson::side;
  static const double outside[n] = {};
  double pq = 0;
#pragma omp parallel for reduction(+ : pq)
  for (int y = 0; y < n; ++y) {
    const double *row = p + y * n;
    const double *up = y > 0 ? row - n : outside, *down = y < n - 1 ? row + n : outside;
    const auto apply = [=](int x, double beside) {
      return row[x] * (q[y * n + x] = 4 * row[x] - beside - up[x] - down[x]);
    };
    pq += apply(0, row[1]) + apply(n - 1, row[n - 2]);
#pragma omp simd reduction(+ : pq)
    for (int x = 1; x < n - 1; ++x)
      pq += apply(x, row[x - 1] + row[x + 1]);
  }
  return pq;
}

static void conjugateGradients(const double *b, double *x, double *r, double *p, double *q) {
  double rr = 0;
#pragma omp parallel for simd reduction(+ : rr)
  for (int i = 0; i < Poisson::cells; ++i) {
    x[i] = 0, r[i] = p[i] = b[i];
    rr += b[i] * b[i];
  }
  for (int step = 0; step < Poisson::steps; ++step) {
    const double alpha = rr / applyLaplacian(p, q);
    double next = 0;
#pragma omp parallel for simd reduction(+ : next)
    for (int i = 0; i < Poisson::cells; ++i) {
      x[i] += alpha * p[i];
      r[i] -= alpha * q[i];
      next += r[i] * r[i];
    }
    const double beta = next / rr;
    rr = next;
#pragma omp parallel for simd
    for (int i = 0; i < Poisson::cells; ++i)
      p[i] = r[i] + beta * p[i];
  }
}

static Result runPoisson() {
  const Poisson problem;
  Array<double> x(problem.cells), r = x, p = x, q = x;
  return {bestMilliseconds([&] {
            conjugateGradients(problem.sources.data(), x.data(), r.data(), p.data(), q.data());
          }),
          checksum(x)};
}

// Stockham's algorithm, on a few signals at once so that every stage fills the vectors.
static void transform(const float *in, float *out, const float *twiddles) {
  constexpr int length = Transforms::length, half = length / 2, batch = 16;
#pragma omp parallel for
  for (int first = 0; first < Transforms::count; first += batch) {
    alignas(64) float buffers[2][2 * length][batch];
    auto *from = buffers[0], *into = buffers[1];
    for (int s = 0; s < batch; ++s)
      for (int i = 0; i < 2 * length; ++i)
        from[i][s] = in[(first + s) * 2 * length + i];
    for (int span = 1; span < length; span *= 2, std::swap(from, into))
      for (int t = 0; t < half; ++t) {
        const int k = t & (span - 1), to = 2 * t - k;
        const float *w = twiddles + 2 * k * (half / span);
        const auto *a = from + 2 * t, *b = a + length;
        auto *sum = into + 2 * to, *difference = sum + 2 * span;
#pragma omp simd
        for (int s = 0; s < batch; ++s) {
          const float x = b[0][s] * w[0] - b[1][s] * w[1], y = b[0][s] * w[1] + b[1][s] * w[0];
          sum[0][s] = a[0][s] + x, sum[1][s] = a[1][s] + y;
          difference[0][s] = a[0][s] - x, difference[1][s] = a[1][s] - y;
        }
      }
    for (int s = 0; s < batch; ++s)
      for (int i = 0; i < 2 * length; ++i)
        out[(first + s) * 2 * length + i] = from[i][s];
  }
}

static Result runTransforms() {
  const Transforms p;
  Array<float> out(p.signals.size());
  return {bestMilliseconds([&] { transform(p.signals.data(), out.data(), p.twiddles.data()); }),
          checksum(out)};
}

int main(int argc, char **argv) { return runBenchmarks(argc, argv, benchmarks); }
