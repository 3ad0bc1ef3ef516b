# `./dev test` runs the tests, as does `ctest --preset release` or `debug`. One that lacks a tool shows as skipped, and
# .ci/run installs them all. These variables bring in more:
#
#   GAMESHIP_FULL_TESTS=1          The tests that take minutes
#   GAMESHIP_TEST_CMAKE            A CMake 4
#   GAMESHIP_TEST_SOURCES          A folder that tests/cmake/get-sources has filled
#   GAMESHIP_TEST_GAMES            One that tests/guides/get-games has filled
#   GAMESHIP_TEST_SYSTEMS          One that .ci/linux-systems has filled, with mmdebstrap
#   GAMESHIP_WINDOWS_DEPENDENCIES  One that .ci/windows-dependencies has filled, if not build/windows-dependencies
#   GAMESHIP_TEST_WINEPREFIX       The Wine prefix, if not wine/ in the build folder
#
# On Debian, the tests for Windows need g++-mingw-w64-x86-64-posix, libz-mingw-w64-dev, wine and micromamba. With clang
# and lld they build much quicker.
find_package(Catch2 REQUIRED)

# Each folder with a CMakeLists.txt is a suite.
add_subdirectory(support)
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt */*/CMakeLists.txt)
list(FILTER suites EXCLUDE REGEX "/(support|projects|fixtures)/CMakeLists.txt$")
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
