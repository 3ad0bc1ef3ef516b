gameship_add_suite(insight LIBRARIES gameship_dep::deflate)
