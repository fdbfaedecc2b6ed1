include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/rootward)

set_target_properties(rootward PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
install(TARGETS rootward EXPORT rootward-targets)
install(DIRECTORY include/rootward TYPE INCLUDE)

install(EXPORT rootward-targets NAMESPACE rootward:: DESTINATION ${package_dir})
write_basic_package_version_file(rootward-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/rootward-config.cmake ${PROJECT_BINARY_DIR}/rootward-config-version.cmake
  DESTINATION ${package_dir})

# rootward.pc finds the headers from its own place, so that `cmake --install --prefix` works.
file(RELATIVE_PATH libdir_to_includedir
  ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/rootward.pc.in rootward.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/rootward.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
