# The table audit. Only the samebits command links it, so users' programs do not grow.
add_library(samebits_tables STATIC literal.cpp read_code.cpp read_lines.cpp read_table.cpp)
samebits_project_rules(samebits_tables)
target_include_directories(samebits_tables PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_options(samebits_tables PRIVATE -O2 -fno-fast-math)
target_link_libraries(samebits_tables PUBLIC samebits::properties)
