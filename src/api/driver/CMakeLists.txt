softwarp_api_library(cuda 1
  Arrays.cpp Call.cpp Contexts.cpp Copies.cpp Devices.cpp EntryPoints.cpp Graphics.cpp Graphs.cpp
  Kernels.cpp Link.cpp Memory.cpp Modules.cpp OlderGraphs.cpp Pools.cpp Sharing.cpp Streams.cpp
  TextureReferences.cpp Textures.cpp Values.cpp VirtualMemory.cpp)
softwarp_trace(cuda cuda.h cudaProfiler.h softwarp/gl_driver_api.h)
