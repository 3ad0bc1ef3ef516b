# On Linux, the *_posix_test.cpp files build Gameship for Windows and run it under Wine. That build of this same
# folder holds the *_windows_test.cpp files, which also run on Windows itself.
gameship_add_suite(windows)
add_dependencies(windows_tests puppet)
target_compile_definitions(windows_tests PRIVATE "GAMESHIP_CMAKE=\"${CMAKE_COMMAND}\"")

if(NOT WIN32)
  get_directory_property(tests TESTS)
  list(REMOVE_ITEM tests windows/build_posix)
  set_tests_properties(windows/build_posix PROPERTIES FIXTURES_SETUP windows_build PROCESSORS 2)
  set_tests_properties(${tests} PROPERTIES FIXTURES_REQUIRED windows_build)
endif()
