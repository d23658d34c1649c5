# What `cmake --install` adds to the toolkit: examples, the manual and licences.

# The tree has an nvcc, and headers that stop a build, so it must not be where compilers look unasked.
if(CMAKE_INSTALL_PREFIX_INITIALIZED_TO_DEFAULT)
  set_property(CACHE CMAKE_INSTALL_PREFIX PROPERTY VALUE /opt/softwarp)
endif()

# This is the first rule, so nothing has been written when it stops the installation.
install(CODE [[
  set(nvcc "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/bin/nvcc")
  if(EXISTS "${nvcc}")
    file(REAL_PATH "${nvcc}" compiler)
    if(NOT compiler MATCHES "/softwarp-cc$")
      message(FATAL_ERROR "Choose another prefix. This one holds a CUDA toolkit:\n ${nvcc}")
    endif()
  endif()
]])

install(DIRECTORY docs examples DESTINATION share/softwarp)
install(FILES LICENSE README.md packaging/NOTICE DESTINATION share/softwarp)

# The libraries that are linked in statically. Only Debian and its kin keep their terms here.
function(softwarp_install_licence name package)
  file(REAL_PATH /usr/share/doc/${package}/copyright terms)
  install(FILES ${terms} DESTINATION share/softwarp/licences RENAME ${name} OPTIONAL)
endfunction()
softwarp_install_licence(FFTW libfftw3-dev)
softwarp_install_licence(LLVM llvm-19-dev)
softwarp_install_licence(OpenBLAS libopenblas64-pthread-dev)

# NVIDIA's cuobjdump may not be redistributed. So each tree has the script that fetches it, and a
# copy that the user has fetched is a component that no package includes.
configure_file(scripts/install-cuobjdump libexec/install-cuobjdump COPYONLY)
install(PROGRAMS scripts/install-cuobjdump DESTINATION libexec)
install(PROGRAMS ${PROJECT_BINARY_DIR}/libexec/cuobjdump DESTINATION libexec COMPONENT fetched OPTIONAL)
