# One libFuzzer program for every parser. See docs/parser-fuzzing.md.
#
# The parsers are compiled once. They mark their coverage with flags, which libFuzzer ignores unless main.cpp hands
# them over, and so they cost samebits_fuzz nothing.
set(coverage -fsanitize-coverage=inline-bool-flag,trace-cmp)
function(mark_coverage target)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
  set_property(SOURCE ${ARGN} TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS ${coverage})
endfunction()
mark_coverage(samebits_properties properties/results/bytes.cpp properties/results/json.cpp properties/results/storage.cpp properties/model/catalogue.cpp)
mark_coverage(samebits_cli cli/check_command.cpp cli/options.cpp fuzz/corpus.cpp)
mark_coverage(samebits-lint ci/lint/commands.cpp ci/lint/rules.cpp ci/lint/scope.cpp ci/lint/symbols.cpp)
foreach(library IN ITEMS samebits_matrix samebits_report samebits_tables)
  target_compile_options(${library} PRIVATE ${coverage})
endforeach()

add_executable(parser_fuzz main.cpp command_line.cpp declaration.cpp mutator.cpp results.cpp settings.cpp tables.cpp traces.cpp
               "$<FILTER:$<TARGET_OBJECTS:samebits-lint>,INCLUDE,/(commands|rules|scope|symbols)[.]cpp>")
samebits_project_rules(parser_fuzz)
target_compile_definitions(parser_fuzz PRIVATE SAMEBITS_VERSION="${PROJECT_VERSION}")
target_compile_options(parser_fuzz PRIVATE ${coverage})
target_link_options(parser_fuzz PRIVATE -fsanitize=fuzzer LINKER:--wrap=__sanitizer_cov_trace_pc_guard
                                        LINKER:--wrap=__sanitizer_cov_trace_pc_guard_init)
target_link_libraries(parser_fuzz PRIVATE samebits_matrix samebits_report samebits_tables samebits::q31 ${SAMEBITS_LIBCLANG})

file(GLOB corpora CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/corpus/parsers/*)
foreach(corpus IN LISTS corpora)
  cmake_path(GET corpus FILENAME entry)
  add_test(NAME ParserCorpus.${entry} COMMAND parser_fuzz --entry=${entry} -runs=0 ${corpus})
endforeach()
