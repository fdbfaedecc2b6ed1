# A C99 project that uses rootward: an installed one, or one fetched from ROOTWARD_URL.
cmake_minimum_required(VERSION 3.22)
project(client LANGUAGES C)

if(ROOTWARD_URL)
  include(FetchContent)
  FetchContent_Declare(rootward GIT_REPOSITORY ${ROOTWARD_URL} GIT_TAG main)
  FetchContent_MakeAvailable(rootward)
else()
  find_package(rootward 0.1 REQUIRED)
endif()

add_executable(client client.c)
add_executable(client_with_own_lapack client.c broken_lapack.c)
foreach(target client client_with_own_lapack)
  target_link_libraries(${target} PRIVATE rootward::rootward m)
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF ENABLE_EXPORTS ON)
endforeach()
