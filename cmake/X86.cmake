# What the build assumes of the host. docs/architecture.md lists all that a port would change.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  message(FATAL_ERROR "softwarp runs only on x86-64 Linux, and this is ${CMAKE_SYSTEM_PROCESSOR} \
${CMAKE_SYSTEM_NAME}. See docs/platforms.md for the way through a container.")
endif()

# For bitcode that is built once, and compiled on the user's machine for the CPU there.
set(SOFTWARP_ANY_CPU -march=x86-64)
