gameship_add_suite(resources LIBRARIES gameship::resources)
