gameship_add_suite(common)
