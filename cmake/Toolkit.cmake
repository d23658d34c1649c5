# The build tree and the installed tree are both laid out like a CUDA toolkit. Nothing in the
# installed one names its prefix, so it may be moved.
set(CMAKE_INSTALL_RPATH $ORIGIN/../lib64)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

function(softwarp_install)
  install(TARGETS ${ARGN} RUNTIME DESTINATION bin LIBRARY DESTINATION lib64)
endfunction()

# softwarp_toolkit_file(PATH TEXT) puts a small file into both trees.
function(softwarp_toolkit_file path text)
  set(file ${PROJECT_BINARY_DIR}/${path})
  if(IS_SYMLINK ${file})
    file(REMOVE ${file})
  endif()
  file(CONFIGURE OUTPUT ${file} CONTENT "${text}" @ONLY)
  cmake_path(GET path PARENT_PATH folder)
  install(FILES ${file} DESTINATION ./${folder})
endfunction()

# softwarp_toolkit_link(PATH TARGET) does the same for a symbolic link.
function(softwarp_toolkit_link path target)
  cmake_path(GET path PARENT_PATH folder)
  set(link ${PROJECT_BINARY_DIR}/CMakeFiles/links/${path})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/CMakeFiles/links/${folder})
  file(CREATE_LINK ${target} ${link} SYMBOLIC)
  install(FILES ${link} DESTINATION ./${folder})
  if(NOT ARGV2 STREQUAL INSTALLED_ONLY)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
    file(CREATE_LINK ${target} ${PROJECT_BINARY_DIR}/${path} SYMBOLIC)
  endif()
endfunction()

# include/ holds a link to each header of the source tree, beside those that are generated.
if(IS_SYMLINK ${PROJECT_BINARY_DIR}/include)
  file(REMOVE ${PROJECT_BINARY_DIR}/include)
endif()
file(GLOB_RECURSE earlier_headers ${PROJECT_BINARY_DIR}/include/*)
foreach(header IN LISTS earlier_headers)
  if(NOT EXISTS ${header}) # the source tree no longer has it
    file(REMOVE ${header})
  endif()
endforeach()
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} include/*)
foreach(header IN LISTS headers)
  cmake_path(GET header PARENT_PATH folder)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${header} ${PROJECT_BINARY_DIR}/${header} SYMBOLIC)
endforeach()
install(DIRECTORY include DESTINATION .)

# Many projects carry their own copy of an SDK header, which wins wherever it is on the path.
file(GLOB sdk_headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include/softwarp/sdk
     include/softwarp/sdk/*)
foreach(name IN LISTS sdk_headers)
  softwarp_toolkit_file(include/${name} "#pragma GCC system_header
#if __has_include_next(<${name}>)
#include_next <${name}>
#else
#include \"softwarp/sdk/${name}\"
#endif
")
endforeach()

# softwarp_header_aliases(HEADER NAME...) makes each NAME another way to include HEADER.
function(softwarp_header_aliases header)
  foreach(name IN LISTS ARGN)
    softwarp_toolkit_file(include/${name} "#include <${header}>\n")
  endforeach()
endfunction()

softwarp_header_aliases(cuda_runtime.h common_functions.h crt/common_functions.h cudart_platform.h
                        cuda_device_runtime_api.h host_config.h vector_functions.hpp)
softwarp_header_aliases(device_functions.h crt/device_functions.h device_double_functions.h
                        sm_11_atomic_functions.h sm_12_atomic_functions.h sm_13_double_functions.h)
softwarp_header_aliases(math_functions.h crt/math_functions.h math_functions_dbl_ptx3.h)
softwarp_header_aliases(host_defines.h crt/host_defines.h)
softwarp_header_aliases(stdint.h cuda_stdint.h)
foreach(name cuda_bf16 cuda_fp16 cuda_fp8 cuda_fp6 cuda_fp4)
  softwarp_header_aliases(${name}.h ${name}.hpp)
endforeach()
softwarp_header_aliases(cuda_awbarrier_primitives.h cuda_awbarrier_helpers.h)
softwarp_header_aliases(cuda_pipeline_primitives.h cuda_pipeline_helpers.h)
foreach(name nvToolsExt.h nvToolsExtCuda.h nvToolsExtCudaRt.h)
  softwarp_header_aliases(nvtx3/${name} ${name})
endforeach()

# The other names under which builds look for things.
softwarp_toolkit_link(bin/nvcc softwarp-cc)
softwarp_toolkit_link(bin/cuda-gdb softwarp)
softwarp_toolkit_link(bin/compute-sanitizer softwarp)
softwarp_toolkit_link(bin/cuda-memcheck softwarp)
softwarp_toolkit_link(samples/common/inc ../../include)
softwarp_toolkit_file(version.txt "CUDA Version 13.0.0 (softwarp ${PROJECT_VERSION})\n")
softwarp_toolkit_file(nvvm/libdevice/README "CMake knows a CUDA toolkit by this folder.\n")

# Builds link these, but what they would hold is in the headers or in the runtime.
foreach(name cudadevrt culibos cutil cutil_x86_64 nvToolsExt)
  softwarp_toolkit_file(lib64/lib${name}.a "!<arch>\n")
endforeach()
