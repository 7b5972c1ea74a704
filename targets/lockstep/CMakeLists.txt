add_library(samebits_lockstep STATIC batch.cpp)
samebits_project_rules(samebits_lockstep SEPARATELY)
samebits_export(lockstep)
# Highway includes batch.cpp again, by name, for each instruction set.
target_include_directories(samebits_lockstep PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(samebits_lockstep PRIVATE hwy::hwy)
# A short loop can take 60% longer where it straddles a cache line.
target_compile_options(samebits_lockstep PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-falign-loops=64>)

samebits_unit_test(lockstep_test SOURCES scalar_test.cpp batch_test.cpp LIBRARIES samebits::lockstep hwy::hwy
                                                                                  PkgConfig::mpfr)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  # Gives this file the paired tick. Everything else tests the portable one.
  set_source_files_properties(scalar_test.cpp PROPERTIES COMPILE_OPTIONS -msse4.1)
endif()
