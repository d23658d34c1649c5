add_executable(softwarp-ptx Main.cpp)
target_link_libraries(softwarp-ptx PRIVATE softwarp_ptx)
