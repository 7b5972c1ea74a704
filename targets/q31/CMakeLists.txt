add_library(samebits_q31 STATIC batch.cpp files/table_files.cpp files/directory_store.cpp)
samebits_project_rules(samebits_q31 SEPARATELY)
samebits_export(q31)
# Highway includes batch.cpp again by name, once for each instruction set.
target_include_directories(samebits_q31 PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(samebits_q31 PRIVATE hwy::hwy)
# A short loop can take 60% longer where it straddles a cache line.
target_compile_options(samebits_q31 PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-falign-loops=64>)

samebits_unit_test(q31_test SOURCES arithmetic_test.cpp tables_test.cpp files/table_files_test.cpp
                   LIBRARIES samebits::q31 hwy::hwy PkgConfig::mpfr)
