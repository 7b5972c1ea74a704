add_library(samebits_lockstep STATIC batch.cpp)
samebits_project_rules(samebits_lockstep)
samebits_export(lockstep)
# Highway includes batch.cpp again, by name, for each instruction set.
target_include_directories(samebits_lockstep PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(samebits_lockstep PRIVATE hwy::hwy)

samebits_unit_test(lockstep_test SOURCES scalar_test.cpp batch_test.cpp LIBRARIES samebits::lockstep hwy::hwy
                                                                                  PkgConfig::mpfr)
