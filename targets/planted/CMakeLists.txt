add_library(samebits_planted OBJECT function_faults.cpp interface_faults.cpp lockstep_faults.cpp q31_faults.cpp
                                    simulation_faults.cpp arithmetic_mistakes.cpp movement_mistakes.cpp trig_mistakes.cpp)
add_library(samebits_sound OBJECT sound_functions.cpp)
foreach(library IN ITEMS samebits_planted samebits_sound)
  samebits_project_rules(${library} SEPARATELY)
  target_compile_options(${library} PRIVATE -O1)
  target_include_directories(${library} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${library} PUBLIC samebits::declaration samebits::lockstep samebits::q31 hwy::hwy)
endforeach()

# One test for each planted fault, which passes only if the law meant for it fails.
add_executable(planted_test)
target_link_libraries(planted_test PRIVATE samebits::test_main samebits_planted)
samebits_set_paths(planted_test "" "")
gtest_discover_tests(planted_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 600 NO_PRETTY_TYPES TEST_FILTER -mistakes_in_*)

# The catalogue under default settings. See docs/detection.md.
add_executable(detection detection/catalogue.cpp detection/default_generators.cpp detection/default_runs.cpp detection/main.cpp)
samebits_project_rules(detection)
target_compile_options(detection PRIVATE -O1)
target_include_directories(detection PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(detection PRIVATE SAMEBITS_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SAMEBITS_VERSION="${PROJECT_VERSION}"
                                             SAMEBITS_COMMAND="$<TARGET_FILE:samebits>")
target_link_libraries(detection PRIVATE samebits::cli samebits_planted samebits_sound rapidcheck)
add_dependencies(detection samebits)
if(SAMEBITS_SANITIZE)
  # AddressSanitizer's allocator rules out two laws, and users' programs cannot link this build's engine.
  set_target_properties(detection PROPERTIES EXCLUDE_FROM_ALL ON)
else()
  add_test(NAME Catalogue.EachKindHasAFaultAndEachIsCaughtByDefault COMMAND detection test)
endif()
