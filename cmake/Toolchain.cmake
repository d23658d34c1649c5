# Compiler settings and the LLVM that everything builds against.

# Parts of softwarp are compiled to bitcode for LLVM 19, so no other compiler will do.
set(CMAKE_C_COMPILER clang-19 CACHE STRING "The C compiler")
set(CMAKE_CXX_COMPILER clang++-19 CACHE STRING "The C++ compiler")
set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug")
enable_language(C CXX)
if(NOT "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" MATCHES "^Clang 19\\.")
  message(FATAL_ERROR "softwarp must be built with Clang 19, not with ${CMAKE_CXX_COMPILER}.")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib64)

# Assertions stay on: they guard the compiler's invariants, not the kernels' inner loops.
set(SOFTWARP_OPTIMISE -O2 CACHE STRING "How a release build optimises softwarp's own code")
set(CMAKE_CXX_FLAGS_RELEASE ${SOFTWARP_OPTIMISE})
# Programs call us from their own static destructors, so nothing of ours is destroyed at exit.
add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers
                    -fno-semantic-interposition -fno-c++-static-destructors)
add_link_options(-fuse-ld=lld)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
                                  CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_PCH_EXTSUM=1
                                  CCACHE_DEPEND=1 ${CCACHE})
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()

find_package(Threads REQUIRED)
find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19)
add_library(softwarp_llvm INTERFACE)
target_include_directories(softwarp_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(softwarp_llvm INTERFACE LLVM)
