# What the two programs share. Of the front end, it uses only the types in Compile.h.
softwarp_component(cli SOURCES Bundle.cpp Process.cpp Toolkit.cpp cc/Flags.cpp cc/FlagTable.cpp
                               cc/MakeRules.cpp
                   USES softwarp_support)

add_executable(softwarp-cc cc/Describe.cpp cc/HostCompiler.cpp cc/Link.cpp cc/Main.cpp)
target_link_libraries(softwarp-cc PRIVATE softwarp_cli softwarp_frontend)
softwarp_precompile(softwarp-cc)

# The precompiled prelude for the usual options; see frontend/pass/Prelude.cpp.
set(preludes ${PROJECT_BINARY_DIR}/lib64/preludes)
file(GLOB_RECURSE prelude_headers ${PROJECT_SOURCE_DIR}/include/*)
add_custom_command(OUTPUT preludes.stamp DEPENDS softwarp-cc ${prelude_headers}
                   COMMAND ${CMAKE_COMMAND} -DCOMPILER=$<TARGET_FILE:softwarp-cc>
                           -DFOLDER=${preludes} -P ${PROJECT_SOURCE_DIR}/cmake/MakePreludes.cmake
                   COMMAND ${CMAKE_COMMAND} -E touch preludes.stamp
                   COMMENT "Precompiling the prelude" VERBATIM)
add_custom_target(softwarp_preludes DEPENDS preludes.stamp)
install(DIRECTORY ${preludes} DESTINATION lib64)

# `softwarp` starts before every program, so it takes the little that it needs of LLVM from the
# static library. The runtime, which `devices` loads, must not bind to that copy.
add_executable(softwarp Check.cpp Debug.cpp Devices.cpp Environment.cpp Main.cpp PendingReport.cpp
                        Profile.cpp ReportFile.cpp Run.cpp Sanitizer.cpp Target.cpp Tool.cpp)
target_link_libraries(softwarp PRIVATE LLVMSupport softwarp_check softwarp_cli softwarp_profile
                                       ${CMAKE_DL_LIBS})
target_link_options(softwarp PRIVATE LINKER:--as-needed,--exclude-libs=ALL,--gc-sections)
softwarp_precompile(softwarp)
add_dependencies(softwarp softwarp-cc softwarp_libraries softwarp_preludes softwarp_redirect)
softwarp_install(softwarp softwarp-cc)

add_executable(nvidia-smi smi/Fields.cpp smi/Main.cpp)
target_link_libraries(nvidia-smi PRIVATE softwarp_support nvidia-ml)
target_link_options(nvidia-smi PRIVATE LINKER:--disable-new-dtags) # never NVIDIA's NVML
add_dependencies(softwarp nvidia-smi)
softwarp_install(nvidia-smi)

add_executable(ncu NvidiaProfilers.cpp)
target_link_libraries(ncu PRIVATE softwarp_cli)
softwarp_precompile(ncu)
add_dependencies(softwarp ncu)
softwarp_install(ncu)
softwarp_toolkit_link(bin/nsys ncu)
softwarp_toolkit_link(bin/nvprof ncu)

set_source_files_properties(Check.cpp Main.cpp cc/Describe.cpp
                            PROPERTIES COMPILE_DEFINITIONS SOFTWARP_VERSION="${PROJECT_VERSION}")
