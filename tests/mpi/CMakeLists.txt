# The same tests run with threads as ranks, which needs no MPI, and under mpiexec.
add_library(mpi_cases OBJECT share.cpp answers_test.cpp faults_test.cpp)
target_link_libraries(mpi_cases PUBLIC rootward_test_settings rootward)

add_executable(mpi_thread_tests threads.cpp property_test.cpp)
target_link_libraries(mpi_thread_tests PRIVATE mpi_cases)
gtest_discover_tests(mpi_thread_tests TEST_PREFIX mpi.threads. NO_PRETTY_VALUES
  DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)

find_package(MPI QUIET)
if(NOT MPI_C_FOUND)
  message(STATUS "MPI is not installed: its tests will be reported as skipped")
  add_test(NAME mpi.processes COMMAND ${CMAKE_COMMAND} -E echo "MPI is not installed")
  set_tests_properties(mpi.processes PROPERTIES SKIP_REGULAR_EXPRESSION "not installed")
  return()
endif()

file(STRINGS environment.txt mpi_environment REGEX "^[A-Z]")

function(rootward_add_mpi_test name target)
  add_test(NAME ${name}
    COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 3 $<TARGET_FILE:${target}> ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 PROCESSORS 3 ENVIRONMENT "${mpi_environment}")
endfunction()

add_executable(mpi_process_tests processes.cpp)
target_compile_definitions(mpi_process_tests PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
target_link_libraries(mpi_process_tests PRIVATE mpi_cases MPI::MPI_C)
rootward_add_mpi_test(mpi.processes mpi_process_tests --gtest_brief=1)

add_executable(mpi_moments ${PROJECT_SOURCE_DIR}/examples/mpi/moments.c)
target_link_libraries(mpi_moments PRIVATE rootward MPI::MPI_C m)
rootward_add_mpi_test(mpi.example_moments mpi_moments)

# `cmake --build build --target mpi_benchmark` runs it.
add_executable(mpi_bench EXCLUDE_FROM_ALL bench.cpp)
target_compile_definitions(mpi_bench PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
target_link_libraries(mpi_bench PRIVATE rootward MPI::MPI_C)
add_custom_target(mpi_benchmark USES_TERMINAL COMMAND ${CMAKE_COMMAND} -E env ${mpi_environment}
  ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 2 $<TARGET_FILE:mpi_bench>)

if(TARGET rootward::fortran AND MPI_Fortran_FOUND)
  add_executable(mpi_shared_fit ${PROJECT_SOURCE_DIR}/examples/mpi/shared_fit.f90
    ${PROJECT_SOURCE_DIR}/capi/fortran/rootward_mpi.f90)
  target_link_libraries(mpi_shared_fit PRIVATE rootward::fortran MPI::MPI_Fortran)
  rootward_add_mpi_test(mpi.example_shared_fit mpi_shared_fit)
endif()
