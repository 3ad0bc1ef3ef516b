_gameship_add_library(gameship_test_support .)
target_include_directories(gameship_test_support PUBLIC "${Gameship_SOURCE_DIR}/tests")
target_link_libraries(gameship_test_support PUBLIC gameship_tool Catch2::Catch2)
target_compile_definitions(gameship_test_support PRIVATE "GAMESHIP_SOURCE_DIR=\"${Gameship_SOURCE_DIR}\""
  "GAMESHIP_BINARY_DIR=\"${Gameship_BINARY_DIR}\"" "GAMESHIP_EXECUTABLE=\"$<TARGET_FILE:gameship>\"")
# Optimising test code takes longer than running it.
add_library(gameship_unoptimised INTERFACE)
target_compile_options(gameship_unoptimised INTERFACE "$<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>")
target_link_libraries(gameship_test_support PRIVATE gameship_unoptimised)
# For a game that tests pack, as a pack reports a sanitizer's runtime.
add_library(gameship_unsanitized INTERFACE)
if(NOT MSVC)
  target_compile_options(gameship_unsanitized INTERFACE -fno-sanitize=all)
  target_link_options(gameship_unsanitized INTERFACE -fno-sanitize=all)
endif()

# Apart from the rest, as the fuzzers and the benchmark have a main() of their own.
add_library(gameship_test_main OBJECT main/main.cpp)
_gameship_configure_target(gameship_test_main)
target_link_libraries(gameship_test_main PUBLIC gameship_test_support gameship_unoptimised)

# gameship_add_suite(<name> [LIBRARIES <target>...] [LABELS <label>...]) makes <name>_tests from the C++ files of the
# current folder. CTest runs the tests of each *_test.cpp as one, named <name>/<file>.
function(gameship_add_suite name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES;LABELS")
  set(target ${name}_tests)
  add_executable(${target})
  _gameship_configure_target(${target})
  _gameship_add_folders(${target} .)
  target_link_libraries(${target} PRIVATE gameship_test_main ${arg_LIBRARIES})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${Gameship_BINARY_DIR}/bin")
  add_dependencies(${target} gameship)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM file)
    string(REGEX REPLACE "_test$" "" test "${name}/${file}")
    add_test(NAME ${test} COMMAND ${target} --filenames-as-tags --warn NoAssertions "[#${file}]")
    set_tests_properties(${test} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1200 LABELS "${name};${arg_LABELS}")
  endforeach()
endfunction()
