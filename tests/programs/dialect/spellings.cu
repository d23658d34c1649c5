// Source forms that nvcc accepts and Clang by itself does not.
// flags: -w --extended-lambda --expt-relaxed-constexpr
#include <cstdio>
#include <type_traits>

static_assert(std::is_integral<__int128>::value, "without -std, GCC's extensions are on");

// clang-format off
#define SHAPE(grid, block) << <grid, block>> >

__device__ int declaredOnce();
int declaredOnce() { return threadIdx.x + 1; }

template <class T> struct Box {
  __device__ T get();
  __host__ Box() = default;
};
template <class T> T Box<T>::get() { return blockDim.x; }

template <class T> __device__ int rank(T) { return 0; }
template <> int rank(char) { return blockDim.y; }

typedef struct {
  int x;
  __device__ int twice() const { return 2 * x; }
} Unnamed;

constexpr __device__ int square(int x) { return x * x; }

struct Constructed {
  __device__ Constructed() : value(-1) {}
  __device__ ~Constructed() { value = -2; }
  int value;
};

template <class T> __device__ int sharedObjects() {
  __shared__ T one, many[2];
  if (threadIdx.x + threadIdx.y == 0)
    one.value = many[1].value = 21;
  __syncthreads();
  return one.value + many[1].value;
}

__global__ void show(int form) {
  __device__ __shared__ int both;
  __shared__ alignas(64) char aligned[3];
  register int sum = 0;
#pragma unroll
  both = 3;
  sum += sharedObjects<Constructed>();
  short narrowed{sum};
  if (threadIdx.x + threadIdx.y == 0)
    printf("form %d: %d %d %d %d %d %d %d\n", form, declaredOnce(), Box<int>().get(), rank('c'),
           Unnamed{4}.twice(), narrowed, both, int(size_t(aligned) % 64));
}

template <class T> struct Scale {
  static constexpr int limit = sizeof(T);
  template <int factor> static __device__ int by(int x) { return factor * x; }
};
template __device__ int Scale<char>::by<2>(int);

#define DEVICE __device__
template <class T> DEVICE int tripled(int x) { return Scale<T>::by<3>(x); }

template <class S, class T> __global__ void memberTemplates(int x) {
  printf("member templates: %d %d %d\n", S::by<2>(x), x ? tripled<T>(x) : 0,
         (S::limit < x) > (0));
}

struct Pairs {
  template <class T> using Of = T[2];
};
template <class Shape> __device__ int bytesIn() { return sizeof(typename Shape::Of<short>); }

__global__ void typeNames(int x) {
  const typeof(x) bytes = bytesIn<Pairs>();
  printf("type names: %d\n", bytes);
}

template <class F> __global__ void apply(F f) { printf("lambda: %d\n", f(6)); }

int main() {
  constexpr int threads = square(2);
  show<< <1, threads >> >(1);
  show SHAPE(1, 2)(2);
  show<<<1, {3, 5}>>>(3);
  auto lambda = [] __device__(int x) -> int { return x + 1; };
  static_assert(sizeof(decltype(lambda(0))) == sizeof(int), "");
  apply<<<1, 1>>>(lambda);
  memberTemplates<Scale<char>, int><<<1, 1>>>(5);
  typeNames<<<1, 1>>>(0);
  return cudaDeviceSynchronize();
}
