if(CMAKE_CROSSCOMPILING OR MSVC)
  return()
endif()

gameship_add_suite(templates)
target_compile_definitions(templates_tests PRIVATE "BARE_COMPILER=\"${CMAKE_CXX_COMPILER}\""
  "JSON_INCLUDES=\"$<JOIN:$<TARGET_PROPERTY:gameship_dep::json,INTERFACE_INCLUDE_DIRECTORIES>,|>\"")

find_package(SDL2 QUIET)
if(NOT SDL2_FOUND)
  return()
endif()

# The starter game is compiled once, as C++17, and linked as a development build and as a release.
file(GLOB sources CONFIGURE_DEPENDS "${Gameship_SOURCE_DIR}/templates/starter-game/*/*.cpp")
add_library(starter_objects OBJECT ${sources})
_gameship_configure_target(starter_objects)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP starter)
set_target_properties(starter_objects PROPERTIES CXX_STANDARD 17)
target_compile_options(starter_objects PRIVATE -O0)
target_include_directories(starter_objects PRIVATE "${Gameship_SOURCE_DIR}/templates/starter-game/Engine")
target_link_libraries(starter_objects PUBLIC gameship::resources SDL2::SDL2)

foreach(game IN ITEMS starter_development starter_release)
  add_executable(${game} "${Gameship_SOURCE_DIR}/packager/runtime/paths/game/game_roots.cpp")
  target_link_libraries(${game} PRIVATE starter_objects)
  target_compile_definitions(${game} PRIVATE "GAMESHIP_GAME_NAME=\"Starter\"" GAMESHIP_HAS_ENGINE_ASSETS)
  set_target_properties(${game} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${Gameship_BINARY_DIR}/bin")
  add_dependencies(templates_tests ${game})
endforeach()
target_compile_definitions(starter_development PRIVATE
  "ASSET_DIR=\"../src/Game/Assets\"" "ENGINEASSET_DIR=\"../src/Engine/Assets\"")
