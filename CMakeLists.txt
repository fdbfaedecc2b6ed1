cmake_minimum_required(VERSION 3.22)
project(rootward VERSION 0.1.0 LANGUAGES C CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

if(NOT DEFINED BLA_VENDOR)
  set(BLA_VENDOR OpenBLAS)
endif()
find_package(LAPACK REQUIRED)
find_library(ROOTWARD_LAPACKE lapacke REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
file(GLOB shells CONFIGURE_DEPENDS capi/*.cpp)
add_library(rootward_objects OBJECT ${sources} ${shells})
target_compile_features(rootward_objects PUBLIC cxx_std_20)
target_include_directories(rootward_objects PUBLIC include src)
target_compile_definitions(rootward_objects PRIVATE ROOTWARD_VERSION="${PROJECT_VERSION}")
target_compile_options(rootward_objects PRIVATE -Wall -Wextra -fopenmp-simd -fno-math-errno)
target_link_libraries(rootward_objects PUBLIC ${ROOTWARD_LAPACKE} LAPACK::LAPACK)
set_target_properties(rootward_objects PROPERTIES POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

add_library(rootward SHARED)
add_library(rootward::rootward ALIAS rootward)
target_link_libraries(rootward PRIVATE rootward_objects)
target_include_directories(rootward PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
