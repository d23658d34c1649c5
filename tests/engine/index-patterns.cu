// The warp engine has a quick way for each of these kinds of index, and a slow one for where that
// does not hold. Each kernel's body also runs on the host, thread by thread, and must agree.
// RUN: softwarp run --engine warp %s | FileCheck %s
// CHECK-COUNT-29: agrees
#include <algorithm>
#include <climits>
#include <numeric>
#include <vector>

constexpr int size = 1 << 14;
using Ints = std::vector<int>;

template <class Body> __global__ void apply(const int *in, int *out, int n, Body body) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = threadIdx.y;
  if (x % 61 != 7)
    out[y * 512 + x] = body(in, x, y, n);
}

template <class Launch> void compare(const Ints &in, const Ints &expected, Launch launch) {
  int *both;
  cudaMalloc(&both, 2 * size * sizeof(int));
  cudaMemcpy(both, in.data(), size * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemset(both + size, 0, size * sizeof(int));
  launch(both, both + size);
  Ints found(size);
  cudaMemcpy(found.data(), both + size, size * sizeof(int), cudaMemcpyDeviceToHost);
  puts(found == expected ? "agrees" : "DIFFERS");
}

Ints input() {
  Ints in(size);
  for (int i = 0; i < size; ++i)
    in[i] = i * 2654435761U >> 9;
  return in;
}

template <class Body> void check(int n, Body body) {
  const Ints in = input();
  Ints expected(size);
  for (int y = 0; y < 4; ++y)
    for (int x = 0; x < 512; ++x)
      expected[y * 512 + x] = x % 61 != 7 ? body(in.data(), x, y, n) : 0;
  for (const int width : {16, 64})
    compare(in, expected,
            [&](int *from, int *to) { apply<<<512 / width, dim3(width, 4)>>>(from, to, n, body); });
}

#define BODY [] __host__ __device__(const int *in, int x, int y, int n)

// The host's fminf and fmaxf may give either zero, and any NaN.
__host__ __device__ float extremum(float a, float b, bool isMaximum) {
#ifdef __CUDA_ARCH__
  return isMaximum ? fmaxf(a, b) : fminf(a, b);
#else
  if (a != a && b != b)
    return __builtin_bit_cast(float, 0x7fffffff);
  const bool aIsLess = a < b || (a == b && std::signbit(a));
  return b != b || (a == a && aIsLess != isMaximum) ? a : b;
#endif
}
__host__ __device__ float least(float a, float b) { return extremum(a, b, false); }
__host__ __device__ float greatest(float a, float b) { return extremum(a, b, true); }

__global__ void bitonic(const int *in, int *out, int length) {
  __shared__ int keys[256];
  const int t = threadIdx.x;
  keys[t] = in[t], keys[t + 128] = in[t + 128];
  for (int run = 2; run <= length; run *= 2)
    for (int stride = run / 2; stride; stride /= 2) {
      __syncthreads();
      const int low = 2 * t - (t & (stride - 1)), a = keys[low], b = keys[low + stride];
      if ((a > b) == !(t & run / 2))
        keys[low] = b, keys[low + stride] = a;
    }
  __syncthreads();
  out[t] = keys[t], out[t + 128] = keys[t + 128];
}

// Strides of 3, 6, 12 and so on, which no copy is made for.
__global__ void butterfly(const int *in, int *out, int first, int limit) {
  int sum = 0;
  for (int stride = first; stride < limit; stride *= 2)
    sum += in[threadIdx.x ^ stride] + in[threadIdx.x & (stride - 1)];
  out[threadIdx.x] = sum;
}

// The warps take different numbers of trips, or none, and then meet.
__global__ void gridStride(const int *in, int *out, int n) {
  __shared__ int total;
  int sum = 0;
  total = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    sum += in[i];
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n / 8; i += gridDim.x * blockDim.x)
    sum += in[i];
  const int voters = __syncthreads_count(threadIdx.x % 2);
  atomicAdd(&total, sum);
  __syncthreads();
  if (threadIdx.x == 0)
    atomicAdd(out, total + voters);
}

