# The smallest game that ships with Gameship: it loads a scene, prints what is in it, and exits.
cmake_minimum_required(VERSION 3.25)
project(MinimalGame VERSION 1.0.0 LANGUAGES CXX)

if(NOT COMMAND gameship_add_game)
  if(GAMESHIP_SOURCE_DIR)
    add_subdirectory("${GAMESHIP_SOURCE_DIR}" gameship)
  else()
    # The last word lets a cross build, such as Emscripten's, look on this machine.
    find_package(Gameship 0.2 REQUIRED COMPONENTS paths CMAKE_FIND_ROOT_PATH_BOTH)
  endif()
endif()

# Windows looks for a DLL beside the executable.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

add_subdirectory(Engine)
add_subdirectory(Game)
