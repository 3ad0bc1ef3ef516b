add_executable(tiny_game program/tiny_game.cpp)
target_link_libraries(tiny_game PRIVATE gameship_unsanitized)
set_target_properties(tiny_game PROPERTIES MSVC_RUNTIME_LIBRARY MultiThreaded)
if(NOT WIN32)
  # So that there are symbols to split off in any build type.
  target_compile_options(tiny_game PRIVATE -g)
elseif(MINGW)
  target_link_options(tiny_game PRIVATE -static)
endif()

gameship_add_suite(pack LIBRARIES gameship::vfs gameship_dep::deflate)
add_dependencies(pack_tests tiny_game)
target_compile_definitions(pack_tests PRIVATE "GAMESHIP_TINY_GAME=\"$<TARGET_FILE:tiny_game>\"")
