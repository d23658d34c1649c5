// The checker knows a resource's memory from its mapping to its unmapping.
// RUN: nvcc -I%S/Inputs %s -lEGL -lGL -o %t
// RUN: not softwarp check %t 2>&1 | FileCheck %s --implicit-check-not '{{error:|warning:|wrong}}'
#include "headless.h"

// CHECK: :[[@LINE+1]]:{{.*}} error: write of 4 bytes of memory that was unmapped
__global__ void late(int *numbers) { *numbers = 1; }
// CHECK: note: the address is the start of the 16-byte graphics resource mapped here
// CHECK: note: it was unmapped here

// CHECK: :[[@LINE+1]]:{{.*}} error: out-of-bounds write
__global__ void overrun(int *numbers) { numbers[threadIdx.x] = 1; }
// CHECK: note: the address is 0 bytes past the end of the 16-byte graphics resource

// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}never written
__global__ void follow(int *numbers) { numbers[*numbers & 3] = 0; }

// CHECK: error: stream race: unordered unmapping

// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}that was unmapped
__global__ void paint(cudaSurfaceObject_t surface) { surf2Dwrite(1, surface, 0, 0); }

int main() {
  makeContext("core");
  cudaGraphicsResource_t resource;
  cudaGraphicsGLRegisterBuffer(&resource, makeBuffer(16), cudaGraphicsRegisterFlagsNone);
  int *numbers = mapInts(resource);
  follow<<<1, 1>>>(numbers); // OpenGL may have written it
  cudaGraphicsUnmapResources(1, &resource);
  late<<<1, 1>>>(numbers);
  cudaDeviceSynchronize();

  overrun<<<1, 5>>>(mapInts(resource));
  cudaGraphicsUnmapResources(1, &resource);

  cudaGraphicsResourceSetMapFlags(resource, cudaGraphicsMapFlagsWriteDiscard);
  follow<<<1, 1>>>(mapInts(resource));
  cudaGraphicsUnmapResources(1, &resource);

  cudaStream_t other;
  cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
  numbers = mapInts(resource);
  cudaDeviceSynchronize();
  cudaMemsetAsync(numbers, 0, 16, other);
  cudaGraphicsUnmapResources(1, &resource);
  cudaDeviceSynchronize();

  GLuint texture = makeTexture(GL_TEXTURE_2D);
  glTexStorage2D(GL_TEXTURE_2D, 1, GL_R32I, 2, 2);
  cudaGraphicsGLRegisterImage(&resource, texture, GL_TEXTURE_2D,
                              cudaGraphicsRegisterFlagsSurfaceLoadStore);
  cudaResourceDesc texels = {cudaResourceTypeArray};
  cudaSurfaceObject_t surface;
  cudaGraphicsMapResources(1, &resource);
  cudaGraphicsSubResourceGetMappedArray(&texels.res.array.array, resource, 0, 0);
  cudaCreateSurfaceObject(&surface, &texels);
  cudaGraphicsUnmapResources(1, &resource);
  paint<<<1, 1>>>(surface);
  cudaDeviceSynchronize();
}
