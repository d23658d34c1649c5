find_library(CLANG_LIBRARY clang-cpp REQUIRED HINTS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH)
find_program(CLANG_DRIVER clang++ REQUIRED HINTS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH)

softwarp_component(frontend
  SOURCES Attributes.cpp CallSites.cpp
          Compile.cpp ConstantUses.cpp DeviceTarget.cpp Diagnostics.cpp Dialect.cpp
          FallbackNames.cpp Generate.cpp HostEntities.cpp Invocation.cpp KernelEntry.cpp
          KernelIR.cpp Launchers.cpp LinkMarkers.cpp NameExpressions.cpp OpenMP.cpp Pass.cpp
          Prelude.cpp Registration.cpp Respell.cpp
          Identity.cpp Outline.cpp emulation/Bridge.cpp emulation/Entities.cpp
  USES softwarp_ptx ${CLANG_LIBRARY}
  PRECOMPILED Clang)
set_source_files_properties(Invocation.cpp PROPERTIES
                            COMPILE_DEFINITIONS SOFTWARP_CLANG_DRIVER="${CLANG_DRIVER}")

# Bitcode for the user's host objects, built the same way in every kind of build.
add_library(softwarp_openmp_adapter OBJECT openmp/Adapter.cpp)
target_compile_options(softwarp_openmp_adapter PRIVATE -emit-llvm -O1 -g0 ${SOFTWARP_ANY_CPU}
                       -fno-exceptions -fno-sanitize=all)
set(adapter ${CMAKE_CURRENT_BINARY_DIR}/openmp.bc)
add_custom_command(OUTPUT ${adapter}
                   COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_OBJECTS:softwarp_openmp_adapter> ${adapter}
                   DEPENDS softwarp_openmp_adapter $<TARGET_OBJECTS:softwarp_openmp_adapter> VERBATIM)
set_source_files_properties(OpenMP.cpp PROPERTIES OBJECT_DEPENDS ${adapter}
                            COMPILE_DEFINITIONS SOFTWARP_OPENMP_BITCODE="${adapter}")
