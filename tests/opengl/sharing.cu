// Each kind of object goes from OpenGL to CUDA and back, whatever state the program has set, and
// leaves that state alone.
// RUN: nvcc -I%S/Inputs %s -lcuda -lEGL -lGL -o %t
// RUN: %t compatibility 2>&1 | FileCheck %s --implicit-check-not '{{wrong|softwarp}}'
// RUN: %t core 2>&1 | FileCheck %s --implicit-check-not '{{wrong|softwarp}}'
// RUN: %t es 2>&1 | FileCheck %s --implicit-check-not '{{wrong|softwarp}}'
#include "headless.h"

#include <algorithm>
#include <cudaGL.h>
#include <unistd.h>
#include <vector>

using Bytes = std::vector<unsigned char>;
std::string profile;

/// No float that is made of these bytes is a NaN or subnormal.
Bytes pattern(size_t count, unsigned seed) {
  Bytes bytes(count);
  for (size_t i = 0; i < count; ++i)
    bytes[i] = 0x10 + (i * 7 + seed * 13) % 0x5b;
  return bytes;
}

/// While it lasts, the state would spoil any plain transfer.
struct AwkwardState {
  AwkwardState() {
    buffer = makeBuffer(4);
    set(true);
    glEnable(0); // leaves an error pending
    before = snapshot();
  }
  ~AwkwardState() {
    EXPECT(snapshot() == before);
    EXPECT(glGetError() == GL_INVALID_ENUM && glGetError() == GL_NO_ERROR);
    set(false);
    glDeleteBuffers(1, &buffer);
  }

  void set(bool awkward) const {
    for (GLenum target : {GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER, GL_COPY_READ_BUFFER})
      glBindBuffer(target, awkward ? buffer : 0);
    for (GLenum mode : {GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT})
      glPixelStorei(mode, awkward ? 8 : 1);
    for (GLenum mode : {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS,
                        GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
                        GL_UNPACK_SKIP_IMAGES, GL_UNPACK_IMAGE_HEIGHT})
      glPixelStorei(mode, awkward ? 11 : 0);
    if (profile != "es")
      for (GLenum mode :
           {GL_PACK_SWAP_BYTES, GL_UNPACK_SWAP_BYTES, GL_PACK_SKIP_IMAGES, GL_PACK_IMAGE_HEIGHT})
        glPixelStorei(mode, awkward);
    if (profile == "compatibility")
      for (GLenum mode : {GL_RED_BIAS, GL_GREEN_BIAS, GL_BLUE_BIAS, GL_ALPHA_BIAS})
        glPixelTransferf(mode, awkward);
  }

  static std::vector<int> snapshot() {
    std::vector<int> values;
    for (GLenum what :
         {GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING, GL_COPY_READ_BUFFER_BINDING,
          GL_COPY_WRITE_BUFFER_BINDING, GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_3D,
          GL_RENDERBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING, GL_PACK_ALIGNMENT,
          GL_UNPACK_ROW_LENGTH, profile == "compatibility" ? GL_RED_BIAS : GL_PACK_SKIP_ROWS})
      glGetIntegerv(what, &values.emplace_back());
    return values;
  }

  GLuint buffer;
  std::vector<int> before;
};

__global__ void add(int *numbers, int amount) { numbers[threadIdx.x] += amount; }

bool holds(GLuint buffer, const std::vector<int> &expected) {
  const size_t bytes = expected.size() * sizeof(int);
  GLuint copy = makeBuffer(bytes);
  glBindBuffer(GL_COPY_READ_BUFFER, buffer);
  glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_ARRAY_BUFFER, 0, 0, bytes);
  bool same =
      !memcmp(glMapBufferRange(GL_ARRAY_BUFFER, 0, bytes, GL_MAP_READ_BIT), &expected[0], bytes);
  glDeleteBuffers(1, &copy);
  return same;
}

