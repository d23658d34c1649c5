// The runtime loads code while the program runs, and takes the kernels' handles for its launches.
#include <cstdio>

#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

const char code[] = R"(
.version 8.0
.target sm_90
.address_size 64
.global .u32 total = 40;
.global .attribute(.managed) .u32 shared_with_host = 7;
.entry add(.param .u32 amount) {
  .reg .u32 value;
  ld.param.u32 value, [amount];
  red.global.add.u32 [total], value;
  ret;
}
)";

void use(cudaLibrary_t library) {
  unsigned count = 0;
  cudaKernel_t kernel, listed = nullptr;
  SHOW(cudaLibraryGetKernel(&kernel, library, "absent"));
  SHOW(cudaLibraryGetKernel(&kernel, library, "add"));
  SHOW(cudaLibraryGetKernelCount(&count, library));
  SHOW(cudaLibraryEnumerateKernels(&listed, 1, library));
  printf("%u kernel, listed: %d\n", count, listed == kernel);

  const auto attribute = cudaFuncAttributeMaxDynamicSharedMemorySize;
  int amount = 1, total = 0;
  void *arguments[] = {&amount}, *address;
  SHOW(cudaLaunchKernel(kernel, 1, 2, arguments, 60000));
  SHOW(cudaKernelSetAttributeForDevice(kernel, attribute, 60000, 99));
  SHOW(cudaKernelSetAttributeForDevice(kernel, attribute, 60000, 0));
  SHOW(cudaLaunchKernel(kernel, 1, 2, arguments, 60000));

  size_t bytes = 0;
  SHOW(cudaLibraryGetGlobal(&address, &bytes, library, "absent"));
  SHOW(cudaLibraryGetGlobal(nullptr, nullptr, library, "total"));
  SHOW(cudaLibraryGetGlobal(&address, &bytes, library, "total"));
  SHOW(cudaMemcpy(&total, address, bytes, cudaMemcpyDeviceToHost));
  printf("total: %d\n", total);
  SHOW(cudaLibraryGetManaged(&address, nullptr, library, "total"));
  SHOW(cudaLibraryGetManaged(&address, nullptr, library, "shared_with_host"));
  printf("managed: %d\n", *static_cast<int *>(address));
}

int main() {
  cudaLibrary_t library;
  SHOW(cudaLibraryLoadFromFile(&library, "no such file", nullptr, nullptr, 0, nullptr, nullptr, 0));
  SHOW(cudaLibraryLoadData(nullptr, code, nullptr, nullptr, 0, nullptr, nullptr, 0));
  SHOW(cudaGetLastError());

  char log[100] = "stale";
  cudaJitOption options[] = {cudaJitErrorLogBuffer, cudaJitErrorLogBufferSizeBytes};
  void *values[] = {log, reinterpret_cast<void *>(sizeof log)};
  cudaLibraryOption preserved = cudaLibraryBinaryIsPreserved;
  void *yes = reinterpret_cast<void *>(1);
  SHOW(cudaLibraryLoadData(&library, code, options, values, 2, &preserved, &yes, 1));
  use(library);
  SHOW(cudaLibraryUnload(library));
  SHOW(cudaLibraryUnload(nullptr));
}
