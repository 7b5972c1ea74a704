# Rules for this project's own targets.
include(GNUInstallDirs)
include(GoogleTest)

option(SAMEBITS_WARNINGS_AS_ERRORS "Stop the build at a compiler warning" OFF)
option(SAMEBITS_UNITY "Compile a target's sources in a few large files, which halves a clean build" ON)

# The language level and warnings of every compiled target. SEPARATELY is for sources that cannot share a file:
# Highway includes its own again by name, and each declaration uses the names of its own library.
function(samebits_project_rules name)
  target_compile_features(${name} PUBLIC cxx_std_20)
  set_target_properties(${name} PROPERTIES CXX_EXTENSIONS OFF UNITY_BUILD ${SAMEBITS_UNITY}
                                           UNITY_BUILD_BATCH_SIZE 20
                                           UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTBEGIN(bugprone-suspicious-include)"
                                           UNITY_BUILD_CODE_AFTER_INCLUDE "// NOLINTEND(bugprone-suspicious-include)")
  if("SEPARATELY" IN_LIST ARGN)
    set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
  endif()
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${name} PRIVATE -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
                                           $<$<BOOL:${SAMEBITS_WARNINGS_AS_ERRORS}>:-Werror>)
  endif()
endfunction()

# Names the library samebits_NAME as samebits::NAME, in this build and once installed.
# Its public headers are in include/, where that folder exists.
function(samebits_export name)
  add_library(samebits::${name} ALIAS samebits_${name})
  set_target_properties(samebits_${name} PROPERTIES EXPORT_NAME ${name})
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "SET" "")
  if(NOT arg_SET)
    set(arg_SET cores)
  endif()
  install(TARGETS samebits_${name} EXPORT samebits-${arg_SET} ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR})
  if(arg_SET STREQUAL "cores" AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
    get_target_property(type samebits_${name} TYPE)
    string(COMPARE EQUAL ${type} INTERFACE_LIBRARY header_only)
    set(scope PUBLIC)
    if(header_only)
      set(scope INTERFACE)
    endif()
    target_include_directories(samebits_${name} ${scope} $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                                         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    install(DIRECTORY include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} PATTERN "*_test.cpp" EXCLUDE)
  endif()
endfunction()

# samebits_checker_library(NAME source...): a part of the checker, installed for users' programs to link.
function(samebits_checker_library name)
  add_library(samebits_${name} STATIC ${ARGN})
  samebits_project_rules(samebits_${name})
  samebits_export(${name} SET checker)
  target_include_directories(samebits_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(samebits_${name} PRIVATE SAMEBITS_VERSION="${PROJECT_VERSION}")
  # Optimised even in a user's debug build, where only the code under test should be slow.
  target_compile_options(samebits_${name} PRIVATE -O1)
endfunction()

# samebits_unit_test(NAME SOURCES file... LIBRARIES target... [FILTER pattern]): a GoogleTest program, listed in ctest.
function(samebits_unit_test name)
  if(NOT SAMEBITS_TESTS)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FILTER" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  samebits_project_rules(${name})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${name} PRIVATE SAMEBITS_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SAMEBITS_VERSION="${PROJECT_VERSION}")
  # Test bodies gain little from optimisation, and it doubles their compile time.
  target_compile_options(${name} PRIVATE -Og)
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gtest_main)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES TEST_FILTER "${arg_FILTER}")
endfunction()
