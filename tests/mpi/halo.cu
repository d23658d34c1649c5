// Ranks on a ring smooth a grid, and trade their edge rows through each kind of memory. The rows are
// too long for MPI to buffer, so the operating system moves them.
// RUN: rm -rf %t && mkdir %t && cd %t

// Four ranks that start together build the source once, and the kernel once.
// RUN: env SOFTWARP_CACHE_DIR=%t/cache mpirun -n 4 --bind-to none \
// RUN:   softwarp run --verbose -ccbin mpicxx %s > out 2> log
// RUN: FileCheck %s < out
// RUN: grep 'softwarp: building' log | count 1
// RUN: grep '; compiled in' log | count 1
// RUN: grep '; loaded from the cache' log | count 3
// RUN: grep 'is one of 4 on this machine' log | awk -v own=$(nproc) \
// RUN:   '{ share = int(($(NF - 1) + 3) / 4) } $(NF - 4) == (share < own ? share : own)' | count 4

// mpicxx may link, even with every symbol bound at once, and softwarp need not start the ranks.
// RUN: nvcc -c $(mpicxx --showme:compile) %s -o halo.o
// RUN: mpicxx halo.o -L%{build}/lib64 -lcudart -Wl,-z,now,-z,relro -o halo
// RUN: mpirun -n 4 --mca btl self,tcp ./halo | FileCheck %s

// RUN: mpirun -n 4 softwarp check --strict --json check.json ./halo 2> log | FileCheck %s
// RUN: grep 'the report of rank' log | count 4
// RUN: mpirun -n 4 softwarp profile --json profile.json --csv 'p%%q{OMPI_COMM_WORLD_RANK}.csv' \
// RUN:   ./halo 2> log | FileCheck %s
// RUN: grep 'the report of rank' log | count 4
// RUN: ls *.json *.csv | xargs | FileCheck %s --check-prefix FILES
// RUN: mpirun -n 4 softwarp profile --baseline profile.json ./halo

// CHECK:      pageable: 0 wrong
// CHECK-NEXT: pinned: 0 wrong
// CHECK-NEXT: managed: 0 wrong
// CHECK-NEXT: device: 0 wrong
// FILES: check.rank0.json check.rank1.json check.rank2.json check.rank3.json
// FILES-SAME: p0.csv p1.csv p2.csv p3.csv
// FILES-SAME: profile.rank0.json profile.rank1.json profile.rank2.json profile.rank3.json{{$}}
#include <mpi.h>
#include <vector>

constexpr int width = 20480, rows = 2, steps = 3;
constexpr size_t rowBytes = width * sizeof(int);
int rank, ranks;

__host__ __device__ int mix(int above, int here, int below) {
  return (above + 2 * here + 3 * below) % 1009;
}

/// Both grids have a halo row at each end.
__global__ void smooth(int *to, const int *from) {
  const int i = width + blockIdx.x * blockDim.x + threadIdx.x;
  to[i] = mix(from[i - width], from[i], from[i + width]);
}

std::vector<int> wholeGridAfter(int count) {
  const int cells = ranks * rows * width;
  std::vector<int> grid(cells), next(cells);
  for (int i = 0; i < cells; ++i)
    grid[i] = i % 997;
  for (; count--; grid.swap(next))
    for (int i = 0; i < cells; ++i)
      next[i] = mix(grid[(i + cells - width) % cells], grid[i], grid[(i + width) % cells]);
  return grid;
}

void exchange(int *grid) {
  const int up = (rank + ranks - 1) % ranks, down = (rank + 1) % ranks;
  MPI_Request requests[2];
  MPI_Irecv(grid, width, MPI_INT, up, 0, MPI_COMM_WORLD, &requests[0]);
  MPI_Isend(grid + rows * width, width, MPI_INT, down, 0, MPI_COMM_WORLD, &requests[1]);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  MPI_Sendrecv(grid + width, width, MPI_INT, up, 1, grid + (rows + 1) * width, width, MPI_INT, down,
               1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

/// Without a `staging` buffer, MPI is given the device's.
void solve(const char *name, int *staging) {
  int *grid, *next;
  cudaMalloc(&grid, (rows + 2) * rowBytes);
  cudaMalloc(&next, (rows + 2) * rowBytes);
  std::vector<int> values = wholeGridAfter(0);
  int *own = &values[rank * rows * width];
  cudaMemcpy(grid + width, own, rows * rowBytes, cudaMemcpyDefault);
  for (int step = 0; step < steps; ++step, std::swap(grid, next)) {
    if (staging)
      cudaMemcpyAsync(staging + width, grid + width, rows * rowBytes, cudaMemcpyDefault);
    cudaDeviceSynchronize();
    exchange(staging ? staging : grid);
    if (staging)
      cudaMemcpyAsync(grid, staging, (rows + 2) * rowBytes, cudaMemcpyDefault);
    smooth<<<rows * width / 256, 256>>>(next, grid);
  }
  cudaMemcpy(own, grid + width, rows * rowBytes, cudaMemcpyDefault);
  const std::vector<int> expected = wholeGridAfter(steps);
  int wrong = memcmp(own, &expected[rank * rows * width], rows * rowBytes) != 0;
  MPI_Allreduce(MPI_IN_PLACE, &wrong, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  if (rank == 0)
    printf("%s: %d wrong\n", name, wrong);
  cudaFree(grid);
  cudaFree(next);
}

int main() {
  MPI_Init(nullptr, nullptr);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  std::vector<int> pageable((rows + 2) * width);
  int *pinned, *managed;
  cudaMallocHost(&pinned, (rows + 2) * rowBytes);
  cudaMallocManaged(&managed, (rows + 2) * rowBytes);
  solve("pageable", pageable.data());
  solve("pinned", pinned);
  solve("managed", managed);
  solve("device", nullptr);
  cudaFreeHost(pinned);
  cudaFree(managed);
  MPI_Finalize();
}
