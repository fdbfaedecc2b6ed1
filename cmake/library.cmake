find_package(OpenMP REQUIRED COMPONENTS CXX)

# The tests link these objects, since the shared library hides everything but the C interface.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp include/*.h)
file(GLOB shells CONFIGURE_DEPENDS capi/*.cpp)
add_library(rootward_objects OBJECT ${sources} ${shells})
target_include_directories(rootward_objects PUBLIC include src)
target_compile_definitions(rootward_objects PRIVATE ROOTWARD_VERSION="${PROJECT_VERSION}")
target_compile_options(rootward_objects PRIVATE
  # A host project's -ffast-math would compile away every test for NaN.
  -fno-fast-math
  -fno-math-errno -fno-semantic-interposition -fno-plt
  # A host project that names no build type still gets a fast solver.
  $<$<CONFIG:>:-O3>)
# A wide load of values that a callback has just stored one by one stalls the processor.
set_source_files_properties(src/methods/roots/tiny_newton.cpp src/methods/least_squares/tiny_fit.cpp
  PROPERTIES COMPILE_OPTIONS "-fno-tree-vectorize;-fno-tree-slp-vectorize")
target_link_libraries(rootward_objects PUBLIC rootward_lapack OpenMP::OpenMP_CXX)
set_target_properties(rootward_objects PROPERTIES POSITION_INDEPENDENT_CODE ON LINKER_LANGUAGE CXX
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

add_library(rootward SHARED include/rootward/rootward.h)
add_library(rootward::rootward ALIAS rootward)
target_link_libraries(rootward PRIVATE rootward_objects)
target_include_directories(rootward PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# Hidden visibility alone would still export the standard library's templates and a static OpenBLAS.
target_link_options(rootward PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map LINKER:-Bsymbolic-functions)
set_target_properties(rootward PROPERTIES LINKER_LANGUAGE CXX
  LINK_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/exports.map
  INSTALL_RPATH_USE_LINK_PATH ON) # Keeps finding an OpenBLAS outside the system's folders.
