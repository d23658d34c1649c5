add_custom_target(softwarp_libraries)

# softwarp_forwarder(TARGET NAME FILE) makes lib64/FILE, which has the symbols of the library NAME
# for a linker to see, but sends the loader to that library for them. The point is its own soname,
# which is what a program then asks for: see docs/existing-projects.md.
function(softwarp_forwarder target name file)
  add_library(${target} MODULE $<TARGET_OBJECTS:${name}>)
  set_target_properties(${target} PROPERTIES PREFIX "" OUTPUT_NAME ${file} SUFFIX ""
                                             LINKER_LANGUAGE CXX)
  target_link_libraries(${target} PRIVATE $<TARGET_PROPERTY:${name},LINK_LIBRARIES>)
  target_link_options(${target} PRIVATE $<TARGET_PROPERTY:${name},LINK_OPTIONS>
                                        LINKER:--filter=$<TARGET_FILE_NAME:${name}>)
  add_dependencies(softwarp_libraries ${target})
endfunction()

# softwarp_api_library(NAME VERSION SOURCES...) makes libNAME.so.VERSION, a thin library over the
# core that exports what the exports.map beside its sources lists.
function(softwarp_api_library name version)
  add_library(${name} SHARED ${ARGN})
  set_target_properties(${name} PROPERTIES SUFFIX .so.${version})
  softwarp_exports(${name} ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  target_link_libraries(${name} PRIVATE softwarp_core ${CMAKE_DL_LIBS})
  softwarp_precompile(${name})
  # The old kind of run path wins over LD_LIBRARY_PATH, which often names NVIDIA's libraries.
  target_link_options(${name} PRIVATE LINKER:--disable-new-dtags)
  softwarp_install(${name})

  # What -lNAME finds. The build tree stays where it is, so there programs can be told the path.
  softwarp_toolkit_link(lib64/lib${name}.so lib${name}.so.${version} INSTALLED_ONLY)
  softwarp_forwarder(${name}_by_path ${name} lib${name}.so)
  target_link_options(${name}_by_path PRIVATE LINKER:-soname=$<TARGET_FILE:${name}>)
endfunction()

# softwarp_static_twin(NAME) makes libNAME_static.a. A process has one device, so even that is a
# script that names a shared library. This one has no soname, so the linker records the path at
# which it finds it, beside the script.
function(softwarp_static_twin name)
  softwarp_forwarder(${name}_static ${name} libsoftwarp-${name}.so)
  softwarp_install(${name}_static)
  softwarp_toolkit_file(lib64/lib${name}_static.a "INPUT(libsoftwarp-${name}.so)\n")
endfunction()

function(softwarp_numerical_library name version)
  softwarp_api_library(${name} ${version} ${ARGN})
  target_link_libraries(${name} PRIVATE softwarp_library)
  softwarp_static_twin(${name})
endfunction()

add_subdirectory(trace)
add_subdirectory(driver)
add_subdirectory(nvml)
add_subdirectory(nvrtc)
add_subdirectory(redirect)
add_subdirectory(runtime)

add_subdirectory(library)
add_subdirectory(blas)
add_subdirectory(cublas)
add_subdirectory(cublaslt)
add_subdirectory(cufft)
add_subdirectory(curand)
