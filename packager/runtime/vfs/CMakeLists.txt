_gameship_add_library(gameship_vfs . backends mounts watch)
add_library(gameship::vfs ALIAS gameship_vfs)
target_link_libraries(gameship_vfs PUBLIC gameship_paths PRIVATE gameship_formats)
