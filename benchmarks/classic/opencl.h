// The harness's OpenCL side. It uses the first CPU device that the loader finds.
#pragma once

#include "../kernels/harness.h"

#define CL_HPP_CL_1_2_DEFAULT_BUILD
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

inline cl::CommandQueue &queue() {
  static cl::CommandQueue only(cl::Context::setDefault(cl::Context(CL_DEVICE_TYPE_CPU)));
  return only;
}

template <class T> struct DeviceArray {
  explicit DeviceArray(size_t count)
      : count(count),
        data(queue().getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE, count * sizeof(T)) {}
  explicit DeviceArray(const Array<T> &values) : DeviceArray(values.size()) { assign(values); }

  void assign(const Array<T> &values) {
    queue().enqueueWriteBuffer(data, CL_TRUE, 0, count * sizeof(T), values.data());
  }
  Array<T> read() const {
    Array<T> values(count);
    queue().enqueueReadBuffer(data, CL_TRUE, 0, count * sizeof(T), values.data());
    return values;
  }

  size_t count;
  cl::Buffer data;
};

struct Extent {
  Extent(int x, int y = 1) : x(x), y(y) {}
  size_t x, y;
};

/// The one kernel in `source`, with its arguments. Like the CUDA program it has no fast maths.
class Kernel {
public:
  template <class... Arguments> Kernel(const char *source, const Arguments &...arguments) {
    cl::Program(source, /*build=*/true).createKernels(&kernels);
    unsigned index = 0;
    (kernels[0].setArg(index++, arguments), ...);
  }

  template <class... Prepare> double time(Extent grid, Extent block, Prepare... prepare) const {
    const auto range = [&](size_t x, size_t y) {
      return grid.y * block.y > 1 ? cl::NDRange(x, y) : cl::NDRange(x);
    };
    const auto launch = [&] {
      queue().enqueueNDRangeKernel(kernels[0], cl::NullRange,
                                   range(grid.x * block.x, grid.y * block.y),
                                   range(block.x, block.y));
      queue().finish();
    };
    return bestMilliseconds(launch, prepare...);
  }

private:
  std::vector<cl::Kernel> kernels;
};
