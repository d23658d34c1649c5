// Block barriers, memory fences, sleeping and stopping.
#ifndef SOFTWARP_SYNC_INTRINSICS_H
#define SOFTWARP_SYNC_INTRINSICS_H

#include "../device_launch_parameters.h"
#include "intrinsic_support.h"

// Clang's host pass knows __syncthreads as a builtin, which may not be defined at global scope.
inline namespace __softwarp_builtins {
__SOFTWARP_INTRINSIC void __syncthreads() { __softwarp_barrier(0, 0); }
} // namespace __softwarp_builtins

__SOFTWARP_INTRINSIC int __syncthreads_count(int predicate) {
  return static_cast<int>(__softwarp_barrier_count(0, 0, predicate != 0));
}
__SOFTWARP_INTRINSIC int __syncthreads_and(int predicate) {
  return __syncthreads_count(predicate == 0) == 0;
}
__SOFTWARP_INTRINSIC int __syncthreads_or(int predicate) {
  return __syncthreads_count(predicate) != 0;
}

__SOFTWARP_INTRINSIC void __barrier_sync(unsigned id) { __softwarp_barrier(id, 0); }
__SOFTWARP_INTRINSIC void __barrier_sync_count(unsigned id, unsigned threads) {
  __softwarp_barrier(id, threads);
}

__SOFTWARP_INTRINSIC void __threadfence_block() { __softwarp_fence(__softwarp::Scope::Block); }
__SOFTWARP_INTRINSIC void __threadfence_cluster() { __softwarp_fence(__softwarp::Scope::Cluster); }
__SOFTWARP_INTRINSIC void __threadfence() { __softwarp_fence(__softwarp::Scope::Device); }
__SOFTWARP_INTRINSIC void __threadfence_system() { __softwarp_fence(__softwarp::Scope::System); }

__SOFTWARP_INTRINSIC unsigned __clusterDimIsSpecified() {
  return __softwarp::special<__softwarp::Special::HasClusters>();
}
__SOFTWARP_INTRINSIC dim3 __clusterDim() {
  using namespace __softwarp;
  return {special<Special::ClusterDimX>(), special<Special::ClusterDimY>(),
          special<Special::ClusterDimZ>()};
}
__SOFTWARP_INTRINSIC dim3 __clusterIdx() {
  const dim3 shape = __clusterDim();
  return {blockIdx.x / shape.x, blockIdx.y / shape.y, blockIdx.z / shape.z};
}
__SOFTWARP_INTRINSIC dim3 __clusterGridDimInClusters() {
  const dim3 shape = __clusterDim();
  return {gridDim.x / shape.x, gridDim.y / shape.y, gridDim.z / shape.z};
}
__SOFTWARP_INTRINSIC dim3 __clusterRelativeBlockIdx() {
  const dim3 shape = __clusterDim();
  return {blockIdx.x % shape.x, blockIdx.y % shape.y, blockIdx.z % shape.z};
}
__SOFTWARP_INTRINSIC unsigned __clusterRelativeBlockRank() {
  const dim3 shape = __clusterDim(), at = __clusterRelativeBlockIdx();
  return (at.z * shape.y + at.y) * shape.x + at.x;
}
__SOFTWARP_INTRINSIC unsigned __clusterSizeInBlocks() {
  const dim3 shape = __clusterDim();
  return shape.x * shape.y * shape.z;
}

__SOFTWARP_INTRINSIC void __cluster_barrier_arrive() { __softwarp_cluster_arrive(); }
__SOFTWARP_INTRINSIC void __cluster_barrier_arrive_relaxed() { __softwarp_cluster_arrive(); }
__SOFTWARP_INTRINSIC void __cluster_barrier_wait() { __softwarp_cluster_wait(); }

__SOFTWARP_INTRINSIC unsigned __cluster_query_shared_rank(const void *address) {
  unsigned rank;
  asm("getctarank.u64 %0, %1;" : "=r"(rank) : "l"(address));
  return rank;
}
__SOFTWARP_INTRINSIC void *__cluster_map_shared_rank(const void *address, unsigned rank) {
  void *mapped;
  asm("mapa.u64 %0, %1, %2;" : "=l"(mapped) : "l"(address), "r"(rank));
  return mapped;
}

// A kernel starts only when the one before it has ended, which a dependent launch always allows.
__SOFTWARP_INTRINSIC void cudaGridDependencySynchronize() {}
__SOFTWARP_INTRINSIC void cudaTriggerProgrammaticLaunchCompletion() {}

// PTX allows any sleep from nothing to twice the request.
__SOFTWARP_INTRINSIC void __nanosleep(unsigned /*nanoseconds*/) { __softwarp_yield(); }

__attribute__((noreturn)) __SOFTWARP_INTRINSIC void __trap() {
  __softwarp_trap(__softwarp::Fault::Trap);
}
__SOFTWARP_INTRINSIC void __brkpt() { __trap(); }

// It counts for NVIDIA's profilers only, and a program cannot observe it.
__SOFTWARP_INTRINSIC void __prof_trigger(int /*counter*/) {}

#endif
