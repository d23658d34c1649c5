// One thread's share of a launch: it claims clusters of blocks and runs them until none is left.
#pragma once

#include "engine/Grid.h"

namespace softwarp::engine {

class Cluster;

void work(Grid &grid, unsigned worker);

/// What the calling thread is running. It fits two registers, as kernels ask for each lane.
struct Running {
  Dim3 block() const;

  const Launch &launch;
  Cluster &cluster;
};
Running running();

/// The bytes behind `address` if the launch may access them so, else an address that faults.
const void *admitHost(const void *address, uint32_t bytes, uint32_t writes);

} // namespace softwarp::engine
