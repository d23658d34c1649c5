# Device code is compiled to bitcode, the same way in every kind of build. It stays scalar, because
# the JIT vectorises it across a warp, and each exported function is flattened into one body.
add_library(softwarp_devicelib_parts OBJECT math/Exports.cpp math/Float16Exports.cpp
                                            math/RoundedExports.cpp texture/Exports.cpp)
target_include_directories(softwarp_devicelib_parts PRIVATE ${PROJECT_SOURCE_DIR}/src
                                                            ${PROJECT_SOURCE_DIR}/include)
target_compile_options(
  softwarp_devicelib_parts
  PRIVATE -emit-llvm -O2 -g0 ${SOFTWARP_ANY_CPU} -ffp-contract=off -fno-math-errno -fno-exceptions
          -fno-vectorize -fno-slp-vectorize -fno-sanitize=all -fno-stack-protector
          "SHELL:-mllvm -inline-threshold=10000")

set(bitcode ${CMAKE_CURRENT_BINARY_DIR}/devicelib.bc)
add_custom_command(
  OUTPUT ${bitcode}
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-link $<TARGET_OBJECTS:softwarp_devicelib_parts> -o ${bitcode}
  DEPENDS softwarp_devicelib_parts $<TARGET_OBJECTS:softwarp_devicelib_parts>
  COMMAND_EXPAND_LISTS VERBATIM)

softwarp_component(devicelib SOURCES Bitcode.cpp NativeFunctions.cpp tensor/Multiply.cpp
                                     texture/Sampler.cpp
                   USES softwarp_llvm)
# Kernels spend their time here, so these too are the same in every kind of build. Their vector code is
# inlined whole into one function for each instruction set, and so no vector is ever passed.
set_source_files_properties(
  tensor/Multiply.cpp texture/Sampler.cpp
  PROPERTIES SKIP_PRECOMPILE_HEADERS ON
             COMPILE_OPTIONS "-O2;-ffp-contract=off;-Wno-psabi;-Wno-pass-failed;-mllvm;-inline-threshold=100000")
set_source_files_properties(
  Bitcode.cpp PROPERTIES OBJECT_DEPENDS ${bitcode}
                         COMPILE_DEFINITIONS SOFTWARP_BITCODE_FILE="${bitcode}")
