softwarp_component(device
  SOURCES Card.cpp Context.cpp Device.cpp Handles.cpp HostThread.cpp ImplicitContext.cpp
          Observer.cpp Peers.cpp Process.cpp Status.cpp Threads.cpp
          code/FatBinary.cpp code/Image.cpp code/JitOptions.cpp code/Library.cpp code/LinkCheck.cpp
          code/Module.cpp
          graph/Capture.cpp graph/Condition.cpp graph/Dot.cpp graph/Editing.cpp
          graph/Executable.cpp graph/Graph.cpp graph/GraphMemory.cpp graph/Operation.cpp
          graph/Plan.cpp graph/UserObject.cpp
          graphics/Buffer.cpp graphics/Image.cpp graphics/OpenGL.cpp graphics/PixelFormat.cpp
          graphics/Resource.cpp
          ipc/SharedEvent.cpp ipc/SharedFile.cpp ipc/SharedMemory.cpp ipc/SharedPool.cpp
          launch/ChildGrids.cpp launch/FaultReport.cpp launch/Function.cpp
          launch/KernelServices.cpp launch/Launch.cpp launch/Printf.cpp launch/Progress.cpp
          memory/Advice.cpp memory/Allocate.cpp memory/Arena.cpp memory/Batches.cpp
          memory/FreeList.cpp memory/Lingering.cpp memory/Memory.cpp memory/Pool.cpp
          memory/Reservations.cpp memory/Transfer.cpp memory/VirtualMemory.cpp
          mpi/CudaAware.cpp mpi/Imports.cpp
          stream/Event.cpp stream/LibraryCall.cpp stream/Stream.cpp stream/StreamAttributes.cpp
          stream/StreamValues.cpp
          texture/Array.cpp texture/Describe.cpp texture/Format.cpp texture/Texture.cpp
  USES softwarp_devicelib softwarp_engine softwarp_ptx ${CMAKE_DL_LIBS})

# libsoftwarp.so holds all of a process's state, whichever API libraries it uses.
add_library(softwarp_core SHARED $<TARGET_OBJECTS:softwarp_device>)
set_target_properties(softwarp_core PROPERTIES OUTPUT_NAME softwarp)
target_include_directories(softwarp_core INTERFACE ${PROJECT_SOURCE_DIR}/src
                                                   ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(softwarp_core PRIVATE softwarp_device PUBLIC softwarp_llvm)
softwarp_exports(softwarp_core ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
softwarp_install(softwarp_core)

# softwarp_tool(NAME SOURCES...) makes libsoftwarp-NAME.so, the target softwarp_NAME_tool.
function(softwarp_tool name)
  set(target softwarp_${name}_tool)
  add_library(${target} MODULE ${ARGN})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME softwarp-${name})
  target_link_libraries(${target} PRIVATE softwarp_core ${CMAKE_DL_LIBS})
  target_link_options(${target} PRIVATE LINKER:-Bsymbolic-functions,-z,defs)
  softwarp_precompile(${target})
  add_dependencies(softwarp_libraries ${target})
  softwarp_install(${target})
endfunction()
