cmake_minimum_required(VERSION 3.25)
project(firmware LANGUAGES C CXX)
include(../get_samebits.cmake)

enable_testing()
samebits_add_checks(my_math SOURCES checks.cpp my_math.c)
