# The problem collection, which the tests and the benchmarks share.
set(ROOTWARD_NIST_DIR ${PROJECT_SOURCE_DIR}/../shared/data/nist CACHE PATH
  "NIST's nonlinear regression files; the tests that need them skip where they are absent")
file(GLOB problems CONFIGURE_DEPENDS problems/*.cpp)
list(FILTER problems EXCLUDE REGEX "_test\\.cpp$")
add_library(rootward_problems STATIC ${problems} ${PROJECT_SOURCE_DIR}/include/rootward/rootward.h)
set_target_properties(rootward_problems PROPERTIES LINKER_LANGUAGE CXX POSITION_INDEPENDENT_CODE ON)
target_include_directories(rootward_problems PUBLIC
  ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(rootward_problems PUBLIC ROOTWARD_NIST_DIR="${ROOTWARD_NIST_DIR}")
target_link_libraries(rootward_problems PUBLIC rootward_lapack)

if(ROOTWARD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
if(NOT ROOTWARD_TESTS)
  return()
endif()

find_package(GTest CONFIG QUIET)
if(NOT GTest_FOUND)
  message(STATUS "GoogleTest is not installed: the tests are left out")
  return()
endif()
include(GoogleTest)

# Test code takes far longer to compile than to run, hence -O1 and one precompiled header.
add_library(rootward_test_settings INTERFACE)
target_compile_options(rootward_test_settings INTERFACE $<$<CONFIG:Release>:-O1>)
target_link_libraries(rootward_test_settings INTERFACE
  rootward_problems GTest::gmock GTest::gtest_main)

file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(rootward_precompiled OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(rootward_precompiled PRIVATE rootward_test_settings OpenMP::OpenMP_CXX)
target_precompile_headers(rootward_precompiled PRIVATE <gtest/gtest.h> <cmath> <random>)

# Makes <folder>_tests of a folder's sources. ctest knows its cases as <folder>.<suite>.<case>.
function(rootward_add_test_folder folder)
  string(REPLACE "/" "_" name ${folder})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(REMOVE_ITEM sources "" ${problems})
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE rootward_objects rootward_test_settings)
  target_precompile_headers(${name}_tests REUSE_FROM rootward_precompiled)
  gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. NO_PRETTY_VALUES
    DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)
endfunction()

file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM folders REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES folders)

# A folder with its own CMakeLists.txt builds itself.
file(GLOB own_builds CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM own_builds REPLACE "/CMakeLists.txt$" "")
foreach(folder IN LISTS own_builds)
  list(FILTER folders EXCLUDE REGEX "^${folder}(/|$)")
endforeach()
list(REMOVE_ITEM own_builds benchmarks)
if(NOT TARGET rootward::fortran)
  list(REMOVE_ITEM own_builds fortran)
endif()

foreach(folder IN LISTS folders)
  rootward_add_test_folder(${folder})
endforeach()
foreach(folder IN LISTS own_builds)
  add_subdirectory(${folder})
endforeach()
