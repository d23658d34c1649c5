// A 1024 by 1024 product on the tensor cores, beside the usual tiled kernel for floats.
#include "../kernels/device.h"
#include "comparison.h"

#include <mma.h>

constexpr int size = 1024, tile = 16;

__global__ void sgemm(const float *a, const float *b, float *c, int n) {
  __shared__ float aTile[tile][tile], bTile[tile][tile];
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = blockIdx.y * tile + y, column = blockIdx.x * tile + x;
  float sum = 0;
  for (int base = 0; base < n; base += tile) {
    aTile[y][x] = a[row * n + base + x];
    bTile[y][x] = b[(base + y) * n + column];
    __syncthreads();
#pragma unroll
    for (int k = 0; k < tile; ++k)
      sum += aTile[y][k] * bTile[k][x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

// A warp for each tile of C, which reads straight from global memory.
__global__ void wmmaGemm(const half *a, const half *b, float *c, int n) {
  using namespace nvcuda::wmma;
  const int row = (blockIdx.y * blockDim.y + threadIdx.y) * tile;
  const int column = (blockIdx.x * blockDim.x + threadIdx.x) / warpSize * tile;
  fragment<matrix_a, tile, tile, tile, half, row_major> left;
  fragment<matrix_b, tile, tile, tile, half, row_major> right;
  fragment<accumulator, tile, tile, tile, float> sum;
  fill_fragment(sum, 0);
  for (int k = 0; k < n; k += tile) {
    load_matrix_sync(left, a + row * n + k, n);
    load_matrix_sync(right, b + k * n + column, n);
    mma_sync(sum, left, right, sum);
  }
  store_matrix_sync(c + row * n + column, sum, n, mem_row_major);
}

int main() {
  const Array<half> a = randomArray<half>(1, size * size, -2, 2);
  const Array<half> b = randomArray<half>(2, size * size, -2, 2);
  const DeviceArray<half> aHalves(a), bHalves(b);
  const DeviceArray<float> aFloats(Array<float>(a.begin(), a.end())), expected(a.size());
  const DeviceArray<float> bFloats(Array<float>(b.begin(), b.end())), product(a.size());

  constexpr int tiles = size / tile;
  const auto plain = [&] {
    sgemm<<<dim3(tiles, tiles), dim3(tile, tile)>>>(aFloats, bFloats, expected, size);
  };
  const auto withWmma = [&] {
    wmmaGemm<<<dim3(tiles / 4, tiles / 4), dim3(128, 4)>>>(aHalves, bHalves, product, size);
  };
  double tiled = INFINITY, tensor = INFINITY;
  for (int turn = 0; turn < 5; ++turn) {
    tiled = std::min(tiled, timeLaunches(plain));
    tensor = std::min(tensor, timeLaunches(withWmma));
  }
  const double ratio = checksum(product.read()) / checksum(expected.read());
  return !report("wmma", tensor, "tiled sgemm", tiled, std::abs(ratio - 1) < 1e-4);
}
