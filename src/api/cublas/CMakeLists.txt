softwarp_numerical_library(cublas 13 Call.cpp Complaints.cpp EntryPoints.cpp Handle.cpp Legacy.cpp
                           Level1.cpp Level2.cpp Level3.cpp Solvers.cpp Transfers.cpp Typed.cpp
                           Xt.cpp)
target_link_libraries(cublas PRIVATE softwarp_blas)
