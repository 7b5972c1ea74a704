# Finds what the checker needs, for this build and for projects that use an installed copy.

# `mode` is REQUIRED or QUIET, and any further packages follow it.
# Sets samebits_missing to the packages that were not found.
macro(samebits_find_checker_dependencies mode)
  set(samebits_missing)
  foreach(package IN ITEMS PkgConfig fmt rapidcheck GTest benchmark ${ARGN})
    find_package(${package} ${mode})
    if(NOT ${package}_FOUND)
      list(APPEND samebits_missing ${package})
    endif()
  endforeach()
  if(PkgConfig_FOUND)
    pkg_check_modules(mpfr ${mode} IMPORTED_TARGET mpfr>=4.2)
    pkg_check_modules(sleef ${mode} IMPORTED_TARGET sleef)
  endif()
  foreach(package IN ITEMS mpfr sleef)
    if(NOT ${package}_FOUND)
      list(APPEND samebits_missing ${package})
    endif()
  endforeach()
  set_property(GLOBAL PROPERTY SAMEBITS_MISSING "${samebits_missing}")
endmacro()

# Sets SAMEBITS_CLANG, and SAMEBITS_LIBFUZZER to its libFuzzer archive, which g++ can link too.
function(samebits_find_libfuzzer)
  find_program(SAMEBITS_CLANG NAMES clang++-19 clang++-20 clang++-21 clang++-22 clang++-18 clang++-17 clang++)
  if(SAMEBITS_CLANG)
    execute_process(COMMAND ${SAMEBITS_CLANG} -print-resource-dir OUTPUT_VARIABLE resources
                    OUTPUT_STRIP_TRAILING_WHITESPACE)
    file(GLOB folders ${resources}/lib/linux ${resources}/lib/${CMAKE_SYSTEM_PROCESSOR}-*)
    find_library(SAMEBITS_LIBFUZZER NAMES clang_rt.fuzzer-${CMAKE_SYSTEM_PROCESSOR} clang_rt.fuzzer PATHS ${folders}
                 NO_DEFAULT_PATH)
  endif()
endfunction()
