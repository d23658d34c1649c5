# The fuzzers are built only on request, and need libclang-rt-19-dev:
#   cmake --preset fuzz && ninja -C build-fuzz fuzz_container && build-fuzz/bin/fuzz_container
function(softwarp_fuzzer name source library)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(fuzz_${name} PRIVATE ${library})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

softwarp_fuzzer(container ContainerFuzzer.cpp softwarp_ir)
softwarp_fuzzer(envelope EnvelopeFuzzer.cpp softwarp_ptx)
softwarp_fuzzer(ptx PtxFuzzer.cpp softwarp_ptx)
softwarp_fuzzer(suppressions SuppressionsFuzzer.cpp softwarp_check)
softwarp_fuzzer(profile ProfileFuzzer.cpp softwarp_profile)
