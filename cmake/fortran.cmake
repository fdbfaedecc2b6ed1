# rootward::fortran. A .mod file serves only the compiler that wrote it, so the source is installed too.
set(module_dir ${PROJECT_BINARY_DIR}/fortran-modules)
set(installed_module_dir ${CMAKE_INSTALL_LIBDIR}/rootward/fortran)

add_library(rootward_fortran STATIC capi/fortran/rootward.f90)
add_library(rootward::fortran ALIAS rootward_fortran)
set_target_properties(rootward_fortran PROPERTIES EXPORT_NAME fortran
  Fortran_MODULE_DIRECTORY ${module_dir} POSITION_INDEPENDENT_CODE ON)
target_include_directories(rootward_fortran INTERFACE
  $<BUILD_INTERFACE:${module_dir}> $<INSTALL_INTERFACE:${installed_module_dir}>)
target_link_libraries(rootward_fortran PUBLIC rootward)
if(CMAKE_Fortran_COMPILER_ID STREQUAL GNU)
  target_compile_options(rootward_fortran PRIVATE
    -std=f2008 -Wall -Wextra -Werror=trampolines -fno-semantic-interposition)
endif()

install(TARGETS rootward_fortran EXPORT rootward-targets)
install(FILES ${module_dir}/rootward.mod DESTINATION ${installed_module_dir})
install(FILES capi/fortran/rootward.f90 capi/fortran/rootward_mpi.f90
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/rootward)
