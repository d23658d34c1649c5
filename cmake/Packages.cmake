# The two Debian packages that `cpack` makes; docs/install.md describes them.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGING_INSTALL_PREFIX /usr/lib/softwarp) # the scripts in packaging/ name it too
set(CPACK_PACKAGE_CONTACT "The softwarp authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "CUDA on the CPU: run, debug, check and profile with no GPU")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
    GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_COMPONENTS_ALL Unspecified system cudalink)
set(packaging ${PROJECT_SOURCE_DIR}/packaging)

# The first is the installed tree, and the little that lies outside it. Of its programs only
# `softwarp` goes on the PATH, as the others have NVIDIA's names.
set(CPACK_COMPONENT_UNSPECIFIED_GROUP main)
set(CPACK_COMPONENT_SYSTEM_GROUP main)
set(CPACK_DEBIAN_MAIN_PACKAGE_NAME softwarp)
set(CPACK_DEBIAN_MAIN_DESCRIPTION
    "softwarp runs unmodified CUDA programs with the results and error codes of an H100.
It needs no NVIDIA software, and installs beside NVIDIA's toolkit without touching it.")
set(CPACK_DEBIAN_MAIN_PACKAGE_SHLIBDEPS ON)
# The programs that it runs, and a library that dpkg-shlibdeps can miss behind its link.
set(CPACK_DEBIAN_MAIN_PACKAGE_DEPENDS "clang-19, g++, libllvm19, lld-19")
set(CPACK_DEBIAN_MAIN_PACKAGE_RECOMMENDS gdb)
set(CPACK_DEBIAN_MAIN_PACKAGE_SUGGESTS "libclang-rt-19-dev, python3-venv, softwarp-cuda-link")
set(CPACK_DEBIAN_MAIN_PACKAGE_CONTROL_EXTRA ${packaging}/softwarp/prerm)

set(command ${PROJECT_BINARY_DIR}/CMakeFiles/links/softwarp)
file(CREATE_LINK ../lib/softwarp/bin/softwarp ${command} SYMBOLIC)
install(FILES ${command} DESTINATION /usr/bin COMPONENT system EXCLUDE_FROM_ALL)
install(FILES ${packaging}/NOTICE DESTINATION /usr/share/doc/softwarp RENAME copyright
        COMPONENT system EXCLUDE_FROM_ALL)

set(CPACK_DEBIAN_CUDALINK_PACKAGE_NAME softwarp-cuda-link)
set(CPACK_DEBIAN_CUDALINK_PACKAGE_ARCHITECTURE all)
set(CPACK_DEBIAN_CUDALINK_DESCRIPTION
    "This package links /usr/local/cuda to softwarp and registers its libraries with the loader,
unless the machine has a real CUDA toolkit.")
set(CPACK_DEBIAN_CUDALINK_PACKAGE_DEPENDS "softwarp (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_CUDALINK_PACKAGE_CONTROL_EXTRA ${packaging}/cuda-link/postinst
    ${packaging}/cuda-link/prerm ${packaging}/cuda-link/triggers)

install(FILES ${packaging}/cuda-link/ld.so.conf DESTINATION share/softwarp
        COMPONENT cudalink EXCLUDE_FROM_ALL)
install(FILES LICENSE DESTINATION /usr/share/doc/softwarp-cuda-link RENAME copyright
        COMPONENT cudalink EXCLUDE_FROM_ALL)

include(CPack)