void buffers() {
  const int numbers[] = {1, 2, 3, 4};
  GLuint names[] = {makeBuffer(8, numbers), makeBuffer(0)};
  glBufferStorage(GL_ARRAY_BUFFER, 8, numbers, 0); // neither readable nor writable
  cudaGraphicsResource_t resources[2];
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  int *pointer;
  size_t bytes;
  {
    AwkwardState awkward;
    for (int i : {0, 1})
      OK(cudaGraphicsGLRegisterBuffer(&resources[i], names[i], cudaGraphicsRegisterFlagsNone));
    OK(cudaGraphicsMapResources(2, resources, stream));
    cudaLaunchHostFunc(stream, [](void *) { usleep(20000); }, nullptr);
    for (int i : {0, 1}) {
      OK(cudaGraphicsResourceGetMappedPointer((void **)&pointer, &bytes, resources[i]));
      add<<<1, bytes / sizeof(int), 0, stream>>>(pointer, 10);
    }
    OK(cudaGraphicsUnmapResources(2, resources, stream));
  }
  EXPECT(holds(names[0], {11, 12}) && holds(names[1], {11, 12}));
  EXPECT(mapInts(resources[1]) == pointer);
  add<<<1, 2>>>(pointer, 10);
  OK(cudaGraphicsUnregisterResource(resources[1]));
  EXPECT(holds(names[1], {21, 22}));

  glBindBuffer(GL_ARRAY_BUFFER, names[0]);
  glBufferData(GL_ARRAY_BUFFER, sizeof numbers, numbers, GL_STATIC_DRAW);
  OK(cudaGraphicsResourceSetMapFlags(resources[0], cudaGraphicsMapFlagsReadOnly));
  int last;
  OK(cudaMemcpy(&last, mapInts(resources[0]) + 3, sizeof last, cudaMemcpyDeviceToHost));
  OK(cudaGraphicsUnmapResources(1, resources));
  EXPECT(last == 4);
  // CHECK: softwarp: warning: CUDA wrote to a resource that was mapped as read-only
  add<<<1, 4>>>(mapInts(resources[0]), 1);
  OK(cudaGraphicsUnmapResources(1, resources));
  EXPECT(holds(names[0], {2, 3, 4, 5}));
}

void olderCallsAndDriver() {
  const int zero = 0;
  GLuint buffer = makeBuffer(sizeof zero, &zero);
  int *pointer, device = -1;
  unsigned count = 0;
  OK(cudaGLSetGLDevice(0));
  OK(cudaGLGetDevices(&count, &device, 1, cudaGLDeviceListAll));
  EXPECT(count == 1 && device == 0);
  OK(cudaGLRegisterBufferObject(buffer));
  OK(cudaGLSetBufferObjectMapFlags(buffer, cudaGLMapFlagsNone));
  OK(cudaGLMapBufferObject((void **)&pointer, buffer));
  add<<<1, 1>>>(pointer, 1);
  OK(cudaGLUnmapBufferObject(buffer));
  OK(cudaGLMapBufferObjectAsync((void **)&pointer, buffer, 0));
  add<<<1, 1>>>(pointer, 2);
  OK(cudaGLUnmapBufferObjectAsync(buffer, 0));
  OK(cudaGLUnregisterBufferObject(buffer));
  EXPECT(cudaGLUnmapBufferObject(buffer) == cudaErrorInvalidValue && holds(buffer, {3}));

  CUcontext context;
  CUdeviceptr address;
  CUgraphicsResource resource;
  size_t bytes;
  OK(cuInit(0));
  OK(cuGLGetDevices(&count, &device, 1, CU_GL_DEVICE_LIST_CURRENT_FRAME));
  OK(cuGLCtxCreate(&context, 0, device));
  OK(cuGLInit());
  OK(cuGLRegisterBufferObject(buffer));
  OK(cuGLMapBufferObject(&address, &bytes, buffer));
  OK(cuMemsetD32(address, 7, bytes / 4));
  OK(cuGLUnmapBufferObject(buffer));
  OK(cuGLUnregisterBufferObject(buffer));
  EXPECT(holds(buffer, {7}));
  OK(cuGraphicsGLRegisterBuffer(&resource, buffer, CU_GRAPHICS_REGISTER_FLAGS_NONE));
  OK(cuGraphicsResourceSetMapFlags(resource, CU_GRAPHICS_MAP_RESOURCE_FLAGS_WRITE_DISCARD));
  OK(cuGraphicsMapResources(1, &resource, 0));
  OK(cuGraphicsResourceGetMappedPointer(&address, &bytes, resource));
  OK(cuMemsetD32(address, 8, bytes / 4));
  OK(cuGraphicsUnmapResources(1, &resource, 0));
  EXPECT(holds(buffer, {8}));
  OK(cuCtxDestroy(context));
  EXPECT(cudaGraphicsUnregisterResource((cudaGraphicsResource_t)resource) ==
         cudaErrorInvalidResourceHandle);
}

struct Format {
  GLenum internal, channels, type;
  cudaChannelFormatDesc inCuda;

  size_t bytes() const { return (inCuda.x + inCuda.y + inCuda.z + inCuda.w) / 8; }
};

