softwarp_api_library(cuda 1 Call.cpp Contexts.cpp Copies.cpp Devices.cpp EntryPoints.cpp JitOptions.cpp
                            Kernels.cpp Link.cpp Memory.cpp Modules.cpp Sharing.cpp Streams.cpp
                            Graphs.cpp OlderGraphs.cpp Values.cpp VirtualMemory.cpp
                            Arrays.cpp Graphics.cpp TextureReferences.cpp Textures.cpp)
softwarp_trace(cuda cuda.h cudaProfiler.h softwarp/gl_driver_api.h)
