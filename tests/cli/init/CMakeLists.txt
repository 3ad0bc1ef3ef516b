gameship_add_suite(init)
