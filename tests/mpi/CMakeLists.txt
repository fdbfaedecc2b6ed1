# The same tests run with threads as ranks, which needs no MPI, and under mpiexec.
add_library(mpi_cases OBJECT share.cpp answers_test.cpp faults_test.cpp)
target_link_libraries(mpi_cases PUBLIC rootward_test_settings rootward)

add_executable(mpi_thread_tests threads.cpp)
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

# Open MPI reads these; they keep it to shared memory and the loopback interface.
set(mpi_environment
  OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
  OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo
  OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_hwloc_base_binding_policy=none
  MPIEXEC_TIMEOUT=240 OPENBLAS_NUM_THREADS=1)

function(rootward_add_mpi_test name target)
  add_test(NAME ${name}
    COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 3 $<TARGET_FILE:${target}> ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 PROCESSORS 3 ENVIRONMENT "${mpi_environment}")
endfunction()

add_executable(mpi_process_tests processes.cpp)
target_compile_definitions(mpi_process_tests PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
target_link_libraries(mpi_process_tests PRIVATE mpi_cases MPI::MPI_C)
rootward_add_mpi_test(mpi.processes mpi_process_tests --gtest_brief=1)
