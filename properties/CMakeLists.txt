# Loops over every input of a sweep. The rest runs once a job, and is optimised for compile time.
add_library(samebits_loops OBJECT
    engines/checker.cpp engines/digest.cpp engines/sweep.cpp
    inputs/generator.cpp
    kinds/arithmetic.cpp
    laws/accuracy.cpp laws/arithmetic.cpp laws/block.cpp laws/calls.cpp laws/shape.cpp laws/steps.cpp laws/symmetry.cpp
    oracle/oracle.cpp oracle/step_grid.cpp
    pictures/sketch.cpp)
samebits_project_rules(samebits_loops)
target_include_directories(samebits_loops PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(samebits_loops PRIVATE SAMEBITS_VERSION="${PROJECT_VERSION}")
target_link_libraries(samebits_loops PRIVATE samebits::declaration fmt::fmt PkgConfig::mpfr PkgConfig::sleef)

samebits_checker_library(properties $<TARGET_OBJECTS:samebits_loops>
    engines/call_order.cpp engines/plan.cpp engines/rapid_sample.cpp engines/run.cpp
    infer/arithmetic_rules.cpp infer/curve_fit.cpp infer/read_curve.cpp infer/read_scale.cpp infer/survey.cpp
    infer/table_steps.cpp infer/units.cpp
    kinds/circular.cpp kinds/inverse.cpp kinds/kinds.cpp kinds/roots.cpp
    laws/laws.cpp laws/tally.cpp
    model/catalogue.cpp model/names.cpp model/subject.cpp model/validate.cpp
    pictures/path_jobs.cpp pictures/path_recorder.cpp pictures/plots.cpp
    results/accept.cpp results/bytes.cpp results/json.cpp results/judge.cpp results/storage.cpp results/text.cpp results/verdict.cpp
    simulation/fresh_process.cpp simulation/hash_laws.cpp simulation/replay_laws.cpp simulation/resolution.cpp
    simulation/run.cpp simulation/simulation_subject.cpp
    workers/caller.cpp workers/guard.cpp workers/pool.cpp)
target_link_libraries(samebits_properties PUBLIC samebits::declaration fmt::fmt PkgConfig::mpfr PkgConfig::sleef
                                          PRIVATE rapidcheck $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
# The oracle's error bounds assume IEEE arithmetic, whatever flags an enclosing project sets.
target_compile_options(samebits_properties PRIVATE -fno-fast-math)
target_compile_options(samebits_loops PRIVATE -fno-fast-math)
if(SAMEBITS_SANITIZE)
  set_source_files_properties(engines/checker.cpp inputs/generator.cpp kinds/arithmetic.cpp laws/arithmetic.cpp
                              laws/block.cpp workers/caller.cpp workers/guard.cpp
                              PROPERTIES COMPILE_OPTIONS "${samebits_per_input_options}")
else()
  target_compile_options(samebits_loops PRIVATE -O3 -fno-trapping-math)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    # Otherwise g++ moves 128-bit integers through vector registers and clears cases with `rep stos`; both stall.
    target_compile_options(samebits_loops PRIVATE -mno-stv -mstringop-strategy=libcall)
  endif()
endif()

if(SAMEBITS_TESTS)
  add_subdirectory(vectors)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  samebits_unit_test(properties_test
      SOURCES engines/engines_test.cpp infer/survey_test.cpp oracle/oracle_test.cpp reference/reference_test.cpp
              results/results_test.cpp ../targets/figures_test.cpp
      LIBRARIES samebits::cli samebits_shipped samebits_planted samebits_sound)
  target_compile_definitions(properties_test PRIVATE SAMEBITS_PYTHON="${Python3_EXECUTABLE}")
endif()
