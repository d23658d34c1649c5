softwarp_api_library(cudart 13
  Arrays.cpp Call.cpp Copies.cpp Devices.cpp DriverEntryPoints.cpp Graphics.cpp Graphs.cpp
  Kernels.cpp Legacy.cpp Libraries.cpp Memory.cpp Nvtx.cpp PerThread.cpp Pools.cpp Properties.cpp
  Registration.cpp Registry.cpp Sharing.cpp Streams.cpp TextureReferences.cpp Textures.cpp
  Unimplemented.cpp)
softwarp_trace(cudart cuda_runtime_api.h cuda_profiler_api.h softwarp/gl_runtime_api.h)
softwarp_static_twin(cudart)
