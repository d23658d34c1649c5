// flags: -lcuda
// PTX's .reqntid fixes the block's shape, where .maxntid only limits its size.
#include <cstdio>
#include <cuda.h>
#include <string>

void tryDirective(const std::string &directive, unsigned *count) {
  const std::string text = ".version 8.0\n.target sm_90\n.address_size 64\n"
                           ".visible .entry k(.param .u64 count) " +
                           directive +
                           "{ .reg .b64 a; ld.param.u64 a, [count]; red.add.u32 [a], 1; ret; }";
  CUmodule module;
  const CUresult loaded = cuModuleLoadData(&module, text.c_str());
  printf("%s: loading gives %d\n", directive.c_str(), loaded);
  if (loaded != CUDA_SUCCESS)
    return;
  CUfunction kernel;
  int most;
  cuModuleGetFunction(&kernel, module, "k");
  cuFuncGetAttribute(&most, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, kernel);
  printf("  at most %d threads\n", most);

  CUgraph graph;
  cuGraphCreate(&graph, 0);
  for (const dim3 block : {dim3(8, 4), dim3(4, 8), dim3(8, 2), dim3(8, 4, 2), dim3(1)}) {
    void *arguments[] = {&count};
    *count = 0;
    const CUresult launched =
        cuLaunchKernel(kernel, 1, 1, 1, block.x, block.y, block.z, 0, 0, arguments, nullptr);
    cuCtxSynchronize();
    CUgraphNode node;
    const CUDA_KERNEL_NODE_PARAMS given = {kernel,  1,       1, 1,        block.x,
                                           block.y, block.z, 0, arguments};
    printf("  %u,%u,%u: launch %d, node %d, %u threads ran\n", block.x, block.y, block.z, launched,
           cuGraphAddKernelNode(&node, graph, nullptr, 0, &given), *count);
  }
}

int main() {
  unsigned *count;
  cudaMallocManaged(&count, sizeof *count);
  for (const char *directive : {".reqntid 8, 4", ".maxntid 8, 4", ".reqntid 2048", ".reqntid 0",
                                ".reqntid 8, 4 .maxntid 64"})
    tryDirective(directive, count);
}
