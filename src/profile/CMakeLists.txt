# The tool counts, within the program's processes.
softwarp_tool(profile tool/AccessCounter.cpp tool/Hardware.cpp tool/LaunchCounter.cpp
                      tool/LogWriter.cpp tool/MemoryModel.cpp tool/Profiler.cpp tool/Requests.cpp
                      tool/TextureCounter.cpp)
target_link_libraries(softwarp_profile_tool PRIVATE softwarp_support)

# `softwarp profile` makes the reports from their logs.
softwarp_component(profile
  SOURCES report/Baseline.cpp report/Csv.cpp report/Findings.cpp report/Html.cpp report/Json.cpp
          report/Metrics.cpp report/Profile.cpp report/Text.cpp report/Trace.cpp report/Tracks.cpp
  USES softwarp_support)

file(READ report/page/style.css style)
set(script "")
foreach(part elements request source timeline roofline main)
  file(READ report/page/${part}.js text)
  string(APPEND script "${text}")
endforeach()
file(GLOB page_parts report/page/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_parts})
set(page ${CMAKE_CURRENT_BINARY_DIR}/page.html)
configure_file(report/page/frame.html ${page} @ONLY)
set_source_files_properties(report/Html.cpp PROPERTIES OBJECT_DEPENDS ${page}
                            COMPILE_DEFINITIONS SOFTWARP_PAGE_FILE="${page}")
