cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)
include(../get_samebits.cmake)

add_executable(game game.cpp)
target_link_libraries(game PRIVATE samebits::lockstep)
