# Results, files and JSON: all that gameship::paths needs.
_gameship_add_library(gameship_common . os)
target_link_libraries(gameship_common PUBLIC gameship_dep::json Threads::Threads)

# What the packager and the virtual file system must read alike.
_gameship_add_library(gameship_formats formats zip)
target_link_libraries(gameship_formats PUBLIC gameship_common PRIVATE gameship_dep::deflate gameship_dep::zlib)
