gameship_add_suite(checks_cli)

# A real executable that needs no library, for the tests that pack.
file(CONFIGURE OUTPUT small_game.cpp CONTENT "int main() {}\n")
add_executable(checks_small_game "${CMAKE_CURRENT_BINARY_DIR}/small_game.cpp")
target_link_libraries(checks_small_game PRIVATE gameship_unsanitized)
add_dependencies(checks_cli_tests checks_small_game)
target_compile_definitions(checks_cli_tests PRIVATE "GAMESHIP_SMALL_GAME=\"$<TARGET_FILE:checks_small_game>\"")
