# peer_benchmark, with whichever peers are installed, and one program for each *_bench.cpp.

# OpenBLAS comes before any peer on the link line; otherwise GSL would take its own slow CBLAS.
add_library(rootward_timing STATIC timing.cpp)
target_link_libraries(rootward_timing PUBLIC rootward_problems rootward ${CMAKE_DL_LIBS})

find_package(benchmark CONFIG QUIET)
file(GLOB programs CONFIGURE_DEPENDS *_bench.cpp)
foreach(source IN LISTS programs)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE
    rootward_timing $<TARGET_NAME_IF_EXISTS:benchmark::benchmark>)
endforeach()

file(GLOB workloads CONFIGURE_DEPENDS *_workloads.cpp)
add_executable(peer_benchmark main.cpp ours.cpp race.cpp rows.cpp workload.cpp ${workloads})
target_link_libraries(peer_benchmark PRIVATE rootward_timing)
set(peer_libraries "")
set(peers_found "")
set(peers_left_out "")

macro(rootward_add_peer name found version)
  if(${found})
    cmake_parse_arguments(peer "" "" "SOURCES;INCLUDES;LIBRARIES" ${ARGN})
    string(TOUPPER ${name} upper_name)
    string(STRIP "${name} ${version}" label)
    list(APPEND peers_found ${label})
    list(APPEND peer_libraries ${peer_LIBRARIES})
    target_sources(peer_benchmark PRIVATE ${peer_SOURCES})
    target_include_directories(peer_benchmark SYSTEM PRIVATE ${peer_INCLUDES})
    set_property(SOURCE race.cpp APPEND PROPERTY COMPILE_DEFINITIONS WITH_${upper_name})
  else()
    list(APPEND peers_left_out ${name})
  endif()
endmacro()

# Debian's SUNDIALS 6 is built without optimisation, so only 7 will do. Its CMake package would ask
# for every optional dependency, hence the direct search.
set(ROOTWARD_SUNDIALS_DIR ${PROJECT_BINARY_DIR}/sundials CACHE PATH "Prefix of SUNDIALS 7")
set(sundials_libraries "")
foreach(part kinsol core sunlinsollapackdense sunlinsollapackband)
  find_library(SUNDIALS_${part} sundials_${part} HINTS ${ROOTWARD_SUNDIALS_DIR}/lib NO_CACHE)
  list(APPEND sundials_libraries ${SUNDIALS_${part}})
endforeach()
if(NOT sundials_libraries MATCHES NOTFOUND)
  file(REAL_PATH ${SUNDIALS_kinsol} kinsol_file)
  string(REGEX MATCH "[0-9]+(\\.[0-9]+)+$" sundials_version ${kinsol_file})
endif()
rootward_add_peer(KINSOL sundials_version "${sundials_version}" SOURCES peers/kinsol.cpp
  INCLUDES ${ROOTWARD_SUNDIALS_DIR}/include LIBRARIES ${sundials_libraries})

find_package(Ceres 2 CONFIG QUIET)
rootward_add_peer(Ceres Ceres_FOUND "${Ceres_VERSION}"
  SOURCES peers/ceres.cpp peers/tiny_solver.cpp LIBRARIES Ceres::ceres)

find_package(GSL QUIET)
rootward_add_peer(GSL GSL_FOUND "${GSL_VERSION}" SOURCES peers/gsl.cpp
  INCLUDES ${GSL_INCLUDE_DIRS} LIBRARIES ${GSL_LIBRARY})

find_path(CMINPACK_INCLUDE_DIR cminpack.h PATH_SUFFIXES cminpack-1)
find_library(CMINPACK_LIBRARY cminpack)
rootward_add_peer(cminpack CMINPACK_INCLUDE_DIR "" SOURCES peers/cminpack.cpp
  INCLUDES ${CMINPACK_INCLUDE_DIR} LIBRARIES ${CMINPACK_LIBRARY})

target_link_options(peer_benchmark PRIVATE LINKER:--no-as-needed ${LAPACK_LIBRARIES})
target_link_libraries(peer_benchmark PRIVATE ${peer_libraries})
foreach(peers peers_found peers_left_out)
  if(NOT ${peers})
    set(${peers} none)
  endif()
  list(JOIN ${peers} ", " ${peers})
endforeach()
set_property(SOURCE main.cpp PROPERTY COMPILE_DEFINITIONS
  PEERS_FOUND="${peers_found}" PEERS_LEFT_OUT="${peers_left_out}")

add_subdirectory(minimization)
