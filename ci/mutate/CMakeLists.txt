# The files in sites/ need libclang, and so are part of samebits-lint.
target_sources(samebits PRIVATE campaign.cpp contained.cpp difference.cpp fate.cpp library.cpp project_tree.cpp shipped.cpp
                                test_command.cpp trial.cpp workshop.cpp ../../cli/mutate_command.cpp)
target_link_libraries(samebits PRIVATE ${CMAKE_DL_LIBS})
