# Builds games with Emscripten and the Gameship that the cmake suite installs, and runs them in real browsers.
if(NOT TARGET cmake_tests)
  return()
endif()

gameship_add_suite(web LIBRARIES gameship_dep::stb)
add_dependencies(web_tests cmake_tests)
get_directory_property(prefix DIRECTORY ../cmake DEFINITION prefix)
_gameship_cxx_string(prefix_literal "${prefix}")
target_compile_definitions(web_tests PRIVATE "INSTALLED_PREFIX=${prefix_literal}")
get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES FIXTURES_REQUIRED installed_gameship)
