# softwarp_private_library(NAME FILE SOURCES...) makes libFILE.so, for softwarp's other libraries.
function(softwarp_private_library name file)
  add_library(${name} SHARED ${ARGN})
  set_target_properties(${name} PROPERTIES OUTPUT_NAME ${file})
  softwarp_exports(${name} ${PROJECT_SOURCE_DIR}/src/device/exports.map)
  softwarp_precompile(${name})
  target_link_options(${name} PRIVATE LINKER:--disable-new-dtags)
  softwarp_install(${name})
endfunction()

softwarp_private_library(softwarp_library softwarp-numerical Call.cpp Footprint.cpp Job.cpp
                         Numbers.cpp)
target_link_libraries(softwarp_library PUBLIC softwarp_core)
