// The source of module.cubin and module.ptx, and the input of the cuLinkComplete that gave
// module.linked.
__device__ int bonus = 2;
extern "C" __global__ void add(int *sum, int amount) { *sum += amount + bonus; }
