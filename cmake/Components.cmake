# softwarp_precompiled_header(NAME) precompiles cmake/precompiled/NAME.h, once for all its users.
function(softwarp_precompiled_header name)
  set(target softwarp_precompiled_${name})
  set(header ${PROJECT_SOURCE_DIR}/cmake/precompiled/${name}.h)
  file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
  add_library(${target} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
  target_link_libraries(${target} PRIVATE softwarp_llvm)
  target_precompile_headers(${target} PRIVATE <precompiled/${name}.h>)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cmake)

  # The result holds this tree's paths. So ccache never stores it, and knows it by a checksum of
  # what went in, which lets different checkouts share their objects.
  set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "")
  file(SHA1 ${header} checksum)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(CONFIGURE OUTPUT CMakeFiles/${target}.dir/cmake_pch.hxx.pch.sum
       CONTENT "${checksum} ${LLVM_PACKAGE_VERSION} ${CMAKE_CXX_COMPILER_VERSION}")
endfunction()

# CMake would name the header's text as well, by a path that ccache cannot make relative.
set(CMAKE_CXX_COMPILE_OPTIONS_USE_PCH -Xclang -include-pch -Xclang <PCH_FILE>)
softwarp_precompiled_header(LLVM)
softwarp_precompiled_header(Clang)

# softwarp_precompile(TARGET [NAME]) compiles TARGET with a precompiled header, LLVM's by default.
function(softwarp_precompile target)
  set(name ${ARGN} LLVM)
  list(GET name 0 name)
  target_precompile_headers(${target} REUSE_FROM softwarp_precompiled_${name})
  target_compile_options(${target} PRIVATE -fPIC) # as the header was compiled, also in a program
endfunction()

# softwarp_component(NAME SOURCES ... USES ... [PRECOMPILED HEADER]) makes a folder of src/ the
# library softwarp_NAME.
function(softwarp_component name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PRECOMPILED" "SOURCES;USES")
  add_library(softwarp_${name} STATIC ${arg_SOURCES})
  target_include_directories(softwarp_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src
                                                     ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(softwarp_${name} PUBLIC ${arg_USES})
  softwarp_precompile(softwarp_${name} ${arg_PRECOMPILED})
endfunction()

# softwarp_exports(TARGET MAP) limits a shared library's symbols to those of a version script. It is
# never unloaded, as softwarp's threads may run its code.
function(softwarp_exports target map)
  set_target_properties(${target} PROPERTIES LINK_DEPENDS ${map})
  target_link_options(${target} PRIVATE LINKER:--version-script=${map},-Bsymbolic-functions
                                        LINKER:-z,nodelete,-z,defs)
endfunction()
