# Tuned for the machine that builds it, so it is never installed.
add_executable(samebits_bench main.cpp contests.cpp vector_peers.cpp)
samebits_project_rules(samebits_bench)
# Highway includes vector_peers.cpp again by name, once for each instruction set.
target_include_directories(samebits_bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(samebits_bench PRIVATE samebits::lockstep samebits::q31 benchmark::benchmark hwy::hwy fmt::fmt
                                             nlohmann_json::nlohmann_json PkgConfig::sleef libfixmath m)

# The vector peers get their instruction sets from Highway: -march would leak AVX-512 into the AVX2 rows.
set_source_files_properties(contests.cpp PROPERTIES COMPILE_OPTIONS "-O3;-march=native;-fno-math-errno;-falign-loops=64")
set_source_files_properties(vector_peers.cpp PROPERTIES COMPILE_OPTIONS "-O3;-mtune=native;-ffp-contract=fast")
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O1)
