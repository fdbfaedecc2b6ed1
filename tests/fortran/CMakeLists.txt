# Each program here and in examples/fortran is a test: it exits with 0 only if it was right.
find_package(OpenMP REQUIRED COMPONENTS Fortran)
file(GLOB programs CONFIGURE_DEPENDS *_test.f90 ${PROJECT_SOURCE_DIR}/examples/fortran/*.f*)
list(FILTER programs EXCLUDE REGEX "mpi[^/]*$") # These need a launcher, and are built with MPI's tests.

add_library(fortran_checks STATIC checks.f90)
target_link_libraries(fortran_checks PUBLIC rootward::fortran)
target_include_directories(fortran_checks INTERFACE ${CMAKE_CURRENT_BINARY_DIR})

foreach(program IN LISTS programs)
  cmake_path(GET program STEM name)
  add_executable(fortran_${name} ${program})
  target_link_libraries(fortran_${name} PRIVATE fortran_checks OpenMP::OpenMP_Fortran)
  set_target_properties(fortran_${name} PROPERTIES
    Fortran_MODULE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name})
  if(CMAKE_Fortran_COMPILER_ID STREQUAL GNU)
    # With no executable stack, a trampoline anywhere would crash.
    target_compile_options(fortran_${name} PRIVATE
      -ffpe-trap=invalid,zero,overflow -fcheck=bounds -Werror=trampolines)
    target_link_options(fortran_${name} PRIVATE LINKER:-z,noexecstack)
  endif()
  add_test(NAME fortran.${name} COMMAND fortran_${name})
endforeach()
