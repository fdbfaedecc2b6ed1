cmake_minimum_required(VERSION 3.22)
project(rootward VERSION 0.1.0 LANGUAGES C CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 20)

include(CheckLanguage)
include(CMakeDependentOption)
include(GNUInstallDirs)

cmake_dependent_option(ROOTWARD_TESTS "Build the tests, where GoogleTest is installed" ON
  "PROJECT_IS_TOP_LEVEL;NOT SKBUILD" OFF)
option(ROOTWARD_BENCHMARKS "Build the benchmarks" OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra>")

if(NOT DEFINED BLA_VENDOR)
  set(BLA_VENDOR OpenBLAS)
endif()
find_package(LAPACK REQUIRED)
find_library(ROOTWARD_LAPACKE lapacke REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)

# The tests link these objects, since the shared library hides everything but the C interface.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp include/*.h)
file(GLOB shells CONFIGURE_DEPENDS capi/*.cpp)
add_library(rootward_objects OBJECT ${sources} ${shells})
target_compile_features(rootward_objects PUBLIC cxx_std_20)
target_include_directories(rootward_objects PUBLIC include src)
target_compile_definitions(rootward_objects PRIVATE ROOTWARD_VERSION="${PROJECT_VERSION}")
target_compile_options(rootward_objects PRIVATE
  -fno-math-errno -fno-semantic-interposition -fno-plt)
target_link_libraries(rootward_objects PUBLIC ${ROOTWARD_LAPACKE} LAPACK::LAPACK OpenMP::OpenMP_CXX)
set_target_properties(rootward_objects PROPERTIES POSITION_INDEPENDENT_CODE ON LINKER_LANGUAGE CXX
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

add_library(rootward SHARED include/rootward/rootward.h)
add_library(rootward::rootward ALIAS rootward)
target_link_libraries(rootward PRIVATE rootward_objects)
target_include_directories(rootward PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
# Hidden visibility alone would still export what the standard library's templates instantiate.
target_link_options(rootward PRIVATE
  LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map LINKER:-Bsymbolic-functions)
set_target_properties(rootward PROPERTIES LINKER_LANGUAGE CXX
  LINK_DEPENDS ${PROJECT_SOURCE_DIR}/cmake/exports.map)

if(SKBUILD)
  # A wheel cannot hold symbolic links, so its library has no version in its name.
  install(TARGETS rootward LIBRARY DESTINATION rootward)
  return()
endif()
set_target_properties(rootward PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

if(ROOTWARD_TESTS)
  enable_testing()
endif()

check_language(Fortran)
if(CMAKE_Fortran_COMPILER)
  enable_language(Fortran)
  include(cmake/fortran.cmake OPTIONAL)
endif()

if(ROOTWARD_TESTS OR ROOTWARD_BENCHMARKS)
  add_subdirectory(tests)
endif()
