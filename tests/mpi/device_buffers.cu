// Each family of MPI's calls takes device pointers, and the checker follows what they do.
// RUN: nvcc -ccbin mpicxx %s -o %t
// RUN: mpirun -n 2 %t %t.data | FileCheck %s
// The first rank fails long before the second ends, and mpirun must not cut that one short.
// RUN: not mpirun -n 2 softwarp check 2> %t.log \
// RUN:   sh -c '"$0" "$0.data" --mistakes && sleep $((2 * OMPI_COMM_WORLD_RANK))' %t | FileCheck %s
// RUN: FileCheck %s --check-prefix FOUND --implicit-check-not '{{error:|warning:|by a signal}}' < %t.log
// RUN: grep 'the report of rank' %t.log | count 2
#include <mpi.h>

#include <mpi-ext.h>

int rank;

__global__ void fill(int *numbers, int first) { numbers[threadIdx.x] = first + threadIdx.x; }
__global__ void print(const int *numbers) {
  if (numbers[0] >= 0) // which the checker would object to, had MPI not written it
    printf("%d %d %d %d\n", numbers[0], numbers[1], numbers[2], numbers[3]);
}

/// Rank 0 has 0 to 3 in `own`, and rank 1 has 10 to 13. Rank 0 shows what it gets.
void attempt(const char *name, void (*call)(int *own, int *result)) {
  int *own, *result;
  cudaMalloc(&own, 4 * sizeof(int));
  cudaMalloc(&result, 4 * sizeof(int));
  fill<<<1, 4>>>(own, 10 * rank);
  cudaDeviceSynchronize();
  call(own, result);
  if (rank == 0) {
    printf("%s: ", name);
    print<<<1, 1>>>(result);
  }
  cudaFree(own);
  cudaFree(result);
}

const char *path;

int main(int count, char **arguments) {
  MPI_Init(nullptr, nullptr);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  path = arguments[1];

  // CHECK: sum: 10 12 14 16
  attempt("sum", [](int *own, int *result) {
    MPI_Reduce(own, result, 4, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
  });
  // CHECK-NEXT: broadcast: 10 11 12 13
  attempt("broadcast", [](int *own, int *result) {
    MPI_Bcast(rank ? own : result, 4, MPI_INT, 1, MPI_COMM_WORLD);
  });
  // CHECK-NEXT: gathered: 10 11 12 0
  attempt("gathered", [](int *own, int *result) {
    const int counts[] = {1, 3}, starts[] = {3, 0};
    MPI_Request request;
    MPI_Iallgatherv(own, counts[rank], MPI_INT, result, counts, starts, MPI_INT, MPI_COMM_WORLD,
                    &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  });
  // CHECK-NEXT: columns: 0 2 10 12
  attempt("columns", [](int *own, int *result) {
    MPI_Datatype column;
    MPI_Type_vector(2, 1, 2, MPI_INT, &column);
    MPI_Type_commit(&column);
    MPI_Allgather(own, 1, column, result, 2, MPI_INT, MPI_COMM_WORLD);
  });
  // CHECK-NEXT: window: 10 11 12 13
  attempt("window", [](int *own, int *result) {
    MPI_Win window;
    MPI_Win_create(own, 4 * sizeof(int), sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    MPI_Win_fence(0, window);
    MPI_Get(result, 4, MPI_INT, 1 - rank, 0, 4, MPI_INT, window);
    MPI_Win_fence(0, window);
    MPI_Win_free(&window);
  });
  // CHECK-NEXT: file: 2 3 10 11
  attempt("file", [](int *own, int *result) {
    MPI_File file;
    MPI_File_open(MPI_COMM_WORLD, path, MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
    MPI_File_write_at(file, 4 * sizeof(int) * rank, own, 4, MPI_INT, MPI_STATUS_IGNORE);
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_File_read_at(file, 2 * sizeof(int), result, 4, MPI_INT, MPI_STATUS_IGNORE);
    MPI_File_close(&file);
  });
  // CHECK-NEXT: takes device pointers: 1
  if (rank == 0)
    printf("takes device pointers: %d\n", MPIX_Query_cuda_support());

  if (count > 2 && rank == 1) {
    int *numbers, copy[8];
    cudaMalloc(&numbers, 4 * sizeof(int));
    fill<<<1, 4>>>(numbers, 0);
    // FOUND-DAG: error: stream race: unordered {{read by MPI_Sendrecv|write}}
    MPI_Sendrecv(numbers, 4, MPI_INT, 0, 0, copy, 4, MPI_INT, 0, 0, MPI_COMM_SELF, nullptr);
    cudaDeviceSynchronize();
    // FOUND-DAG: :[[@LINE+1]]:{{.*}} error: out-of-bounds read of 32 bytes by MPI_Allreduce
    MPI_Allreduce(numbers, copy, 8, MPI_INT, MPI_MAX, MPI_COMM_SELF);
    MPI_Send(numbers, 8, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_SELF);
    cudaFree(numbers);
  }
  MPI_Finalize();
}
