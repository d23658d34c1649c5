# What NVIDIA's toolkit has and softwarp lacks. Each header and library here is generated as a file
# that stops the build with its name, so that no build goes on with NVIDIA's own from elsewhere.

# missing(WHAT [HEADERS name...] [LIBRARIES name...]). A library stands for its _static twin too.
function(missing what)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LIBRARIES")
  foreach(header IN LISTS arg_HEADERS)
    if(NOT EXISTS ${PROJECT_SOURCE_DIR}/include/${header})
      softwarp_toolkit_file(include/${header}
                            "#error \"<${header}> is not supported: softwarp lacks ${what}\"\n")
    endif()
  endforeach()
  foreach(name IN LISTS arg_LIBRARIES)
    if(NOT TARGET ${name})
      # Linkers read a library that is text as a script. ldconfig knows one by this comment.
      set(script "ASSERT(0, \"-l${name} is not supported: softwarp lacks ${what}\")
/* GNU ld script */\n")
      softwarp_toolkit_file(lib64/lib${name}.so "${script}")
      softwarp_toolkit_file(lib64/lib${name}_static.a "${script}")
    endif()
  endforeach()
endfunction()

missing("the offline occupancy calculator" HEADERS cuda_occupancy.h)
missing("the driver's function pointer types" HEADERS cudaTypedefs.h cudaProfilerTypedefs.h
                                                      cudaGLTypedefs.h)
missing("NVTX's extensions"
        HEADERS nvtx3/nvToolsExtCounters.h nvtx3/nvToolsExtMem.h nvtx3/nvToolsExtMemCudaRt.h
                nvtx3/nvToolsExtOpenCL.h nvtx3/nvToolsExtPayload.h nvtx3/nvToolsExtPayloadHelper.h
                nvtx3/nvToolsExtSemanticsCounters.h nvtx3/nvToolsExtSemanticsScope.h
                nvtx3/nvToolsExtSemanticsTime.h nvtx3/nvToolsExtSync.h)
missing("sharing with EGL's streams and with VDPAU"
        HEADERS cuda_egl_interop.h cudaEGL.h cudaEGLTypedefs.h cuda_vdpau_interop.h cudaVDPAU.h
                cudaVDPAUTypedefs.h)

missing(NVBLAS HEADERS nvblas.h LIBRARIES nvblas)
missing("cuFFT's imitation of FFTW; use FFTW itself" HEADERS cufftw.h LIBRARIES cufftw)
missing(cuDNN HEADERS cudnn.h cudnn_adv.h cudnn_backend.h cudnn_cnn.h cudnn_graph.h cudnn_ops.h
                      cudnn_version.h
              LIBRARIES cudnn)
missing(NCCL HEADERS nccl.h nccl_device.h LIBRARIES nccl)
missing(cuSOLVER HEADERS cusolver_common.h cusolverDn.h cusolverMg.h cusolverRf.h cusolverSp.h
                         cusolverSp_LOWLEVEL_PREVIEW.h
                 LIBRARIES cusolver cusolverMg)
missing(cuSPARSE HEADERS cusparse.h cusparse_v2.h LIBRARIES cusparse)
missing(cuFile HEADERS cufile.h LIBRARIES cufile)
missing(NPP HEADERS npp.h nppcore.h nppdefs.h nppi.h npps.h
            LIBRARIES nppc nppial nppicc nppidei nppif nppig nppim nppist nppisu nppitc npps)
missing(nvJPEG HEADERS nvjpeg.h LIBRARIES nvjpeg)
missing(CUPTI HEADERS cupti.h cupti_activity.h cupti_callbacks.h cupti_checkpoint.h cupti_events.h
                      cupti_metrics.h cupti_pcsampling.h cupti_pmsampling.h cupti_profiler_host.h
                      cupti_profiler_target.h cupti_range_profiler.h cupti_result.h cupti_target.h
                      cupti_version.h nvperf_cuda_host.h nvperf_host.h nvperf_target.h
              LIBRARIES cupti)
missing("NVIDIA's compiler libraries"
        HEADERS nvJitLink.h nvFatbin.h nvPTXCompiler.h nvvm.h nv_decode.h fatbinary_section.h
        LIBRARIES nvJitLink nvfatbin nvptxcompiler nvvm)
# Builds look for libNVVM in its own folder, and some cannot be configured at all without it.
softwarp_toolkit_link(nvvm/include/nvvm.h ../../include/nvvm.h)
softwarp_toolkit_link(nvvm/lib64/libnvvm.so ../../lib64/libnvvm.so)
