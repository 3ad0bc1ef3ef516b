#include "guides/guide.hpp"

namespace gameship::test {

TEST_CASE("the README's two lines ship a game that knows nothing of Gameship, and refuse a wrong name") {
  Terminal terminal;
  terminal.write("game/CMakeLists.txt", R"(
    cmake_minimum_required(VERSION 3.25)
    project(Asteroids VERSION 1.2.0 LANGUAGES C)
    add_executable(Asteroids main.c)
  )");
  terminal.write("game/main.c", R"(
    #include <stdio.h>
    int main(void) { return fopen("Assets/turret.prefab", "r") ? 0 : 1; })");
  terminal.write("game/Assets/Textures/rust.png", read_file(source_dir() / "tests/fixtures/icon.png").value());
  terminal.write("game/Assets/turret.prefab", R"({"texture": "Textures/rust.png"})");
  terminal.type("cd game");

  Guide readme("README.md", terminal);
  readme.follow_until("To see it work");
  readme.check_shows(terminal.type("ls build/*64.zip"));
  terminal.type("unzip -q build/*64.zip -d ../friend");

  terminal.write("game/Assets/turret.prefab", R"({"texture": "Textures/Rust.png"})");
  const Finished refused = terminal.attempt("gameship verify build/_gameship/games/Asteroids");
  CHECK_THAT(refused.errors, Contains("[case-mismatch]"));
  readme.check_shows(refused.errors);

  terminal.type("cd ..; rm -r game; friend/Asteroids/Asteroids");
}

}  // namespace gameship::test