/// Replaces what the array holds, and returns that.
Bytes exchange(cudaArray_t array, const Format &format, Bytes next) {
  cudaChannelFormatDesc channels;
  cudaMemcpy3DParms out = {.srcArray = array, .kind = cudaMemcpyDefault};
  OK(cudaArrayGetInfo(&channels, &out.extent, nullptr, array));
  EXPECT(!memcmp(&channels, &format.inCuda, sizeof channels));
  auto &[width, height, depth] = out.extent;
  depth = std::max<size_t>(depth, 1);
  Bytes old(width * height * depth * format.bytes());
  out.dstPtr = {&old[0], width * format.bytes(), width, height};
  cudaMemcpy3DParms in = {.srcPtr = out.dstPtr, .dstArray = array, .extent = out.extent};
  in.srcPtr.ptr = &next[0];
  in.kind = cudaMemcpyDefault;
  OK(cudaMemcpy3D(&out) || cudaMemcpy3D(&in));
  return old;
}

/// What CUDA writes is read back by a second resource, which can only have it from OpenGL.
void roundTrip(GLenum target, const Format &format) {
  const bool isCube = target == GL_TEXTURE_CUBE_MAP, isVolume = target == GL_TEXTURE_3D;
  const int levels = target == GL_TEXTURE_RECTANGLE || target == GL_RENDERBUFFER ? 1 : 2;
  const int layers = isCube ? 6 : target == GL_TEXTURE_2D_ARRAY ? 3 : 1;
  const auto width = [&](int level) { return 7 >> level; };
  const auto height = [&](int level) { return (isCube ? 7 : 3) >> level; };
  const auto depth = [&](int level) { return isVolume ? 4 >> level : 1; };
  const auto texels = [&](int level, int layer, int age) {
    return pattern(width(level) * height(level) * depth(level) * format.bytes(),
                   level + 2 * layer + 20 * age);
  };

  const GLenum filled = target == GL_RENDERBUFFER ? GL_TEXTURE_2D : target;
  GLuint name = makeTexture(filled);
  for (GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    glTexParameteri(filled, filter, GL_NEAREST);
  glTexParameteri(filled, GL_TEXTURE_MAX_LEVEL, levels - 1);
  for (int level = 0; level < levels; ++level) {
    Bytes all;
    for (int layer = 0; layer < layers; ++layer) {
      const Bytes one = texels(level, layer, 0);
      all.insert(all.end(), one.begin(), one.end());
      if (!isVolume && target != GL_TEXTURE_2D_ARRAY)
        glTexImage2D(isCube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + layer : filled, level,
                     format.internal, width(level), height(level), 0, format.channels, format.type,
                     &one[0]);
    }
    if (isVolume || target == GL_TEXTURE_2D_ARRAY)
      glTexImage3D(target, level, format.internal, width(level), height(level),
                   depth(level) * layers, 0, format.channels, format.type, &all[0]);
  }
  if (const GLuint texture = name; target == GL_RENDERBUFFER) {
    glGenRenderbuffers(1, &name);
    glBindRenderbuffer(target, name);
    glRenderbufferStorage(target, format.internal, 7, 3);
    glCopyImageSubData(texture, filled, 0, 0, 0, 0, name, target, 0, 0, 0, 0, 7, 3, 1);
    glBindRenderbuffer(target, 0);
  }
  glBindTexture(filled, 0);

  AwkwardState awkward;
  for (int age : {0, 1}) {
    cudaGraphicsResource_t resource;
    cudaArray_t array;
    OK(cudaGraphicsGLRegisterImage(&resource, name, target, cudaGraphicsRegisterFlagsNone));
    OK(cudaGraphicsMapResources(1, &resource));
    for (int level = 0; level < levels; ++level)
      for (int layer = 0; layer < layers; ++layer)
        if (cudaGraphicsSubResourceGetMappedArray(&array, resource, layer, level) ||
            exchange(array, format, texels(level, layer, age + 1)) != texels(level, layer, age))
          printf("wrong texels in target %#x, format %#x, pass %d\n", target, format.internal, age);
    EXPECT(cudaGraphicsSubResourceGetMappedArray(&array, resource, layers, 0) == 1);
    EXPECT(cudaGraphicsSubResourceGetMappedArray(&array, resource, 0, levels) == 1);
    OK(cudaGraphicsUnmapResources(1, &resource));
    OK(cudaGraphicsUnregisterResource(resource));
  }
}

Format format(GLenum internal, GLenum channels, int count, GLenum type) {
  const bool isSigned = type == GL_BYTE || type == GL_SHORT || type == GL_INT;
  const int bits = type <= GL_UNSIGNED_BYTE                             ? 8
                   : type <= GL_UNSIGNED_SHORT || type == GL_HALF_FLOAT ? 16
                                                                        : 32;
  return {internal, channels, type,
          cudaCreateChannelDesc(bits, count > 1 ? bits : 0, count > 2 ? bits : 0,
                                count > 2 ? bits : 0,
                                type >= GL_FLOAT ? cudaChannelFormatKindFloat
                                : isSigned       ? cudaChannelFormatKindSigned
                                                 : cudaChannelFormatKindUnsigned)};
}

#define COLOURS(size, integer, type)                                                               \
  format(GL_R##size, GL_RED##integer, 1, type), format(GL_RG##size, GL_RG##integer, 2, type),      \
      format(GL_RGBA##size, GL_RGBA##integer, 4, type)
#define GREYS(size, pairSize, integer, type)                                                       \
  format(GL_ALPHA##size, GL_ALPHA##integer, 1, type),                                              \
      format(GL_LUMINANCE##size, GL_LUMINANCE##integer, 1, type),                                  \
      format(GL_INTENSITY##size, GL_LUMINANCE##integer, 1, type),                                  \
      format(GL_LUMINANCE##pairSize, GL_LUMINANCE_ALPHA##integer, 2, type)
#define INTEGER_GREYS(size, type) GREYS(size##_EXT, _ALPHA##size##_EXT, _INTEGER_EXT, type)

void images() {
  for (GLenum target : {GL_TEXTURE_2D, GL_TEXTURE_RECTANGLE, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D,
                        GL_TEXTURE_2D_ARRAY, GL_RENDERBUFFER})
    if (profile != "es" || target != GL_TEXTURE_RECTANGLE)
      for (const Format &each :
           {COLOURS(8, , GL_UNSIGNED_BYTE), COLOURS(16, , GL_UNSIGNED_SHORT),
            COLOURS(16F, , GL_HALF_FLOAT), COLOURS(32F, , GL_FLOAT),
            COLOURS(8UI, _INTEGER, GL_UNSIGNED_BYTE), COLOURS(16UI, _INTEGER, GL_UNSIGNED_SHORT),
            COLOURS(32UI, _INTEGER, GL_UNSIGNED_INT), COLOURS(8I, _INTEGER, GL_BYTE),
            COLOURS(16I, _INTEGER, GL_SHORT), COLOURS(32I, _INTEGER, GL_INT)})
        if (profile != "es" || each.internal != GL_RG16) // which Mesa does not give back there
          roundTrip(target, each);
  if (profile != "compatibility")
    return;
  for (const Format &each :
       {format(GL_RGBA, GL_RGBA, 4, GL_UNSIGNED_BYTE), format(4, GL_RGBA, 4, GL_UNSIGNED_BYTE),
        format(GL_RG, GL_RG, 2, GL_UNSIGNED_BYTE), format(GL_RED, GL_RED, 1, GL_UNSIGNED_BYTE),
        GREYS(, _ALPHA, , GL_UNSIGNED_BYTE), GREYS(8, 8_ALPHA8, , GL_UNSIGNED_BYTE),
        GREYS(16, 16_ALPHA16, , GL_UNSIGNED_SHORT), GREYS(16F_ARB, _ALPHA16F_ARB, , GL_HALF_FLOAT),
        GREYS(32F_ARB, _ALPHA32F_ARB, , GL_FLOAT), INTEGER_GREYS(8UI, GL_UNSIGNED_BYTE),
        INTEGER_GREYS(16UI, GL_UNSIGNED_SHORT), INTEGER_GREYS(32UI, GL_UNSIGNED_INT),
        INTEGER_GREYS(8I, GL_BYTE), INTEGER_GREYS(16I, GL_SHORT), INTEGER_GREYS(32I, GL_INT)})
    roundTrip(GL_TEXTURE_2D, each);
}

__global__ void sample(float *result, cudaTextureObject_t cube) {
  *result = texCubemapLod<float>(cube, 0, -1, 0, 1);
}

void mipmappedCube() {
  GLuint cube = makeTexture(GL_TEXTURE_CUBE_MAP);
  glTexStorage2D(GL_TEXTURE_CUBE_MAP, 2, GL_R32F, 2, 2);
  const float marked = 42;
  glTexSubImage2D(GL_TEXTURE_CUBE_MAP_NEGATIVE_Y, 1, 0, 0, 1, 1, GL_RED, GL_FLOAT, &marked);
  cudaGraphicsResource_t resource;
  cudaResourceDesc texels = {cudaResourceTypeMipmappedArray};
  const cudaTextureDesc sampling = {.normalizedCoords = 1, .maxMipmapLevelClamp = 1};
  cudaTextureObject_t texture;
  float *result;
  cudaMallocManaged(&result, sizeof *result);
  OK(cudaGraphicsGLRegisterImage(&resource, cube, GL_TEXTURE_CUBE_MAP,
                                 cudaGraphicsRegisterFlagsReadOnly));
  OK(cudaGraphicsMapResources(1, &resource));
  OK(cudaGraphicsResourceGetMappedMipmappedArray(&texels.res.mipmap.mipmap, resource));
  OK(cudaCreateTextureObject(&texture, &texels, &sampling, nullptr));
  sample<<<1, 1>>>(result, texture);
  OK(cudaGraphicsUnmapResources(1, &resource) || cudaDeviceSynchronize());
  EXPECT(*result == marked);
}

void refusals() {
  GLuint buffer = makeBuffer(4), texture = makeTexture(GL_TEXTURE_2D);
  cudaGraphicsResource_t resource, twice[2];
  cudaArray_t array;
  void *pointer;
  // CHECK: softwarp: error: cudaGraphicsGLRegisterBuffer: OpenGL's buffer 9999 does not exist
  EXPECT(cudaGraphicsGLRegisterBuffer(&resource, 9999, 0) == cudaErrorInvalidValue);
  // CHECK: softwarp: error: cudaGraphicsGLRegisterImage: OpenGL's texture {{.*}} has no storage
  EXPECT(cudaGraphicsGLRegisterImage(&resource, texture, GL_TEXTURE_2D, 0) == 1);
  // CHECK: softwarp: error: {{.*}} has another target
  EXPECT(cudaGraphicsGLRegisterImage(&resource, texture, GL_TEXTURE_3D, 0) == 1);
  // CHECK: softwarp: error: {{.*}} CUDA cannot share OpenGL's format 0x8051
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, 2, 2, 0, GL_RGB, GL_UNSIGNED_BYTE, nullptr);
  EXPECT(cudaGraphicsGLRegisterImage(&resource, texture, GL_TEXTURE_2D, 0) == 1);
  EXPECT(cudaGraphicsGLRegisterBuffer(&resource, buffer, 3) == cudaErrorInvalidValue);

  OK(cudaGraphicsGLRegisterBuffer(&resource, buffer, 0));
  twice[0] = twice[1] = resource;
  EXPECT(cudaGraphicsMapResources(2, twice) == cudaErrorInvalidResourceHandle);
  EXPECT(cudaGraphicsUnmapResources(1, &resource) == cudaErrorNotMapped);
  EXPECT(cudaGraphicsResourceGetMappedPointer(&pointer, nullptr, resource) == cudaErrorNotMapped);
  // CHECK: softwarp: error: cudaGraphicsMapResources: {{.*}} is mapped by glMapBuffer
  glMapBufferRange(GL_ARRAY_BUFFER, 0, 4, GL_MAP_READ_BIT);
  EXPECT(cudaGraphicsMapResources(1, &resource) == cudaErrorAlreadyMapped);
  glUnmapBuffer(GL_ARRAY_BUFFER);
  EXPECT(cudaFree(mapInts(resource)) == cudaErrorInvalidValue);
  EXPECT(cudaGraphicsMapResources(1, &resource) == cudaErrorAlreadyMapped);
  EXPECT(cudaGraphicsSubResourceGetMappedArray(&array, resource, 0, 0) ==
         cudaErrorNotMappedAsArray);
  EXPECT(glGetError() == GL_NO_ERROR);

  // CHECK: softwarp: error: cudaGraphicsUnmapResources: this thread has no current OpenGL context
  eglMakeCurrent(eglGetCurrentDisplay(), nullptr, nullptr, nullptr);
  EXPECT(cudaGraphicsUnmapResources(1, &resource) == cudaErrorInvalidGraphicsContext);
  OK(cudaGraphicsUnregisterResource(resource));
}

int main(int, char **arguments) {
  setbuf(stdout, nullptr);
  makeContext(profile = arguments[1]);
  buffers();
  images();
  mipmappedCube();
  olderCallsAndDriver();
  cudaSetDevice(0);
  refusals();
  puts("done"); // CHECK: done
}
