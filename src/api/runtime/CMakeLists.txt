softwarp_api_library(cudart 13 Call.cpp Copies.cpp Devices.cpp DriverEntryPoints.cpp Kernels.cpp Legacy.cpp
                               Memory.cpp Nvtx.cpp PerThread.cpp
                               Properties.cpp Registration.cpp Registry.cpp Sharing.cpp Streams.cpp
                               Arrays.cpp Graphics.cpp Graphs.cpp Textures.cpp Unimplemented.cpp)
softwarp_trace(cudart cuda_runtime_api.h cuda_profiler_api.h softwarp/gl_runtime_api.h)
softwarp_static_twin(cudart)
