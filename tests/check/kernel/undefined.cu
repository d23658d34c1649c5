// RUN: softwarp cc %s -o %t && %S/verify.py %s %t
#include "Inputs/twins.h"

template <bool fixed> __global__ void local(int *out) {
  int sum;
  if (fixed || threadIdx.x)
    sum = 5;
  out[threadIdx.x] = sum + 1; // finds: uninitialized
}

template <bool fixed> __global__ void localArray(int *out, int n) {
  int counts[8];
  for (int i = 0; i < n + fixed; ++i)
    counts[i] = i;
  *out = 2 * counts[n]; // finds: uninitialized
}

__global__ void branch(const int *in, int *out) {
  if (*in > 0) // finds: uninitialized
    atomicAdd(out, 1);
}

__global__ void address(const unsigned char *in, int *out) {
  out[*in % 3] = 1; // finds: uninitialized
}

__global__ void print(const int *in) {
  printf("%d\n", *in); // finds: uninitialized
}

// The line to blame is in an earlier launch than the use, with a copy between them.
__global__ void compute(int *data) { *data *= 3; } // finds: uninitialized
__global__ void move(const int *from, int *to) { *to = __shfl_sync(1, *from, 0); }

template <bool fixed> __global__ void fromHeap(int *out) {
  int *block = static_cast<int *>(malloc(8));
  block[fixed] = 1;
  *out = block[1] + 1; // finds: uninitialized
  free(block);
}

template <bool fixed> __global__ void absentLane(int *out) {
  const int lane = threadIdx.x, next = __shfl_down_sync(0xffff, lane, 1); // finds: warp-mask
  out[lane] = fixed && lane == 15 ? 0 : next;
}

struct Bid {
  double cost;
  int bidder;
};

__device__ Bid better(const Bid &a, const Bid &b) {
  if (a.cost < b.cost) // finds: uninitialized
    return a;
  if (b.cost < a.cost)
    return b;
  return a.bidder < b.bidder ? a : b;
}

// Branches that only choose are no mistake until what they chose is used.
__global__ void choice(const double *garbage, int *out, bool isUsed) {
  const int winner = better({*garbage, 1}, {2, 2}).bidder;
  *out = isUsed ? 10 / winner : 0;
}

// What follows is correct.

struct Padded {
  char tag;
  unsigned low : 3, high : 9;
  float unused, value;
};

__device__ __noinline__ Padded make(int value) {
  Padded made;
  made.tag = 1;
  made.low = value;
  made.value = value;
  return made;
}

__global__ void padding(Padded *records, int *out) {
  records[threadIdx.x] = make(threadIdx.x);
  const Padded copy = records[threadIdx.x];
  out[threadIdx.x] = copy.tag + copy.low + copy.value;
}

__global__ void discarded(const int *garbage, int *out, int n) {
  const int t = threadIdx.x, value = garbage[t] + 1, mask = -(t < n);
  out[t] = (t < n ? value : 0) + (value & mask) + value * (t < n);
}

__global__ void throughPointers(float *out) {
  float sine;
  sincosf(threadIdx.x, &sine, &out[1]);
  out[0] = sine + out[1];
}

template <bool fixed> void run() {
  local<fixed><<<1, 2>>>(Ints(2));
  localArray<fixed><<<1, 1>>>(Ints(1), 4);
  branch<<<1, 1>>>(Ints(1, fixed), Ints(1));
  address<<<1, 1>>>(Buffer<unsigned char>(1, fixed), Ints(3));
  print<<<1, 1>>>(Ints(1, fixed));
  Ints first(1, fixed), second(1);
  compute<<<1, 1>>>(first);
  cudaMemcpy(second, first, sizeof(int), cudaMemcpyDeviceToDevice);
  move<<<1, 1>>>(second, Ints(1));
  cudaMemset(first, 0, sizeof(int));
  cudaMemset(second, 0, sizeof(int));
  fromHeap<fixed><<<1, 1>>>(Ints(1));
  absentLane<fixed><<<1, 16>>>(Ints(16));
  choice<<<1, 1>>>(Buffer<double>(1, false), Ints(1), !fixed);
  padding<<<1, 32>>>(Buffer<Padded>(32, false), Ints(32));
  discarded<<<1, 32>>>(Ints(32, false), Ints(32), 0);
  throughPointers<<<1, 1>>>(Buffer<float>(2, false));
}
RUN_TWINS
