include(${CMAKE_CURRENT_LIST_DIR}/rootward-targets.cmake)
