# What `cmake --install` writes beside the targets of selvage_export.

include(CMakePackageConfigHelpers)

install(DIRECTORY include/selvage ${PROJECT_BINARY_DIR}/include/selvage
  TYPE INCLUDE
  FILES_MATCHING PATTERN *.h PATTERN *.td PATTERN *.h.inc
  PATTERN CMakeFiles EXCLUDE)
install(DIRECTORY include/selvage-c TYPE INCLUDE OPTIONAL)

set(docs ${CMAKE_INSTALL_DATADIR}/doc/selvage)
install(DIRECTORY docs DESTINATION ${docs})
install(FILES README.md DESTINATION ${docs} OPTIONAL)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Selvage)
install(EXPORT SelvageTargets NAMESPACE Selvage:: DESTINATION ${package})
configure_package_config_file(tools/cmake/SelvageConfig.cmake.in
  package/SelvageConfig.cmake INSTALL_DESTINATION ${package})
write_basic_package_version_file(package/SelvageConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(FILES
  ${PROJECT_BINARY_DIR}/package/SelvageConfig.cmake
  ${PROJECT_BINARY_DIR}/package/SelvageConfigVersion.cmake
  tools/cmake/SelvageAddKernels.cmake
  DESTINATION ${package})
