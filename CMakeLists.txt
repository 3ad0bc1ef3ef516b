cmake_minimum_required(VERSION 3.25...4.1)
project(Gameship VERSION 0.1.0 DESCRIPTION "A release packager for games on custom engines" LANGUAGES CXX)

option(GAMESHIP_WARNINGS_AS_ERRORS "Fail on compiler warnings in Gameship's code" ${PROJECT_IS_TOP_LEVEL})
option(GAMESHIP_UNITY_BUILD "Compile each folder of Gameship as one unit, which is several times quicker" ON)
find_package(Threads REQUIRED)
include(cmake/Gameship.cmake)
include(cmake/dev/Targets.cmake)

if(NOT PROJECT_IS_TOP_LEVEL)
  # Inside a game, only the runtime libraries that it links are compiled, and nothing is installed or tested.
  add_subdirectory(cmake/dependencies EXCLUDE_FROM_ALL)
  add_subdirectory(packager EXCLUDE_FROM_ALL)
  if(NOT TARGET gameship::gameship)
    _gameship_provide_packager("" ${Gameship_VERSION})
  endif()
  return()
endif()

option(GAMESHIP_BUILD_TESTS "Build Gameship's own tests" ON)
option(GAMESHIP_INSTALL "Make the rules that install and package Gameship" ON)

add_subdirectory(cmake/dependencies)
add_subdirectory(packager)

if(GAMESHIP_INSTALL)
  include(cmake/dev/Install.cmake)
endif()
if(GAMESHIP_BUILD_TESTS AND EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/tests")
  enable_language(C)
  enable_testing()
  add_subdirectory(tests)
endif()
