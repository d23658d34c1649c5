// In a window of GLX's, kernels make a texture and the vertices of the diamond that it is drawn on.
// RUN: nvcc %s -lGL -lX11 -o %t
// RUN: xvfb-run --auto-servernum --server-args='-screen 0 256x256x24' softwarp check --strict %t \
// RUN:   | FileCheck %s
// CHECK:      frame 0: centre 255 255 0, right 222 130 0, above 130 222 0, corner 0 0 51
// CHECK-NEXT: frame 1: centre 255 255 200, right 222 130 200, above 130 222 200, corner 0 0 51
#define GL_GLEXT_PROTOTYPES
#include <GL/glx.h>
#include <cuda_gl_interop.h>
#include <helper_cuda_gl.h>

constexpr int size = 256, half = size / 2;

/// Red grows to the right and green upwards, around a bright disc.
__global__ void paint(cudaSurfaceObject_t surface, unsigned char blue) {
  const int x = threadIdx.x, y = blockIdx.x;
  const bool inDisc = hypotf(x - half, y - half) < 40;
  surf2Dwrite(make_uchar4(inDisc ? 255 : x, inDisc ? 255 : y, blue, 255), surface, 4 * x, y);
}

/// Positions, and the texture's coordinates at them.
__global__ void placeCorners(float4 *corners) {
  const float x = cospif(threadIdx.x / 2.0f), y = sinpif(threadIdx.x / 2.0f);
  corners[threadIdx.x] = make_float4(x, y, (x + 1) / 2, (y + 1) / 2);
}

void openWindow() {
  Display *display = XOpenDisplay(nullptr);
  int wishes[] = {GLX_RGBA, GLX_RED_SIZE, 8, GLX_DOUBLEBUFFER, None};
  XVisualInfo *visual = glXChooseVisual(display, 0, wishes);
  const Window root = DefaultRootWindow(display);
  XSetWindowAttributes attributes = {};
  attributes.colormap = XCreateColormap(display, root, visual->visual, AllocNone);
  const Window window = XCreateWindow(display, root, 0, 0, size, size, 0, visual->depth,
                                      InputOutput, visual->visual, CWColormap, &attributes);
  XMapWindow(display, window);
  glXMakeCurrent(display, window, glXCreateContext(display, visual, nullptr, True));
}

int main(int count, const char **arguments) {
  openWindow();
  findCudaGLDevice(count, arguments);
  GLuint buffer, texture;
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, 4 * sizeof(float4), nullptr, GL_DYNAMIC_DRAW);
  glVertexPointer(2, GL_FLOAT, sizeof(float4), nullptr);
  glTexCoordPointer(2, GL_FLOAT, sizeof(float4), (void *)sizeof(float2));
  glEnableClientState(GL_VERTEX_ARRAY);
  glEnableClientState(GL_TEXTURE_COORD_ARRAY);
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, size, size);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glEnable(GL_TEXTURE_2D);
  glClearColor(0, 0, 0.2f, 1);

  cudaGraphicsResource_t resources[2];
  checkCudaErrors(
      cudaGraphicsGLRegisterBuffer(&resources[0], buffer, cudaGraphicsRegisterFlagsWriteDiscard));
  checkCudaErrors(cudaGraphicsGLRegisterImage(&resources[1], texture, GL_TEXTURE_2D,
                                              cudaGraphicsRegisterFlagsSurfaceLoadStore));
  cudaSurfaceObject_t surface = 0; // made once, for every mapping
  static uchar3 pixels[size][size];
  for (int frame : {0, 1}) {
    float4 *corners;
    cudaResourceDesc texels = {cudaResourceTypeArray};
    checkCudaErrors(cudaGraphicsMapResources(2, resources));
    cudaGraphicsResourceGetMappedPointer((void **)&corners, nullptr, resources[0]);
    cudaGraphicsSubResourceGetMappedArray(&texels.res.array.array, resources[1], 0, 0);
    if (!surface)
      cudaCreateSurfaceObject(&surface, &texels);
    placeCorners<<<1, 4>>>(corners);
    paint<<<size, size>>>(surface, 200 * frame);
    checkCudaErrors(cudaGraphicsUnmapResources(2, resources));

    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLE_FAN, 0, 4);
    glReadPixels(0, 0, size, size, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    SDK_CHECK_ERROR_GL();
    const auto show = [&](const char *name, int x, int y) {
      printf("%s %d %d %d", name, pixels[y][x].x, pixels[y][x].y, pixels[y][x].z);
    };
    printf("frame %d: ", frame);
    show("centre", half, half), show(", right", 222, 130), show(", above", 130, 222);
    show(", corner", 5, 5), puts("");
  }
}
