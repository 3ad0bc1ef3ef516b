# What the packager and the virtual file system must read alike.
_gameship_add_library(gameship_formats formats zip)
target_link_libraries(gameship_formats PUBLIC gameship_common PRIVATE gameship_dep::deflate gameship_dep::zlib)

# Results, files, JSON and metas: all that gameship::paths needs.
_gameship_add_library(gameship_common . os)
target_link_libraries(gameship_common PUBLIC gameship_dep::json Threads::Threads)

get_target_property(formats gameship_formats SOURCES)
set(meta_reader ${formats})
list(FILTER meta_reader INCLUDE REGEX "/meta_form\\.cpp$")
list(REMOVE_ITEM formats ${meta_reader})
set_property(TARGET gameship_formats PROPERTY SOURCES ${formats})
target_sources(gameship_common PRIVATE ${meta_reader})
