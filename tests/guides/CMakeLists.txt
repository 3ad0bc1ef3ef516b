# Follows the guides of the manual, from their Markdown, with the Gameship that the cmake suite installs.
if(NOT TARGET cmake_tests)
  return()
endif()

gameship_add_suite(guides)
add_dependencies(guides_tests cmake_tests)
get_directory_property(prefix DIRECTORY ../cmake DEFINITION prefix)
_gameship_cxx_string(prefix_literal "${prefix}")
_gameship_cxx_string(compiler_literal "${CMAKE_CXX_COMPILER}")
target_compile_definitions(guides_tests PRIVATE "INSTALLED_PREFIX=${prefix_literal}" "THIS_COMPILER=${compiler_literal}")
get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES FIXTURES_REQUIRED installed_gameship)
set_tests_properties(guides/checkout PROPERTIES TIMEOUT 3600)
