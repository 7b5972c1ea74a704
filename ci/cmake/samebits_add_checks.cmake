# samebits_add_checks(NAME SOURCES file... [LIBRARIES target...] [ACCEPTED file] [CORPUS folder])
#
# Turns a declaration file into:
#   NAME_test   one ctest test for each law, and one that replays each function's fuzz corpus
#   NAME_check  the samebits command for these targets: check, accept, bench
#   NAME_bench  a Google Benchmark program
#   NAME_fuzz   a libFuzzer program with ASan and UBSan, if libFuzzer is installed
# NAME itself is an object library of the sources; give it include folders and definitions as usual.

# libFuzzer's instrumentation, with guards in place of its counters.
set(SAMEBITS_CLANG_FUZZ_FLAGS -fsanitize=fuzzer-no-link -fsanitize-coverage=trace-pc-guard
    -fno-sanitize-coverage=inline-8bit-counters,pc-table,indirect-calls,stack-depth CACHE INTERNAL "")

# Tells `program` where its accepted findings and its corpus are.
function(samebits_set_paths program accepted corpus)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${program}_paths.cpp)
  file(GENERATE OUTPUT ${source} CONTENT
       "extern \"C\" const char* const samebits_built_in_paths[2] = {R\"path(${accepted})path\", R\"path(${corpus})path\"};\n")
  target_sources(${program} PRIVATE ${source})
endfunction()

# The same rule as the command's: the first source that uses SAMEBITS_TARGET, less its extension.
function(samebits_declaration_stem result)
  list(GET ARGN 0 chosen)
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source)
    if(EXISTS ${source})
      file(STRINGS ${source} uses REGEX SAMEBITS_TARGET)
      if(uses)
        set(chosen ${source})
        break()
      endif()
    endif()
  endforeach()
  cmake_path(REMOVE_EXTENSION chosen LAST_ONLY)
  set(${result} ${chosen} PARENT_SCOPE)
endfunction()

function(samebits_add_fuzzer name)
  set(compile -O1 -g -fsanitize=address,undefined -fno-sanitize=shift-base,vptr -fno-sanitize-recover=all)
  set(link -fsanitize=address,undefined)
  set(libraries samebits::fuzzer)
  if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    list(APPEND compile ${SAMEBITS_CLANG_FUZZ_FLAGS})
    list(APPEND link -fsanitize=fuzzer)
  else()
    samebits_find_libfuzzer()
    if(NOT SAMEBITS_LIBFUZZER)
      message(STATUS "samebits: no ${name}_fuzz, because libFuzzer is not installed")
      return()
    endif()
    list(APPEND compile -fsanitize-coverage=trace-pc,trace-cmp)
    list(PREPEND libraries ${SAMEBITS_LIBFUZZER})
  endif()
  add_executable(${name}_fuzz ${ARGN})
  target_include_directories(${name}_fuzz PRIVATE $<TARGET_PROPERTY:${name},INCLUDE_DIRECTORIES>)
  target_compile_definitions(${name}_fuzz PRIVATE $<TARGET_PROPERTY:${name},COMPILE_DEFINITIONS>)
  target_compile_options(${name}_fuzz PRIVATE $<TARGET_PROPERTY:${name},COMPILE_OPTIONS> ${compile})
  target_link_options(${name}_fuzz PRIVATE ${link})
  target_link_libraries(${name}_fuzz PRIVATE ${libraries} $<TARGET_PROPERTY:${name},INTERFACE_LINK_LIBRARIES>)
endfunction()

function(samebits_add_checks name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "ACCEPTED;CORPUS" "SOURCES;LIBRARIES")
  if(NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: samebits_add_checks(NAME SOURCES file... [LIBRARIES target...] [ACCEPTED file] [CORPUS folder])")
  endif()
  if(NOT TARGET samebits::runner)
    get_property(missing GLOBAL PROPERTY SAMEBITS_MISSING)
    message(FATAL_ERROR "samebits_add_checks needs the checker, which is switched off or lacks these packages: ${missing}")
  endif()
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if(arg_SOURCES MATCHES "\\.c(;|$)" AND NOT "C" IN_LIST languages)
    message(FATAL_ERROR "samebits_add_checks(${name}) has a C source: add C to the languages of project()")
  endif()
  samebits_declaration_stem(stem ${arg_SOURCES})
  if(NOT arg_ACCEPTED)
    set(arg_ACCEPTED ${stem}.accepted.json)
  endif()
  if(NOT arg_CORPUS)
    set(arg_CORPUS ${stem}.corpus)
  endif()
  cmake_path(ABSOLUTE_PATH arg_ACCEPTED)
  cmake_path(ABSOLUTE_PATH arg_CORPUS)

  add_library(${name} OBJECT ${arg_SOURCES})
  target_link_libraries(${name} PUBLIC samebits::declaration ${arg_LIBRARIES})
  # A main() among the sources must not take the place of ours.
  target_compile_definitions(${name} PRIVATE main=samebits_unused_main)

  set(programs test check bench)
  set(mains test_main runner bench_main)
  foreach(program main IN ZIP_LISTS programs mains)
    add_executable(${name}_${program})
    target_link_libraries(${name}_${program} PRIVATE samebits::${main} ${name})
  endforeach()
  samebits_add_fuzzer(${name} ${arg_SOURCES})
  foreach(program IN ITEMS test check bench fuzz)
    if(TARGET ${name}_${program})
      samebits_set_paths(${name}_${program} ${arg_ACCEPTED} ${arg_CORPUS})
    endif()
  endforeach()
  samebits_discover_laws(${name}_test ${arg_ACCEPTED})
endfunction()

# ctest lists the laws again whenever the program is newer than its list. Accepted findings add tests too.
function(samebits_discover_laws program accepted)
  include(GoogleTest)  # Here, because it sets a variable that must be seen from the caller's directory.
  file(GLOB records CONFIGURE_DEPENDS ${accepted} ${accepted}/*.json)
  set_property(TARGET ${program} APPEND PROPERTY LINK_DEPENDS ${records})
  gtest_discover_tests(${program} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 600 NO_PRETTY_TYPES NO_PRETTY_VALUES)
endfunction()
