softwarp_component(support
  SOURCES BuildId.cpp Cores.cpp DiskCache.cpp Files.cpp LaunchFilter.cpp Messages.cpp Rank.cpp
          ResultFile.cpp Settings.cpp SourceFiles.cpp Text.cpp
  USES softwarp_llvm Threads::Threads)
# Cache keys hold the build id of the binary that computes them.
target_link_options(softwarp_support INTERFACE LINKER:--build-id=sha1)
