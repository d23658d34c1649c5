# A script that compiles an empty file with COMPILER, and copies what that has cached into FOLDER.
set(scratch ${CMAKE_CURRENT_BINARY_DIR}/preludes)
file(REMOVE_RECURSE ${scratch} ${FOLDER})
file(WRITE ${scratch}/empty.cu "")
set(ENV{SOFTWARP_CACHE_DIR} ${scratch})
unset(ENV{SOFTWARP_CACHE_SIZE})
execute_process(COMMAND ${COMPILER} -c empty.cu WORKING_DIRECTORY ${scratch}
                COMMAND_ERROR_IS_FATAL ANY)
file(GLOB entries ${scratch}/user-*/*)
file(COPY ${entries} DESTINATION ${FOLDER} NO_SOURCE_PERMISSIONS PATTERN ledger EXCLUDE)
file(REMOVE_RECURSE ${scratch})
