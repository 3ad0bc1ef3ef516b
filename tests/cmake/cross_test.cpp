#include <fmt/format.h>

#include "cmake/sources.hpp"

namespace gameship::test {
namespace {

constexpr const char* mingw_compiler = "x86_64-w64-mingw32-g++-posix";

/// Game_meta needs the packager and no part of the game, so nlohmann/json can be an empty target.
void prepare_cross_build(Consumer& project, const std::string& gameship) {
  project.rewrite(plain_game, "add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)\n" + gameship);
  project.write("src/Assets/ship.png", "pixels");
  project.environment["CXX"] = mingw_compiler;
  project.environment["CXXFLAGS"] = "";
  project.environment["CMAKE_TOOLCHAIN_FILE"] = to_text(source_dir() / "cmake/dev/mingw-w64.cmake");
}

}  // namespace

TEST_CASE("a cross build uses the installed packager, or one of its version on PATH") {
  SKIP_UNLESS(find_program(mingw_compiler), "needs MinGW");
  Consumer project("");
  const bool is_installed = GENERATE(true, false);
  prepare_cross_build(project, is_installed ? "find_package(Gameship REQUIRED NO_CMAKE_FIND_ROOT_PATH)\n" : vendored());
  write_file(project / "old/gameship", "#!/bin/sh\necho gameship 0.0.1\n", Durability::cached, os::Mode::program)
      .value();
  project.environment["PATH"] =
      fmt::format("{}:{}:{}", to_text(project / "old"), to_text(installed_prefix() / "bin"), os::environment("PATH"));
  require_success(project.configure(is_installed ? Words{} : Words{"-DCMAKE_PREFIX_PATH="}));
  REQUIRE_FALSE(project.has("build/_gameship/packager"));
  require_success(project.build("Game_meta"));
  CHECK(project.has("src/Assets/ship.png.meta"));
}

TEST_CASE("a cross build with no packager builds one for the host") {
  SKIP_UNLESS(runs_slow_tests() && find_program(mingw_compiler) && !find_program("gameship"),
              "needs GAMESHIP_FULL_TESTS, MinGW, and no gameship on PATH");
  Consumer project("");
  prepare_cross_build(project, vendored());
  require_success(
      project.configure({"-DCMAKE_PREFIX_PATH=", "-DGAMESHIP_PACKAGER_OPTIONS=-DCMAKE_CXX_FLAGS_RELEASE=-O0"}));
  require_success(project.build("Game_meta"));
  CHECK(project.has("build/_gameship/packager/build/bin/gameship"));
  CHECK(project.has("src/Assets/ship.png.meta"));
}

}  // namespace gameship::test
