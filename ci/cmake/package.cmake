# Install rules beyond those of each target, and the Debian package.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/samebits)
configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/samebits-config.cmake.in samebits-config.cmake
                              INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(samebits-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/samebits-config.cmake ${PROJECT_BINARY_DIR}/samebits-config-version.cmake
              ${CMAKE_CURRENT_LIST_DIR}/samebits_dependencies.cmake ${CMAKE_CURRENT_LIST_DIR}/samebits_add_checks.cmake
        DESTINATION ${package_folder})
install(EXPORT samebits-cores NAMESPACE samebits:: DESTINATION ${package_folder})
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
if(SAMEBITS_CHECKER)
  install(EXPORT samebits-checker NAMESPACE samebits:: DESTINATION ${package_folder})
  # The command builds the shipped targets again for --sanitize and for fuzzing.
  install(DIRECTORY targets corpus DESTINATION ${CMAKE_INSTALL_DATADIR}/samebits
          PATTERN "*_test.cpp" EXCLUDE PATTERN CMakeLists.txt EXCLUDE PATTERN planted EXCLUDE)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The samebits authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The command compiles and links users' files, so it needs the development packages too.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "g++, binutils, pkgconf, libbenchmark-dev, libfmt-dev, libgtest-dev, libhwy-dev, libmpfr-dev, librapidcheck-dev, libsleef-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-19, libclang-rt-19-dev, llvm-19, libfixmath-dev, liballegro5-dev, libgemmlowp-dev")
include(CPack)
