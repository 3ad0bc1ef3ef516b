gameship_add_suite(release LIBRARIES gameship_dep::zlib)
