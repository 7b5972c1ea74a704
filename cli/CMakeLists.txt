samebits_find_libfuzzer()
if(SAMEBITS_LIBFUZZER)
  set(fuzz_compiler ${SAMEBITS_CLANG})
  set(fuzzer_runtime ${SAMEBITS_LIBFUZZER})
endif()
if(SAMEBITS_SANITIZE)
  set(built_fuzzer ${PROJECT_BINARY_DIR}/bin/samebits_fuzz)
endif()
set(engine_dependencies $<TARGET_LINKER_FILE:rapidcheck> $<TARGET_LINKER_FILE:fmt::fmt>
                        $<TARGET_LINKER_FILE:benchmark::benchmark> ${mpfr_LINK_LIBRARIES} ${sleef_LINK_LIBRARIES} -pthread)
file(RELATIVE_PATH bin_to_include ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH bin_to_data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/samebits)
configure_file(../ci/toolchain/layout.cpp.in layout.cpp.in @ONLY)
file(GENERATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/layout.cpp INPUT ${CMAKE_CURRENT_BINARY_DIR}/layout.cpp.in)

# All that the command does beyond checking, in one archive, so that a user's program links quickly.
samebits_checker_library(cli check_command.cpp options.cpp parser.cpp terminal.cpp verbs.cpp
    ../bench/declared.cpp ../ci/toolchain/build.cpp ../ci/toolchain/process.cpp
    ../fuzz/corpus.cpp ../fuzz/fuzz_case.cpp ../fuzz/saved_findings.cpp ../fuzz/trial.cpp
    ${CMAKE_CURRENT_BINARY_DIR}/layout.cpp)
set_property(SOURCE ../fuzz/fuzz_case.cpp PROPERTY COMPILE_OPTIONS ${samebits_per_input_options})
target_link_libraries(samebits_cli PUBLIC samebits::properties PRIVATE benchmark::benchmark $<BUILD_INTERFACE:CLI11::CLI11>
                                          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

samebits_checker_library(runner runner_main.cpp)
samebits_checker_library(bench_main bench_main.cpp)
samebits_checker_library(test_main test_main.cpp ../fuzz/corpus_tests.cpp ../properties/gtest/law_tests.cpp)
foreach(main IN ITEMS runner bench_main test_main)
  target_link_libraries(samebits_${main} PRIVATE samebits::cli)
endforeach()
target_link_libraries(samebits_test_main PRIVATE GTest::gtest)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

add_executable(samebits main.cpp fuzz_command.cpp init_command.cpp lint_command.cpp table_command.cpp)
target_compile_options(samebits PRIVATE -O1)
samebits_project_rules(samebits)
target_include_directories(samebits PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(samebits PRIVATE SAMEBITS_VERSION="${PROJECT_VERSION}")
target_link_libraries(samebits PRIVATE samebits::cli samebits_shipped samebits_coverage)
# It links these into the programs that it builds.
add_dependencies(samebits samebits_runner samebits_fuzzer)
install(TARGETS samebits)
add_subdirectory(../ci/matrix matrix)
add_subdirectory(../ci/mutate mutate)
add_subdirectory(report)
add_subdirectory(../properties/tables tables)

if(SAMEBITS_TESTS)
  add_executable(shipped_test)
  target_link_libraries(shipped_test PRIVATE samebits::test_main samebits_shipped)
  samebits_set_paths(shipped_test ${PROJECT_SOURCE_DIR}/corpus/accepted ${PROJECT_SOURCE_DIR}/corpus/fuzz)
  samebits_discover_laws(shipped_test ${PROJECT_SOURCE_DIR}/corpus/accepted)

  # A user's program cannot link an engine that was itself built with sanitizers.
  if(SAMEBITS_SANITIZE)
    set(filter FILTER Shipped.*)
  endif()
  samebits_unit_test(command_test SOURCES command_test.cpp ../ci/mutate/mutate_test.cpp ../fuzz/fuzz_test.cpp
                     LIBRARIES samebits::cli samebits_shipped GTest::gmock ${filter})
  target_compile_definitions(command_test PRIVATE SAMEBITS_COMMAND="$<TARGET_FILE:samebits>")
  add_dependencies(command_test samebits)
  if(NOT SAMEBITS_SANITIZE)
    add_test(NAME Package.FindPackage COMMAND ${PROJECT_SOURCE_DIR}/ci/test-package find-package ${PROJECT_BINARY_DIR})
    add_test(NAME Package.FetchACore COMMAND ${PROJECT_SOURCE_DIR}/ci/test-package fetch-core ${PROJECT_BINARY_DIR})
    set_tests_properties(Package.FetchACore PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endif()