int main() {
  check(300, BODY { return in[min(max(y - 1, 0), 2) * n + min(max(x - 3, 0), n - 1)]; });
  check(300, BODY { return in[x == 0 ? n - 1 : x - 1] + in[x + 5 < n ? x + 5 : 0]; });
  check(100, BODY { return in[(x + y) % n] + in[(x - 200) / n + 2] + (x - 200) % n; });
  check(
      37, BODY {
        const int4 own = reinterpret_cast<const int4 *>(in)[x];
        const int2 other = reinterpret_cast<const int2 *>(in)[in[x] % 999];
        return own.x - own.y + 3 * own.z - 5 * own.w + other.x - 7 * other.y;
      });
  check(
      0, BODY {
        const uchar4 pixel = reinterpret_cast<const uchar4 *>(in)[x + y];
        return int(0.5f * pixel.x) + 3 * pixel.y - pixel.w;
      });
  check(
      13, BODY {
        int sum = 0;
        for (int k = x * n; k < x * n + in[x] % n; ++k)
          sum += in[in[k] % size] >> 4;
        return sum;
      });
  check(
      11, BODY { // each lane's own row, whole and of lengths that differ
        int sum = 0;
        for (int k = 0; k < n; ++k)
          sum = (sum * 3 + in[x * n + k]) >> 2;
        for (int k = 0; k < (x + y) % n; ++k)
          sum += in[x * n + k] ^ in[k];
        return sum;
      });
  for (const int width : {24, 21}) // whole groups of eight lanes in each row, and not
    check(
        width, BODY {
          const int column = x % n, row = x / n % 5, plane = x / n / 5;
          const auto *bytes = reinterpret_cast<const unsigned char *>(in);
          return (column > 0 ? in[(plane * 7 + row + y) * 40 + column - 1] : 0) +
                 in[in[row] % 100 * n + 2 * column] + in[plane + y * n] +
                 bytes[row * 99 + 3 * column];
        });
  check(
      INT_MAX - 300, BODY { // bounds, also where the lanes that are left out would overflow
        int passed = (x + 40 >= 300) + 2 * (x - 7 > 0) + 4 * (x != n % 512) + 8 * (500 - 3 * x < y);
        if (x <= 300)
          passed += 16 * (x + n > INT_MAX - 5) + 32 * (unsigned(x) - 9 < unsigned(n));
        return passed;
      });
  check(
      0, BODY { // enough minima and maxima to be compared as integers
        const unsigned special[] = {0,          0x80000000, 0x7fc00000, 0xffc00001, 0x7f800000,
                                    0xff800000, 1,          0x80000001, 0x3f800000, 0xbf800000};
        float v[5];
        for (int i = 0; i < 5; ++i)
          memcpy(&v[i], &special[in[5 * (y * 512 + x) + i] % (x % 9 + 2)], 4);
        for (int i = 0; i < 4; ++i)
          for (int j = 0; j < 4 - i; ++j) {
            const float low = least(v[j], v[j + 1]);
            v[j + 1] = greatest(v[j], v[j + 1]), v[j] = low;
          }
        int bits;
        memcpy(&bits, &v[2], 4);
        return bits;
      });
  check(
      0, BODY { // more sums than there are registers
        unsigned left[6], right[6], total = 0;
        for (int i = 0; i < 6; ++i)
          left[i] = in[x + 600 * i], right[i] = in[x + y + 700 * i];
        for (int i = 0; i < 6; ++i)
          for (int j = 0; j < 6; ++j)
            total ^= left[i] < right[j] ? left[i] * right[j] : left[i] + right[j];
        return int(total);
      });

  const Ints in = input();
  Ints sorted(size), sums(size);
  std::partial_sort_copy(in.begin(), in.begin() + 256, sorted.begin(), sorted.begin() + 256);
  compare(in, sorted, [](int *from, int *to) { bitonic<<<1, 128>>>(from, to, 256); });
  for (const int first : {1, 3}) {
    for (int t = 0; t < 128; ++t) {
      sums[t] = 0;
      for (int stride = first; stride < 200; stride *= 2)
        sums[t] += in[t ^ stride] + in[t & (stride - 1)];
    }
    compare(in, sums, [&](int *from, int *to) { butterfly<<<1, 128>>>(from, to, first, 200); });
  }
  for (const int n : {70, 1000}) {
    Ints total(size);
    total[0] = std::accumulate(in.begin(), in.begin() + n, 0U) +
               std::accumulate(in.begin(), in.begin() + n / 8, 0U) + 3 * 64;
    compare(in, total, [&](int *from, int *to) { gridStride<<<3, 128>>>(from, to, n); });
  }
}
