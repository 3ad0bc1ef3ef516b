gameship_add_suite(formats LIBRARIES gameship_formats gameship_dep::deflate)
