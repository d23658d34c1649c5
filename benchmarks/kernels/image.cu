#include "device.h"
#include "image.h"

__constant__ float blurWeights[Blur::taps];

constexpr int tileWidth = 32, tileHeight = 8;
static const dim3 tileBlock(tileWidth, tileHeight);

template <class Problem> static dim3 tilesOf(const Problem &p) {
  return dim3(divideUp(p.width, tileWidth), divideUp(p.height, tileHeight));
}

// Blurs along x or along y, from a tile with a halo in that direction.
template <int alongX, int alongY>
__global__ void blur(const uchar4 *__restrict__ in, uchar4 *__restrict__ out, int width,
                     int height) {
  constexpr int haloX = alongX * Blur::radius, haloY = alongY * Blur::radius;
  __shared__ uchar4 tile[tileHeight + 2 * haloY][tileWidth + 2 * haloX];
  const int left = blockIdx.x * tileWidth, top = blockIdx.y * tileHeight;
  for (int y = threadIdx.y; y < tileHeight + 2 * haloY; y += blockDim.y)
    for (int x = threadIdx.x; x < tileWidth + 2 * haloX; x += blockDim.x)
      tile[y][x] = in[clampTo(top + y - haloY, height) * width + clampTo(left + x - haloX, width)];
  __syncthreads();

  float4 sum = {0.5f, 0.5f, 0.5f, 0.5f};
#pragma unroll
  for (int k = 0; k < Blur::taps; ++k) {
    const uchar4 pixel = tile[threadIdx.y + k * alongY][threadIdx.x + k * alongX];
    const float weight = blurWeights[k];
    sum.x += weight * pixel.x, sum.y += weight * pixel.y;
    sum.z += weight * pixel.z, sum.w += weight * pixel.w;
  }
  const int x = left + threadIdx.x, y = top + threadIdx.y;
  if (x < width && y < height)
    out[y * width + x] = make_uchar4(sum.x, sum.y, sum.z, sum.w);
}

static Result runBlur() {
  const Blur p;
  DeviceArray<uint8_t> in(p.pixels), between(p.pixels.size()), out(p.pixels.size());
  require(cudaMemcpyToSymbol(blurWeights, p.weights, sizeof p.weights));
  const auto launch = [&] {
    blur<1, 0><<<tilesOf(p), tileBlock>>>(in.as<uchar4>(), between.as<uchar4>(), p.width, p.height);
    blur<0, 1>
        <<<tilesOf(p), tileBlock>>>(between.as<uchar4>(), out.as<uchar4>(), p.width, p.height);
  };
  return {timeLaunches(launch), checksum(out.read())};
}

__global__ void median(const float *in, float *out, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height)
    return;
  float window[3][3];
  for (int dy = -1; dy <= 1; ++dy)
    for (int dx = -1; dx <= 1; ++dx)
      window[dy + 1][dx + 1] =
          in[min(max(y + dy, 0), height - 1) * width + min(max(x + dx, 0), width - 1)];
  out[y * width + x] = median9(window);
}

static Result runMedian() {
  const Median p;
  DeviceArray<float> in(p.pixels), out(p.pixels.size());
  const dim3 grid(p.width / 16, p.height / 16), block(16, 16);
  return {timeLaunches([&] { median<<<grid, block>>>(in, out, p.width, p.height); }),
          checksum(out.read())};
}

__global__ void bilateral(const float *in, float *out, int width, int height, int radius) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height)
    return;
  const float centre = in[y * width + x];
  float sum = 0, weights = 0;
  for (int dy = -radius; dy <= radius; ++dy)
    for (int dx = -radius; dx <= radius; ++dx) {
      const float pixel = in[clampTo(y + dy, height) * width + clampTo(x + dx, width)];
      const float weight = bilateralWeight(dx, dy, pixel - centre);
      sum += weight * pixel, weights += weight;
    }
  out[y * width + x] = sum / weights;
}

static Result runBilateral() {
  const Bilateral p;
  DeviceArray<float> in(p.pixels), out(p.pixels.size());
  return {timeLaunches(
              [&] { bilateral<<<tilesOf(p), tileBlock>>>(in, out, p.width, p.height, p.radius); }),
          checksum(out.read())};
}

__global__ void render(const Sphere *spheres, int count, Vector *picture) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  picture[y * Scene::width + x] = trace(spheres, count, x, y);
}

static Result runScene() {
  const Scene p;
  DeviceArray<Sphere> spheres(p.spheres);
  DeviceArray<float> picture(3 * p.width * p.height);
  const dim3 grid(p.width / 8, p.height / 8), block(8, 8);
  return {timeLaunches([&] { render<<<grid, block>>>(spheres, p.count, picture.as<Vector>()); }),
          p.brightness(picture.read())};
}

int main(int argc, char **argv) { return runBenchmarks(argc, argv, benchmarks); }
