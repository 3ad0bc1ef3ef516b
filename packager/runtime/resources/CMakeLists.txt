add_subdirectory(builtins)

_gameship_add_library(gameship_resources .)
add_library(gameship::resources ALIAS gameship_resources)
target_link_libraries(gameship_resources PUBLIC gameship_vfs gameship_builtins)
