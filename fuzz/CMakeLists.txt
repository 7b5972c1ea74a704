samebits_checker_library(fuzzer campaign.cpp coverage_replay.cpp edge_counters.cpp entry_point.cpp minimise.cpp search.cpp)
set_property(SOURCE search.cpp PROPERTY COMPILE_OPTIONS ${samebits_per_input_options})
target_link_libraries(samebits_fuzzer PRIVATE samebits::cli rapidcheck)
# See edge_counters.cpp.
target_link_options(samebits_fuzzer INTERFACE
    LINKER:--wrap=__sanitizer_cov_trace_pc,--wrap=__sanitizer_cov_trace_pc_guard,--wrap=__sanitizer_cov_trace_pc_guard_init)
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

# The command's half of samebits fuzz --coverage.
add_library(samebits_coverage STATIC coverage.cpp)
samebits_project_rules(samebits_coverage)
target_compile_options(samebits_coverage PRIVATE -O1)
target_include_directories(samebits_coverage PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(samebits_coverage PRIVATE SAMEBITS_VERSION="${PROJECT_VERSION}")
target_link_libraries(samebits_coverage PRIVATE samebits::cli nlohmann_json::nlohmann_json)

if(NOT SAMEBITS_SANITIZE)
  return()
endif()
add_executable(samebits_fuzz)
target_link_libraries(samebits_fuzz PRIVATE samebits_shipped samebits::fuzzer)
target_link_options(samebits_fuzz PRIVATE -fsanitize=fuzzer)
samebits_set_paths(samebits_fuzz ${PROJECT_SOURCE_DIR}/corpus/accepted "")

# The planted faults again, with the fuzzer's instrumentation, which their tests would only be slowed by.
if(TARGET samebits_planted)
  get_target_property(planted_sources samebits_planted SOURCES)
  list(TRANSFORM planted_sources PREPEND ${PROJECT_SOURCE_DIR}/targets/planted/)
  add_executable(planted_fuzz EXCLUDE_FROM_ALL ${planted_sources})
  target_include_directories(planted_fuzz PRIVATE $<TARGET_PROPERTY:samebits_planted,INCLUDE_DIRECTORIES>)
  target_compile_options(planted_fuzz PRIVATE ${SAMEBITS_CLANG_FUZZ_FLAGS})
  target_link_libraries(planted_fuzz PRIVATE samebits::fuzzer $<TARGET_PROPERTY:samebits_planted,LINK_LIBRARIES>)
  target_link_options(planted_fuzz PRIVATE -fsanitize=fuzzer)
  set_target_properties(planted_fuzz PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()
