# rootward_lapack: CBLAS and LAPACKE, shared or static.
add_library(rootward_lapack INTERFACE)

find_path(ROOTWARD_CBLAS_INCLUDE_DIR cblas.h PATH_SUFFIXES openblas REQUIRED)
find_path(ROOTWARD_LAPACKE_INCLUDE_DIR lapacke.h PATH_SUFFIXES openblas REQUIRED)
target_include_directories(rootward_lapack SYSTEM INTERFACE
  ${ROOTWARD_CBLAS_INCLUDE_DIR} ${ROOTWARD_LAPACKE_INCLUDE_DIR})

if(ROOTWARD_STATIC_OPENBLAS)
  find_library(ROOTWARD_LAPACKE_ARCHIVE liblapacke.a REQUIRED)
  find_library(ROOTWARD_OPENBLAS_ARCHIVE libopenblas.a REQUIRED)
  target_link_libraries(rootward_lapack INTERFACE
    ${ROOTWARD_LAPACKE_ARCHIVE} ${ROOTWARD_OPENBLAS_ARCHIVE} gfortran pthread)
else()
  if(NOT DEFINED BLA_VENDOR)
    set(BLA_VENDOR OpenBLAS)
  endif()
  find_package(LAPACK REQUIRED)
  find_library(ROOTWARD_LAPACKE lapacke REQUIRED)
  target_link_libraries(rootward_lapack INTERFACE ${ROOTWARD_LAPACKE} LAPACK::LAPACK)
endif()
