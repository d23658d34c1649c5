// Makes the program's MPI library take device pointers, as a CUDA-aware one does.
//
// Device memory is ordinary memory at another address (engine/AddressSpace.h). So it is enough to
// give MPI that address in place of the program's, and everything else follows: derived types,
// requests, reductions, and transfers that the operating system makes from another process.
//
// The program's calls are redirected as it runs, since a library in front of MPI's would have to be
// linked or preloaded, and `mpirun ./program` does neither. Handling the faults instead would miss
// system calls, which get none. Every argument is an integer or a pointer, so the wrappers need no
// mpi.h, and fit any implementation.
#pragma once

namespace softwarp::device::mpi {

/// Covers the libraries that are loaded now. It is cheap if there are no new ones, or no MPI.
void makeCudaAware();

} // namespace softwarp::device::mpi
