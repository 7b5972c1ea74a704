add_library(samebits_planted OBJECT function_faults.cpp interface_faults.cpp lockstep_faults.cpp q31_faults.cpp simulation_faults.cpp)
add_library(samebits_sound OBJECT sound_functions.cpp)
foreach(library IN ITEMS samebits_planted samebits_sound)
  samebits_project_rules(${library})
  target_compile_options(${library} PRIVATE -O1)
  target_include_directories(${library} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${library} PUBLIC samebits::declaration samebits::lockstep samebits::q31 hwy::hwy)
endforeach()

# One test for each planted fault, which passes only if the law meant for it fails.
add_executable(planted_test)
target_link_libraries(planted_test PRIVATE samebits::test_main samebits_planted)
samebits_set_paths(planted_test "" "")
gtest_discover_tests(planted_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 600 NO_PRETTY_TYPES)
