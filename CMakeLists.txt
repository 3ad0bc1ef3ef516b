cmake_minimum_required(VERSION 3.25...4.1)
project(Gameship VERSION 0.1.0 DESCRIPTION "A release packager for games on custom engines" LANGUAGES C CXX)

option(GAMESHIP_BUILD_TESTS "Build Gameship's own tests" ${PROJECT_IS_TOP_LEVEL})
option(GAMESHIP_WARNINGS_AS_ERRORS "Fail on compiler warnings in Gameship's code" ${PROJECT_IS_TOP_LEVEL})
option(GAMESHIP_UNITY_BUILD "Compile each folder of Gameship as one unit, which is several times quicker" ON)

include(cmake/dev/Dependencies.cmake)
include(cmake/dev/Targets.cmake)
add_subdirectory(packager)

if(GAMESHIP_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
