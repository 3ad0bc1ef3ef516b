_gameship_add_library(gameship_vfs_archive .)
add_library(gameship::vfs_archive ALIAS gameship_vfs_archive)
target_link_libraries(gameship_vfs_archive PUBLIC gameship_vfs PRIVATE gameship_dep::archive gameship_dep::zlib)
