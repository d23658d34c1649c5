// Problems from physics and numerical analysis.
#pragma once

#include "harness.h"

/// A step of the heat equation in a cube whose faces keep their temperature.
struct Heat {
  static constexpr int side = 256;
  static constexpr float centre = 0.4f, neighbour = 0.1f;
  Array<float> cells = randomArray<float>(1, side *side *side, 0, 1);
};

/// A step of a D2Q9 lattice Boltzmann fluid on a torus, with obstacles.
struct Lattice {
  static constexpr int width = 2048, height = 768, cells = width * height;
  static constexpr float relaxation = 1.2f;
  Array<float> densities = randomArray<float>(2, 9 * cells, 0.1, 0.12); // A plane a direction.
  Array<int> obstacles = randomArray<int>(3, cells, 0, 1.05);
};

/// Relaxes the densities that have streamed into a cell, or bounces them back from an obstacle.
PORTABLE void collide(const float (&in)[9], float (&out)[9], bool obstacle) {
  constexpr float dx[9] = {0, 1, 0, -1, 0, 1, -1, -1, 1}, dy[9] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
  constexpr int opposite[9] = {0, 3, 4, 1, 2, 7, 8, 5, 6};
  const float density = in[0] + in[1] + in[2] + in[3] + in[4] + in[5] + in[6] + in[7] + in[8];
  const float ux = (in[1] + in[5] + in[8] - in[3] - in[6] - in[7]) / density;
  const float uy = (in[2] + in[5] + in[6] - in[4] - in[7] - in[8]) / density;
#ifdef __CUDACC__
#pragma unroll
#else
#pragma GCC unroll 9
#endif
  for (int d = 0; d < 9; ++d) {
    const float weight = d == 0 ? 4.f / 9 : d < 5 ? 1.f / 9 : 1.f / 36;
    const float along = 3 * (dx[d] * ux + dy[d] * uy);
    const float rest =
        weight * density * (1 + along + 0.5f * along * along - 1.5f * (ux * ux + uy * uy));
    out[d] = obstacle ? in[opposite[d]] : in[d] + Lattice::relaxation * (rest - in[d]);
  }
}

/// Lennard-Jones forces in a shaken crystal, from lists of neighbours.
struct Molecules {
  static constexpr int side = 40, atoms = side * side * side, neighbours = 124;
  static constexpr float cutoffSquared = 6.25f;
  Array<float> positions = randomArray<float>(4, 4 * atoms, -0.1, 0.1); // x, y, z and padding.
  Array<int> lists;                                                     // Atom by atom.

  Molecules() {
    for (int atom = 0; atom < atoms; ++atom) {
      const int at[3] = {atom % side, atom / side % side, atom / side / side};
      for (int axis = 0; axis < 3; ++axis)
        positions[4 * atom + axis] += 1.1f * at[axis];
      const auto moved = [&](int axis, int by) { return (at[axis] + by % 5 - 2 + side) % side; };
      for (int n = 0; n <= neighbours; ++n)
        if (n != neighbours / 2)
          lists.push_back((moved(2, n / 25) * side + moved(1, n / 5)) * side + moved(0, n));
    }
  }
};

/// The force between two atoms, over their distance.
PORTABLE float lennardJones(float distanceSquared) {
  const float inverse2 = 1 / distanceSquared, inverse6 = inverse2 * inverse2 * inverse2;
  return inverse2 * inverse6 * (48 * inverse6 - 24);
}

/// An Asian option, priced by random walks with a generator for each.
struct Walks {
  static constexpr int paths = 1 << 16, steps = 64;
  static constexpr float start = 100, strike = 95, drift = 0.0005f, volatility = 0.025f;
};

/// A price after one more step, with a normal deviate by the Box-Muller method.
PORTABLE float nextPrice(float price, Random &random) {
  const float radius = sqrtf(-2 * logf(random.unit()));
  const float normal = radius * cosf(6.2831853f * random.unit());
  return price * expf(Walks::drift + Walks::volatility * normal);
}

/// Steps of the conjugate gradient method on Poisson's equation in a square, in double precision.
struct Poisson {
  static constexpr int side = 1024, cells = side * side, steps = 4;
  Array<double> sources = randomArray<double>(5, cells, -1, 1);
};

/// Many short complex Fourier transforms.
struct Transforms {
  static constexpr int length = 512, count = 4096;
  Array<float> signals = randomArray<float>(6, 2 * length * count, -1, 1);
  Array<float> twiddles;

  Transforms() {
    for (int k = 0; k < length / 2; ++k) {
      twiddles.push_back(float(std::cos(2 * M_PI * k / length)));
      twiddles.push_back(float(-std::sin(2 * M_PI * k / length)));
    }
  }
};

// Each twin defines these.
static Result runHeat(), runLattice(), runMolecules(), runWalks(), runPoisson(), runTransforms();

const std::vector<Benchmark> benchmarks = {{"heat3d", runHeat},         {"boltzmann", runLattice},
                                           {"molecules", runMolecules}, {"montecarlo", runWalks},
                                           {"gradients", runPoisson},   {"fft", runTransforms}};
