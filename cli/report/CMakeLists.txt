find_path(SAMEBITS_MUSTACHE_HEADERS kainjow/mustache.hpp REQUIRED)

# The templates are compiled in, as a list of {name, text}.
file(GLOB templates CONFIGURE_DEPENDS templates/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${templates})
set(entries "")
foreach(template IN LISTS templates)
  cmake_path(GET template FILENAME name)
  file(READ ${template} text)
  string(APPEND entries "{\"${name}\", {R\"template(${text})template\"}},\n")
endforeach()
file(CONFIGURE OUTPUT report_templates.inc CONTENT "@entries@" @ONLY)

add_library(samebits_report STATIC chart.cpp error_figures.cpp function_card.cpp junit.cpp outline.cpp page.cpp
                                   path_figures.cpp report.cpp sections.cpp view.cpp)
samebits_project_rules(samebits_report)
target_include_directories(samebits_report PUBLIC ${PROJECT_SOURCE_DIR} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(samebits_report SYSTEM PRIVATE ${SAMEBITS_MUSTACHE_HEADERS})
target_compile_definitions(samebits_report PRIVATE SAMEBITS_VERSION="${PROJECT_VERSION}")
# It runs once, for a moment, and optimising it would double its compile time.
target_compile_options(samebits_report PRIVATE -O0)
target_link_libraries(samebits_report PUBLIC samebits::cli)
target_link_libraries(samebits PRIVATE samebits_report)

if(SAMEBITS_TESTS)
  find_package(pugixml REQUIRED)
  # A user's program cannot link an engine that was itself built with sanitizers.
  if(SAMEBITS_SANITIZE)
    set(report_filter -UsersReport.*)
  endif()
  samebits_unit_test(report_test SOURCES report_test.cpp LIBRARIES samebits_report pugixml::pugixml GTest::gmock
                     FILTER "${report_filter}")
  target_compile_definitions(report_test PRIVATE SAMEBITS_COMMAND="$<TARGET_FILE:samebits>")
  add_dependencies(report_test samebits)
endif()
