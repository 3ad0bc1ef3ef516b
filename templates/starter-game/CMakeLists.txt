cmake_minimum_required(VERSION 3.25)
project(Starter VERSION 1.0.0 LANGUAGES CXX)

# To have the game update itself, give the address of its site, and put gameship.pub beside this file.
set(UPDATE_URL "" CACHE STRING "Where the folder that `gameship publish --to site` wrote is served")
if(EMSCRIPTEN)
  # A page is always the newest version.
  set(UPDATE_URL "")
endif()
list(APPEND GAMESHIP_COMPONENTS resources)
if(UPDATE_URL)
  list(APPEND GAMESHIP_COMPONENTS update)
endif()

if(NOT COMMAND gameship_add_game)
  if(GAMESHIP_SOURCE_DIR)
    add_subdirectory("${GAMESHIP_SOURCE_DIR}" gameship)
  else()
    # The last word lets a cross build, such as Emscripten's, look on this machine.
    find_package(Gameship 0.2 REQUIRED COMPONENTS resources CMAKE_FIND_ROOT_PATH_BOTH)
  endif()
endif()
find_package(SDL2 REQUIRED)

# Windows looks for a DLL beside the executable.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

add_library(Engine STATIC Engine/engine.cpp Engine/screen.cpp)
target_include_directories(Engine PUBLIC Engine)
target_link_libraries(Engine PUBLIC gameship::resources SDL2::SDL2)
gameship_add_engine(Engine ASSETS Engine/Assets)

add_executable(Starter WIN32 Game/main.cpp Game/scene.cpp Game/world.cpp)
target_link_libraries(Starter PRIVATE $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> Engine)
gameship_add_game(Starter ASSETS Game/Assets PROJECT_FILE gameship.json)

if(UPDATE_URL)
  file(STRINGS gameship.pub key)
  target_compile_definitions(Starter PRIVATE "UPDATE_URL=\"${UPDATE_URL}\"" "UPDATE_KEY=\"${key}\"")
  target_link_libraries(Starter PRIVATE gameship::update)
endif()
