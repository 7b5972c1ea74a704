# The generator of corpus/vectors, and its tests.
add_library(samebits_vectors STATIC lockstep_operations.cpp q31_operations.cpp vectors_text.cpp)
samebits_project_rules(samebits_vectors SEPARATELY)
target_include_directories(samebits_vectors PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_options(samebits_vectors PRIVATE -O0)
target_link_libraries(samebits_vectors PUBLIC samebits::declaration samebits::lockstep samebits::q31 fmt::fmt)

add_executable(write_vectors write_vectors.cpp)
samebits_project_rules(write_vectors)
target_link_libraries(write_vectors PRIVATE samebits_vectors)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
samebits_unit_test(vectors_test SOURCES vectors_test.cpp
                   LIBRARIES samebits_vectors samebits::cli nlohmann_json::nlohmann_json)
target_compile_options(vectors_test PRIVATE -O0)
target_compile_definitions(vectors_test PRIVATE SAMEBITS_PYTHON="${Python3_EXECUTABLE}")
