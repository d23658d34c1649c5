// The samples' helpers for checking calls and choosing a device.
#ifndef COMMON_HELPER_CUDA_H_
#define COMMON_HELPER_CUDA_H_

#include <cuda_runtime.h>
#include <helper_string.h>

#include <stdint.h>

#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif
#define DEVICE_RESET cudaDeviceReset();

inline const char *_cudaGetErrorEnum(cudaError_t error) { return cudaGetErrorName(error); }
#ifdef __cuda_cuda_h__
inline const char *_cudaGetErrorEnum(CUresult error) {
  const char *name;
  return cuGetErrorName(error, &name) == CUDA_SUCCESS ? name : "<unknown>";
}
#endif
/// For the status codes of libraries, in all of which 0 is success.
template <class Code> inline const char *_cudaGetErrorEnum(Code) { return "<unknown>"; }

template <class Code> inline void check(Code status, const char *call, const char *file, int line) {
  if (!status)
    return;
  fprintf(stderr, "CUDA error at %s:%d code=%d(%s) \"%s\" \n", file, line, int(status),
          _cudaGetErrorEnum(status), call);
  exit(EXIT_FAILURE);
}

inline bool __printLastCudaError(const char *message, const char *file, int line) {
  const cudaError_t error = cudaGetLastError();
  if (error != cudaSuccess)
    fprintf(stderr, "%s(%d) : getLastCudaError() CUDA error : %s : (%d) %s.\n", file, line, message,
            int(error), cudaGetErrorString(error));
  return error != cudaSuccess;
}

inline void __getLastCudaError(const char *message, const char *file, int line) {
  if (__printLastCudaError(message, file, line))
    exit(EXIT_FAILURE);
}

#ifndef checkCudaErrors
#define checkCudaErrors(call) check((call), #call, __FILE__, __LINE__)
#endif
#define getLastCudaError(message) __getLastCudaError(message, __FILE__, __LINE__)
#define printLastCudaError(message) __printLastCudaError(message, __FILE__, __LINE__)

#include "../sdk_devices.h"

inline int gpuDeviceInit(int device) {
  int count;
  checkCudaErrors(cudaGetDeviceCount(&count));
  if (device >= count) {
    fprintf(stderr, "There is no device %d: the last is %d.\n", device, count - 1);
    return -device;
  }
  device = MAX(device, 0);
  cudaDeviceProp properties;
  checkCudaErrors(cudaGetDeviceProperties(&properties, device));
  checkCudaErrors(cudaSetDevice(device));
  printf("gpuDeviceInit() CUDA Device [%d]: \"%s\n", device,
         _ConvertSMVer2ArchName(properties.major, properties.minor));
  return device;
}

/// The emulated devices are all alike.
inline int gpuGetMaxGflopsDeviceId() {
  int count;
  checkCudaErrors(cudaGetDeviceCount(&count));
  return 0;
}

inline int findCudaDevice(int argc, const char **argv) {
  if (checkCmdLineFlag(argc, argv, "device")) {
    const int device = getCmdLineArgumentInt(argc, argv, "device");
    if (device < 0 || gpuDeviceInit(device) < 0)
      exit(EXIT_FAILURE);
    return device;
  }
  const int device = gpuGetMaxGflopsDeviceId();
  cudaDeviceProp properties;
  checkCudaErrors(cudaSetDevice(device));
  checkCudaErrors(cudaGetDeviceProperties(&properties, device));
  printf("GPU Device %d: \"%s\" with compute capability %d.%d\n\n", device,
         _ConvertSMVer2ArchName(properties.major, properties.minor), properties.major,
         properties.minor);
  return device;
}

/// No emulated device is an integrated one.
inline int findIntegratedGPU() { return -1; }

inline bool checkCudaCapabilities(int major, int minor) {
  int device;
  cudaDeviceProp properties;
  checkCudaErrors(cudaGetDevice(&device));
  checkCudaErrors(cudaGetDeviceProperties(&properties, device));
  return properties.major * 10 + properties.minor >= major * 10 + minor;
}

#endif
