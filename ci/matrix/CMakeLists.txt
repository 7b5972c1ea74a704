find_path(SAMEBITS_HIGHWAY_HEADERS hwy/highway.h HINTS ${hwy_DIR}/../../../include REQUIRED)

add_library(samebits_matrix STATIC compare.cpp configurations.cpp first_difference.cpp plan.cpp probes.cpp traces.cpp)
samebits_project_rules(samebits_matrix)
target_include_directories(samebits_matrix PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(samebits_matrix PRIVATE SAMEBITS_VERSION="${PROJECT_VERSION}" SAMEBITS_HIGHWAY_HEADERS="${SAMEBITS_HIGHWAY_HEADERS}")
target_compile_options(samebits_matrix PRIVATE -O1)
target_link_libraries(samebits_matrix PUBLIC samebits::cli PRIVATE nlohmann_json::nlohmann_json)
install(FILES configurations.json wasi.cjs DESTINATION ${CMAKE_INSTALL_DATADIR}/samebits/ci/matrix)

target_sources(samebits PRIVATE ../../cli/matrix_command.cpp ../../cli/trace_commands.cpp)
target_link_libraries(samebits PRIVATE samebits_matrix)
