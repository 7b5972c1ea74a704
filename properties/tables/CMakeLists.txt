# The table audit. Only the samebits command links it, so users' programs do not grow.
pkg_check_modules(nettle REQUIRED IMPORTED_TARGET nettle)
add_library(samebits_tables STATIC audit.cpp audit_json.cpp candidates.cpp curve.cpp damage.cpp identify.cpp
                                   literal.cpp pairs.cpp read_code.cpp read_lines.cpp read_table.cpp reading.cpp
                                   shapes.cpp)
samebits_project_rules(samebits_tables)
target_include_directories(samebits_tables PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_options(samebits_tables PRIVATE -O1 -fno-fast-math)
# The loops over every entry.
set_source_files_properties(curve.cpp PROPERTIES COMPILE_OPTIONS -O2)
target_link_libraries(samebits_tables PUBLIC samebits::properties
                                      PRIVATE samebits::q31 PkgConfig::nettle nlohmann_json::nlohmann_json)

target_sources(samebits PRIVATE ../../cli/table_audit_command.cpp ../../cli/table_report.cpp)
target_link_libraries(samebits PRIVATE samebits_tables)

samebits_unit_test(tables_test SOURCES tables_test.cpp LIBRARIES samebits_tables samebits::cli GTest::gmock)
if(SAMEBITS_TESTS)
  target_compile_options(tables_test PRIVATE -O0)
  target_compile_definitions(tables_test PRIVATE SAMEBITS_COMMAND="$<TARGET_FILE:samebits>")
  add_dependencies(tables_test samebits)
endif()
