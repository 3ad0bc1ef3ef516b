#include "windows/cross.hpp"

namespace gameship::test {

TEST_CASE("the Windows packager writes the same zip as the Linux one") {
  SKIP_WITHOUT_WINDOWS_BUILD();
  const Sandbox project;
  project.write("gameship.json", R"({"name": "Игра", "version": "1.0", "assets": "Assets", "executable": "game.exe",
                                     "files": ["README.txt"], "symbols": false, "notices": false})");
  project.write("game.exe", read_file(windows_program("puppet")).value());
  project.write("README.txt", "line\r\nline\n\x1A");
  project.write_asset("Sounds/音 🎵.ogg", noise(70'000));
  project.write_asset("Text/long.txt", prose(5'000'000));
  for (const char* name : {"a.txt", "B.txt", "_c.txt", "é.txt"}) project.write_asset(name, prose(300));
  create_folders(project / "Assets/Empty").value();

  REQUIRE(project.gameship({"pack", "--out", "linux/Release", "--archive", "linux/game.zip"}).ok());
  const Finished packed = run_under_wine(
      windows_program("gameship"), {"pack", "--out", "wine\\Release", "--archive", "wine\\game.zip"}, project.path());
  INFO(packed.errors);
  REQUIRE(packed.ok());
  CHECK(project.read("wine/Release/gameship.manifest.json") == project.read("linux/Release/gameship.manifest.json"));
  CHECK((tree_of(project / "wine/Release") == tree_of(project / "linux/Release")));
  // Both builds have this system's version of libdeflate, so even the bytes agree.
  CHECK((project.read("wine/game.zip") == project.read("linux/game.zip")));
}

TEST_CASE("a Windows console shows every letter of a message, whatever its code page") {
  SKIP_WITHOUT_WINDOWS_BUILD();
  SKIP_UNLESS(find_program("script"), "script is not installed (bsdutils)");
  const Sandbox project(Tree{{"Assets/Ключ é.png.meta", "{"}});
  Variables variables = wine_variables();
  variables.insert({{"PACKAGER", to_text(windows_program("gameship"))}, {"NO_COLOR", "1"}, {"SHELL", "/bin/sh"}});
  const Finished shown = project.run(
      {"script", "-qec", R"(stty cols 200 rows 50; wine "$PACKAGER" verify --assets Assets)", "/dev/null"}, variables);
  CHECK(shown.status == 1);
  CHECK(mentions(shown.output, "Assets/Ключ"));
  CHECK(mentions(shown.output, "é.png.meta"));
}

}  // namespace gameship::test
