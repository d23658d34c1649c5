#include "image.h"

/// Copies a row, and repeats its first and last pixels `margin` times.
template <class T>
static void padRow(const T *row, T *padded, int width, int margin, int channels = 1) {
  std::copy_n(row, width * channels, padded + margin * channels);
  for (int i = 0; i < margin; ++i) {
    std::copy_n(row, channels, padded + i * channels);
    std::copy_n(row + (width - 1) * channels, channels, padded + (margin + width + i) * channels);
  }
}

static void blendRows(const uint8_t *const (&rows)[Blur::taps], uint8_t *__restrict out) {
#pragma omp simd
  for (int i = 0; i < 4 * Blur::width; ++i) {
    float sum = 0.5f;
#pragma GCC unroll 9
    for (int k = 0; k < Blur::taps; ++k)
      sum += Blur::weights[k] * rows[k][i];
    out[i] = uint8_t(sum);
  }
}

static void blur(const uint8_t *in, uint8_t *between, uint8_t *out) {
  constexpr int pitch = 4 * Blur::width;
#pragma omp parallel
  {
    const uint8_t *rows[Blur::taps];
#pragma omp for
    for (int y = 0; y < Blur::height; ++y) {
      uint8_t padded[pitch + 8 * Blur::radius];
      padRow(in + y * pitch, padded, Blur::width, Blur::radius, 4);
      for (int k = 0; k < Blur::taps; ++k)
        rows[k] = padded + 4 * k;
      blendRows(rows, between + y * pitch);
    }
#pragma omp for
    for (int y = 0; y < Blur::height; ++y) {
      for (int k = 0; k < Blur::taps; ++k)
        rows[k] = between + clampTo(y + k - Blur::radius, Blur::height) * pitch;
      blendRows(rows, out + y * pitch);
    }
  }
}

static Result runBlur() {
  const Blur p;
  Array<uint8_t> between(p.pixels.size()), out = between;
  return {bestMilliseconds([&] { blur(p.pixels.data(), between.data(), out.data()); }),
          checksum(out)};
}

static void median(const float *in, float *out, int width, int height) {
#pragma omp parallel for
  for (int y = 0; y < height; ++y) {
    const float *up = in + clampTo(y - 1, height) * width, *row = in + y * width,
                *down = in + clampTo(y + 1, height) * width;
    const auto filter = [=](int left, int x, int right) __attribute__((always_inline)) {
      out[y * width + x] = median9({{up[left], up[x], up[right]},
                                    {row[left], row[x], row[right]},
                                    {down[left], down[x], down[right]}});
    };
    filter(0, 0, 1);
#pragma GCC ivdep
    for (int x = 1; x < width - 1; ++x)
      filter(x - 1, x, x + 1);
    filter(width - 2, width - 1, width - 1);
  }
}

static Result runMedian() {
  const Median p;
  Array<float> out(p.pixels.size());
  return {bestMilliseconds([&] { median(p.pixels.data(), out.data(), p.width, p.height); }),
          checksum(out)};
}

static void bilateral(const float *in, float *out) {
  constexpr int width = Bilateral::width, height = Bilateral::height, radius = Bilateral::radius;
#pragma omp parallel for
  for (int y = 0; y < height; ++y) {
    float padded[width + 2 * radius], sums[width] = {}, weights[width] = {};
    for (int dy = -radius; dy <= radius; ++dy) {
      padRow(in + clampTo(y + dy, height) * width, padded, width, radius);
      for (int dx = -radius; dx <= radius; ++dx)
#pragma omp simd
        for (int x = 0; x < width; ++x) {
          const float pixel = padded[radius + x + dx];
          const float weight = bilateralWeight(dx, dy, pixel - in[y * width + x]);
          sums[x] += weight * pixel, weights[x] += weight;
        }
    }
    for (int x = 0; x < width; ++x)
      out[y * width + x] = sums[x] / weights[x];
  }
}

static Result runBilateral() {
  const Bilateral p;
  Array<float> out(p.pixels.size());
  return {bestMilliseconds([&] { bilateral(p.pixels.data(), out.data()); }), checksum(out)};
}

static void render(const Sphere *spheres, Vector *picture) {
#pragma omp parallel for schedule(dynamic)
  for (int y = 0; y < Scene::height; ++y)
    for (int x = 0; x < Scene::width; ++x)
      picture[y * Scene::width + x] = trace(spheres, Scene::count, x, y);
}

static Result runScene() {
  const Scene p;
  Array<float> picture(3 * p.width * p.height);
  return {bestMilliseconds(
              [&] { render(p.spheres.data(), reinterpret_cast<Vector *>(picture.data())); }),
          p.brightness(picture)};
}

int main(int argc, char **argv) { return runBenchmarks(argc, argv, benchmarks); }
