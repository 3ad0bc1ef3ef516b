gameship_add_suite(links)
