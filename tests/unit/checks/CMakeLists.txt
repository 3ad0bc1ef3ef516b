gameship_add_suite(checks)
