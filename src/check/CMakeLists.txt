# Findings as data, and their reports. The command uses these too, so they need only LLVM's Support.
softwarp_component(check
  SOURCES report/Finding.cpp report/Journal.cpp report/Json.cpp report/Kinds.cpp report/Report.cpp
          report/Sarif.cpp report/Suppressions.cpp report/Text.cpp
  USES softwarp_support)

softwarp_tool(check
  Allocations.cpp CallSite.cpp Collector.cpp Liveness.cpp
  host/Checker.cpp host/History.cpp host/HostWatch.cpp host/Misuse.cpp host/StreamRaces.cpp
  host/Trackers.cpp
  kernel/Accesses.cpp kernel/BlockCheck.cpp kernel/Bounds.cpp kernel/Definedness.cpp
  kernel/Heap.cpp kernel/KernelChecks.cpp kernel/Origins.cpp kernel/Pages.cpp kernel/Scene.cpp
  kernel/Spinning.cpp kernel/Touches.cpp kernel/Waits.cpp
  kernel/races/GridClock.cpp kernel/races/Ordering.cpp kernel/races/PageHistory.cpp
  kernel/races/Races.cpp)
target_link_libraries(softwarp_check_tool PRIVATE softwarp_check)

add_library(softwarp_preload MODULE host/Preload.cpp)
set_target_properties(softwarp_preload PROPERTIES OUTPUT_NAME softwarp-preload)
target_include_directories(softwarp_preload PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_options(softwarp_preload PRIVATE LINKER:--as-needed)
add_dependencies(softwarp_check_tool softwarp_preload)
softwarp_install(softwarp_preload)
