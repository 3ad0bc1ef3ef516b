add_executable(Minimal main.cpp)
target_link_libraries(Minimal PRIVATE Engine)
gameship_add_game(Minimal ASSETS Assets)
