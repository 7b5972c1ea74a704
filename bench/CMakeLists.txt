# Tuned for the machine that builds it, so it is never installed. Only ci/bench builds it.
add_executable(samebits_bench EXCLUDE_FROM_ALL main.cpp contests.cpp sweep_contest.cpp vector_peers.cpp)
samebits_project_rules(samebits_bench SEPARATELY)
# Highway includes vector_peers.cpp again by name, once for each instruction set.
target_include_directories(samebits_bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR})
target_compile_definitions(samebits_bench PRIVATE SAMEBITS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(samebits_bench PRIVATE samebits::properties samebits::lockstep samebits::q31 benchmark::benchmark hwy::hwy fmt::fmt
                                             nlohmann_json::nlohmann_json PkgConfig::sleef libfixmath m)

# Aligned, so that an edit elsewhere does not move a loop across a cache line and change its time.
target_compile_options(samebits_bench PRIVATE -falign-functions=64 -falign-loops=64)
# The vector peers get their instruction sets from Highway: -march would leak AVX-512 into the AVX2 rows.
set_source_files_properties(contests.cpp PROPERTIES COMPILE_OPTIONS "-O3;-march=native;-fno-math-errno")
set_source_files_properties(vector_peers.cpp PROPERTIES COMPILE_OPTIONS "-O3;-mtune=native;-ffp-contract=fast")
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O1)

samebits_unit_test(bench_gate_test SOURCES gate_test.cpp LIBRARIES fmt::fmt)
