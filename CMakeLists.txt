cmake_minimum_required(VERSION 3.22)
project(rootward VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Nonlinear equations, least squares and minimisation behind a C interface")

include(CheckLanguage)
include(CMakeDependentOption)
include(GNUInstallDirs)

cmake_dependent_option(ROOTWARD_TESTS "Build the examples and, with GoogleTest, the tests" ON
  "PROJECT_IS_TOP_LEVEL;NOT SKBUILD" OFF)
option(ROOTWARD_BENCHMARKS "Build the benchmarks" OFF)
option(ROOTWARD_STATIC_OPENBLAS "Link OpenBLAS and LAPACKE into the library, hidden" OFF)
# Inside another project, the Fortran module is built if that project has enabled Fortran.
if(PROJECT_IS_TOP_LEVEL OR CMAKE_Fortran_COMPILER_LOADED)
  set(fortran_wanted ON)
endif()
option(ROOTWARD_FORTRAN "Build the Fortran module, where there is a compiler" ${fortran_wanted})
set(ROOTWARD_SANITIZERS "" CACHE STRING "What to pass to -fsanitize=, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra>")
if(ROOTWARD_SANITIZERS)
  add_compile_options(-fsanitize=${ROOTWARD_SANITIZERS} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${ROOTWARD_SANITIZERS})
endif()

include(cmake/lapack.cmake)
include(cmake/library.cmake)

if(SKBUILD)
  # A wheel cannot hold symbolic links, so its library has no version in its name.
  install(TARGETS rootward LIBRARY DESTINATION rootward)
  return()
endif()
include(cmake/install.cmake)

if(ROOTWARD_TESTS)
  enable_testing()
endif()

if(ROOTWARD_FORTRAN)
  if(NOT CMAKE_Fortran_COMPILER)
    unset(CMAKE_Fortran_COMPILER CACHE) # Look again: one may have been installed since.
  endif()
  check_language(Fortran)
  if(CMAKE_Fortran_COMPILER)
    enable_language(Fortran)
    include(cmake/fortran.cmake OPTIONAL)
  endif()
endif()

if(ROOTWARD_TESTS OR ROOTWARD_BENCHMARKS)
  add_subdirectory(tests)
endif()
if(ROOTWARD_TESTS)
  add_subdirectory(examples)
endif()
