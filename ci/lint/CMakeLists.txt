# `samebits lint` starts this program, so that no other command loads libclang.
set(llvm_folders /usr/lib/llvm-19 /usr/lib/llvm-20 /usr/lib/llvm-21 /usr/lib/llvm-22)
find_path(SAMEBITS_LIBCLANG_HEADERS clang-c/Index.h HINTS ${llvm_folders} PATH_SUFFIXES include)
find_library(SAMEBITS_LIBCLANG clang HINTS ${llvm_folders} PATH_SUFFIXES lib)
if(NOT SAMEBITS_LIBCLANG_HEADERS OR NOT SAMEBITS_LIBCLANG)
  message(STATUS "samebits: no `samebits lint`, because libclang (libclang-19-dev) is not installed")
  return()
endif()

add_executable(samebits-lint ../../cli/lint_main.cpp commands.cpp lint.cpp rules.cpp scope.cpp symbols.cpp
                             tree_walk.cpp unit.cpp ../mutate/sites/find_sites.cpp ../mutate/sites/token_operators.cpp
                             ../mutate/sites/tree_operators.cpp ../mutate/sites/uses.cpp)
samebits_project_rules(samebits-lint)
target_compile_options(samebits-lint PRIVATE -O1)
target_include_directories(samebits-lint PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(samebits-lint SYSTEM PRIVATE ${SAMEBITS_LIBCLANG_HEADERS})
target_link_libraries(samebits-lint PRIVATE samebits::cli nlohmann_json::nlohmann_json ${SAMEBITS_LIBCLANG})
set_target_properties(samebits-lint PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
add_dependencies(samebits samebits-lint)
install(TARGETS samebits-lint)

if(SAMEBITS_TESTS AND NOT SAMEBITS_SANITIZE)
  add_executable(lint_test lint_test.cpp)
  samebits_project_rules(lint_test)
  target_compile_options(lint_test PRIVATE -O0)
  target_include_directories(lint_test PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(lint_test PRIVATE SAMEBITS_COMMAND="$<TARGET_FILE:samebits>"
                             SAMEBITS_COMPILER="${CMAKE_CXX_COMPILER}" SAMEBITS_ARCHIVER="${CMAKE_AR}")
  target_link_libraries(lint_test PRIVATE samebits::cli nlohmann_json::nlohmann_json GTest::gtest_main)
  add_dependencies(lint_test samebits)
  gtest_discover_tests(lint_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS compiles)
endif()
