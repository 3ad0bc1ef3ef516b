#include "cmake/sources.hpp"

namespace gameship::test {

TEST_CASE("CMake 4 packages a game with each generator") {
  const std::string cmake = os::environment("GAMESHIP_TEST_CMAKE");
  SKIP_UNLESS(runs_slow_tests() && !cmake.empty(), "needs GAMESHIP_FULL_TESTS, and a CMake 4 in GAMESHIP_TEST_CMAKE");
  for (const char* generator : {"Ninja", "Ninja Multi-Config", "Unix Makefiles"}) {
    Consumer project("gameship_add_game(Game ASSETS Assets ENGINE_ASSETS Engine)\ninclude(CPack)");
    project.cmake = cmake;
    project.generator = generator;
    require_success(project.configure());
    require_success(project.build("package"));
    project.unpack("build/" + zip_name());
    CHECK(project.play("unpacked/Game/Game") == "[game][engine]");
    require_success(project.cpack({"-G", "TGZ"}));
    CHECK(project.unpack("build/Demo-1.2.0-Linux.tar.gz", "tree") == tree_of(project / "unpacked"));
  }
}

TEST_CASE("each way of getting Gameship serves a C++17 game, with each compiler and CMake") {
  SKIP_UNLESS(runs_slow_tests(), "needs GAMESHIP_FULL_TESTS");
  const std::string cmake_4 = os::environment("GAMESHIP_TEST_CMAKE");
  SKIP_UNLESS(find_program("g++") && find_program("clang++") && !cmake_4.empty(),
              "needs g++, clang++, and a CMake 4 in GAMESHIP_TEST_CMAKE");
  const std::string way = GENERATE("find_package", "add_subdirectory", "FetchContent");
  const std::string compiler = GENERATE("g++", "clang++");
  const bool is_cmake_4 = GENERATE(false, true);
  CAPTURE(way, compiler, is_cmake_4);

  Consumer project("");
  if (is_cmake_4) project.cmake = cmake_4;
  project.environment["CXX"] = compiler;
  project.environment["CXXFLAGS"] = "-Wall -Wextra -Wpedantic -Werror";
  project.rewrite(plain_game, way == "find_package"       ? "find_package(Gameship REQUIRED)\n"
                              : way == "add_subdirectory" ? vendored()
                                                          : fetched(project));
  require_success(project.configure({given_packager()}));
  check_packages_and_plays(project);
}

}  // namespace gameship::test
