softwarp_numerical_library(cufft 12 Callback.cpp Devices.cpp EntryPoints.cpp Fftw.cpp Plan.cpp Shape.cpp)

# FFTW is under the GPL, so nothing else links it. This copy is private: a program's own FFTW has
# another planner, which is not safe to share between threads.
foreach(name fftw3_threads fftw3 fftw3f_threads fftw3f)
  find_library(${name}_ARCHIVE lib${name}.a REQUIRED)
  target_link_libraries(cufft PRIVATE ${${name}_ARCHIVE})
endforeach()

softwarp_toolkit_link(lib64/libcufft_static_nocallback.a libcufft_static.a)
softwarp_header_aliases(cufftXt.h cudalibxt.h)
