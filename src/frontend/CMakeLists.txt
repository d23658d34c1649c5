find_library(CLANG_LIBRARY clang-cpp REQUIRED HINTS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH)
find_program(CLANG_DRIVER clang++ REQUIRED HINTS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH)

softwarp_component(frontend
  SOURCES Compile.cpp ConstantUses.cpp Identity.cpp
          device/BuiltinVariables.cpp device/KernelEntry.cpp device/KernelIR.cpp
          device/Launchers.cpp device/LinkMarkers.cpp device/NameExpressions.cpp
          dialect/Attributes.cpp dialect/Dialect.cpp dialect/FallbackNames.cpp
          dialect/HostEntities.cpp dialect/Respell.cpp
          emulation/Bridge.cpp emulation/Entities.cpp
          host/CallSites.cpp host/EmitObject.cpp host/Outline.cpp host/Registration.cpp
          openmp/OpenMP.cpp
          pass/DeviceTarget.cpp pass/Diagnostics.cpp pass/Generate.cpp pass/Invocation.cpp
          pass/Pass.cpp pass/Prelude.cpp
  USES softwarp_ptx ${CLANG_LIBRARY}
  PRECOMPILED Clang)
set_source_files_properties(pass/Invocation.cpp PROPERTIES
                            COMPILE_DEFINITIONS SOFTWARP_CLANG_DRIVER="${CLANG_DRIVER}")

# Bitcode for the user's host objects, built the same way in every kind of build.
add_library(softwarp_openmp_adapter OBJECT openmp/Adapter.cpp)
target_compile_options(softwarp_openmp_adapter PRIVATE -emit-llvm -O1 -g0 ${SOFTWARP_ANY_CPU}
                       -fno-exceptions -fno-sanitize=all)
set(adapter ${CMAKE_CURRENT_BINARY_DIR}/openmp.bc)
add_custom_command(OUTPUT ${adapter}
                   COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_OBJECTS:softwarp_openmp_adapter> ${adapter}
                   DEPENDS softwarp_openmp_adapter $<TARGET_OBJECTS:softwarp_openmp_adapter> VERBATIM)
set_source_files_properties(openmp/OpenMP.cpp PROPERTIES OBJECT_DEPENDS ${adapter}
                            COMPILE_DEFINITIONS SOFTWARP_OPENMP_BITCODE="${adapter}")
