cmake_minimum_required(VERSION 3.25)
project(softwarp VERSION 0.1.0 LANGUAGES NONE)

include(cmake/X86.cmake)
include(cmake/Toolchain.cmake)
include(cmake/Components.cmake)
include(cmake/Install.cmake)
include(cmake/Toolkit.cmake)
include(cmake/Cccl.cmake)

# Each folder may use only those before it.
add_subdirectory(src/support)
add_subdirectory(src/ir)

add_subdirectory(src/ptx)

add_subdirectory(src/frontend)

add_subdirectory(src/devicelib)

add_subdirectory(src/passes)
add_subdirectory(src/jit)
add_subdirectory(src/engine)

add_subdirectory(src/device)

add_subdirectory(src/api)
add_subdirectory(src/check)

add_subdirectory(src/profile)

add_subdirectory(src/cli)
add_subdirectory(src/gdb)

add_subdirectory(tools/opt)
add_subdirectory(tools/tidy)

include(cmake/Missing.cmake)
include(cmake/Packages.cmake)

enable_testing()
add_subdirectory(tests)
