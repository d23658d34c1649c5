// cuBLASXt, and cuFFT's callbacks and plans for several devices, against sums by definition.
// RUN: nvcc -rdc=true %s -lcublas -lcufft -o %t
// RUN: softwarp check --strict --devices 3 --checks all,-api-error %t 2>&1 | FileCheck %s
#include <algorithm>
#include <complex>
#include <cublasXt.h>
#include <cufftXt.h>
#include <vector>

using Complex = std::complex<float>;
using Signal = std::vector<Complex>;

Signal ramp(size_t count) {
  Signal signal(count);
  for (size_t i = 0; i < count; ++i)
    signal[i] = {float(i * i % 7), float(i % 3)};
  return signal;
}

/// Of each array of `rows` by `columns` in a batch.
Signal transform(const Signal &input, int rows, int columns) {
  Signal output(input.size());
  const size_t size = rows * columns;
  for (size_t to = 0; to < input.size(); ++to)
    for (size_t from = 0; from < size; ++from)
      output[to] +=
          input[to / size * size + from] *
          Complex(std::polar(1.0, -2 * M_PI *
                                      (double(to % size / columns * (from / columns)) / rows +
                                       double(to % columns * (from % columns)) / columns)));
  return output;
}

void compare(const char *what, const Complex *found, const Signal &wanted) {
  const auto isClose = [](Complex a, Complex b) { return std::abs(a - b) < 0.01f; };
  printf("%s: %s\n", what,
         std::equal(wanted.begin(), wanted.end(), found, isClose) ? "same" : "differs");
}

void products() {
  cublasXtHandle_t handle;
  cublasXtCreate(&handle);
  int devices[] = {0, 2, 3};
  // CHECK: select: 7 0
  printf("select: %d", cublasXtDeviceSelect(handle, 3, devices));
  printf(" %d\n", cublasXtDeviceSelect(handle, 2, devices));
  const float a[] = {1, 2, 3, 4}, two = 2, one = 1;
  float c[] = {1, 1, 1, 1}, *b;
  cudaMallocManaged(&b, sizeof a);
  std::fill_n(b, 4, 10);
  // CHECK-NEXT: gemm: 81 121 81 121
  cublasXtSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &two, a, 2, b, 2, &one, c, 2);
  printf("gemm: %g %g %g %g\n", c[0], c[1], c[2], c[3]);
  // CHECK-NEXT: trsm: 10 -2.5
  cublasXtStrsm(handle, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT,
                2, 1, &one, a, 2, b, 2);
  printf("trsm: %g %g\n", b[0], b[1]);
  cudaFree(b);
  cublasXtDestroy(handle);
}

__device__ cufftReal widen(void *bytes, size_t offset, void *, void *) {
  return static_cast<char *>(bytes)[offset];
}
__device__ void scale(void *data, size_t offset, cufftComplex value, void *factor, void *) {
  const float by = *static_cast<float *>(factor);
  static_cast<cufftComplex *>(data)[offset] = {value.x * by, value.y * by};
}
__managed__ cufftCallbackLoadR load = widen;
__managed__ cufftCallbackStoreC store = scale;
__managed__ char samples[3 * 8];
__managed__ cufftComplex bins[3 * 5];

void callbacks() {
  Signal input = ramp(3 * 8), wanted;
  for (int i = 0; i < 3 * 8; ++i)
    input[i] = samples[i] = char(input[i].real());
  const Signal all = transform(input, 1, 8);
  for (int i = 0; i < 3 * 5; ++i)
    wanted.push_back(all[i / 5 * 8 + i % 5] * 0.5f);

  cufftHandle plan;
  cufftPlan1d(&plan, 8, CUFFT_R2C, 3);
  float *factor;
  cudaMallocManaged(&factor, sizeof *factor);
  *factor = 0.5f;
  void *stray = factor;
  fflush(stdout);
  // CHECK-NEXT: cufftXtSetCallback: the callback is not the device's address of a function
  // CHECK-NEXT: refused: 4 3
  printf("refused: %d %d\n", cufftXtSetCallback(plan, &stray, CUFFT_CB_LD_REAL, nullptr),
         cufftXtSetCallback(plan, (void **)&load, CUFFT_CB_LD_COMPLEX, nullptr));
  cufftXtSetCallback(plan, (void **)&load, CUFFT_CB_LD_REAL, nullptr);
  cufftXtSetCallback(plan, (void **)&store, CUFFT_CB_ST_COMPLEX, (void **)&factor);
  cufftExecR2C(plan, (cufftReal *)samples, bins);
  cudaDeviceSynchronize();
  // CHECK-NEXT: callbacks: same
  compare("callbacks", (Complex *)bins, wanted);
  cufftDestroy(plan);
  cudaFree(factor);
}

/// `lastSlab` lists the elements that the third device is to hold afterwards.
void divided(int batch, int rows, int columns, std::vector<int> lastSlab) {
  cufftHandle plan;
  cufftCreate(&plan);
  int devices[] = {0, 1, 2}, sizes[] = {rows, columns};
  size_t workBytes[3];
  cufftXtSetGPUs(plan, 3, devices);
  cufftMakePlanMany(plan, 2, sizes, nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2C, batch, workBytes);
  Signal signal = ramp(batch * rows * columns), found(signal.size()), slab;
  cudaLibXtDesc *array;
  cufftXtMalloc(plan, &array, CUFFT_XT_FORMAT_INPLACE);
  cufftXtMemcpy(plan, array, signal.data(), CUFFT_COPY_HOST_TO_DEVICE);
  cufftXtExecDescriptorC2C(plan, array, array, CUFFT_FORWARD);
  cufftXtMemcpy(plan, found.data(), array, CUFFT_COPY_DEVICE_TO_HOST);
  const Signal wanted = transform(signal, rows, columns);
  compare("whole", found.data(), wanted);

  for (const int element : lastSlab)
    slab.push_back(wanted[element]);
  cudaMemcpy(found.data(), array->descriptor->data[2], slab.size() * sizeof(Complex),
             cudaMemcpyDefault);
  compare("slab", found.data(), slab);

  cufftXtExecDescriptorC2C(plan, array, array, CUFFT_INVERSE);
  cufftXtMemcpy(plan, found.data(), array, CUFFT_COPY_DEVICE_TO_HOST);
  for (Complex &value : signal)
    value *= float(rows * columns);
  compare("back", found.data(), signal);
  cufftXtFree(array);
  cufftDestroy(plan);
}

int main() {
  products();
  callbacks();
  // CHECK-COUNT-6: {{whole|slab|back}}: same
  divided(1, 4, 7, {5, 6, 12, 13, 19, 20, 26, 27});
  divided(4, 2, 2, {12, 13, 14, 15});
}
// CHECK-NEXT: 0 errors and 0 warnings
