// Every kind of group, with its queries and collectives. Recorded on an H200.
#include "Inputs/digest.h"
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

struct Odd {
  unsigned char bytes[7];
};

// Composing maps of the form x -> x * scale + shift shows the order in which a scan combines them.
struct Affine {
  unsigned scale, shift;
};
struct Compose {
  __device__ Affine operator()(Affine a, Affine b) const {
    return {a.scale * b.scale, a.shift * b.scale + b.shift};
  }
};

__device__ unsigned word() { return scramble(Recorder::thread()) >> 32; }

// clang-format off
template <class Group> __device__ void common(Recorder &out, const Group &g) {
  const unsigned x = word();
  const float fraction = x * 0x1p-20f;
  g.sync();
  ROW(g.thread_rank() + 1000U * g.num_threads()) ROW(g.meta_group_rank() + 1000U * g.meta_group_size())
  ROW(g.shfl(scramble(x), 5 % g.size())) ROW(g.any(x % 64 == 0) + 2 * g.all(x % 64))
  ROW(cg::reduce(g, x, cg::plus<unsigned>())) ROW(cg::reduce(g, int(x), cg::less<int>()))
  ROW(cg::reduce(g, scramble(x), cg::bit_xor<unsigned long long>()))
  ROW(cg::reduce(g, fraction, cg::plus<float>())) ROW(cg::inclusive_scan(g, fraction))
  ROW(cg::exclusive_scan(g, fraction)) ROW(cg::exclusive_scan(g, x))
  ROW(cg::exclusive_scan(g, int(x), cg::greater<int>()))
  ROW(cg::inclusive_scan(g, Affine{x | 1, x}, Compose()))
  ROW(cg::invoke_one_broadcast(g, [](unsigned n) { return n * 3; }, g.size()))
}

template <class Group> __device__ void withinWarp(Recorder &out, const Group &g) {
  const unsigned x = word();
  const unsigned long long bits = scramble(x);
  Odd odd;
  memcpy(&odd, &bits, sizeof odd);
  int agreed;
  common(out, g);
  ROW(g.shfl(odd, x % g.size())) ROW(g.shfl_up(x, 1)) ROW(g.shfl_up(bits, 3)) ROW(g.shfl_down(x, 1))
  ROW(g.shfl_down(odd, 3)) ROW(g.ballot(x & 1)) ROW(g.match_any(x % 3))
  ROW(g.match_all(x % 16 == 0, agreed)) ROW(agreed)
}

__global__ void tiles(Recorder out) {
  const cg::thread_block block = cg::this_thread_block();
  const auto wide = cg::tiled_partition<64>(block);
  const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(wide);
  const cg::thread_block_tile<8> eight = cg::tiled_partition<8>(block);
  common(out, cg::tiled_partition<128>(block));
  common(out, wide);
  withinWarp(out, warp);
  withinWarp(out, eight);
  ROW(eight.shfl_xor(word(), 5)) ROW(cg::this_thread().size() + cg::this_thread().thread_rank())
}

__global__ void partitions(Recorder out) {
  const cg::thread_block block = cg::this_thread_block();
  const auto sixteen = cg::tiled_partition<16>(block);
  const cg::coalesced_group most = cg::binary_partition<32>(cg::tiled_partition<32, cg::thread_block>(block), word() % 5 == 0);
  static_assert(sizeof cg::binary_partition(sixteen, true) == sizeof most, "the size is deduced too");
  withinWarp(out, most);
  withinWarp(out, cg::labeled_partition(sixteen, word() % 3));
  withinWarp(out, cg::tiled_partition(most, 4));
  const cg::thread_group whole = block, quad = cg::tiled_partition(whole, 4);
  const cg::thread_group pair = cg::tiled_partition(quad, 2), erased = sixteen;
  cg::sync(whole); quad.sync(); erased.sync();
  ROW(whole.thread_rank() + whole.size()) ROW(quad.thread_rank() + quad.size())
  ROW(pair.thread_rank() + pair.size()) ROW(erased.thread_rank() + erased.size())
  const cg::grid_group grid = cg::this_grid();
  ROW(grid.is_valid()) ROW(grid.thread_rank() + grid.num_threads()) ROW(grid.block_rank() + grid.num_blocks())
  ROW(block.group_index().x + block.thread_index().x + block.dim_threads().x + grid.dim_blocks().x)
}

__device__ unsigned words[kThreads];

__global__ void copies(Recorder out) {
  __shared__ unsigned staged[kBlock];
  const cg::thread_block block = cg::this_thread_block();
  const unsigned *source = words + blockIdx.x * kBlock;
  words[out.thread()] = word();
  block.sync();
  cg::memcpy_async(block, staged, source, sizeof staged);
  cg::wait(block);
  ROW(staged[kBlock - 1 - threadIdx.x])
  block.barrier_wait(block.barrier_arrive());
  const auto warp = cg::tiled_partition<32>(block);
  cg::memcpy_async(warp, staged + threadIdx.x / 32 * 32, 32, source, 7);
  cg::wait_prior<0>(warp);
  ROW(staged[threadIdx.x])
}
// clang-format on

int main(int argc, char **) {
  return digest(tiles, argc > 1) || digest(partitions, argc > 1) || digest(copies, argc > 1);
}
