#include "web/emscripten.hpp"

using namespace gameship;
using namespace gameship::test;

namespace {

/// Packs the one build again, with other settings, into a folder for page/page.test.mjs to serve.
void pack_as(const Sandbox& box, const std::string& folder, nlohmann::json settings) {
  settings["extends"] = "build/_gameship/games/Orbit/gameship.json";
  box.write(folder + ".json", settings.dump());
  must_run(box,
           {to_text(gameship_executable()), "pack", "--project", folder + ".json", "--no-archive", "--out", folder});
}

}  // namespace

TEST_CASE("a game in C that uses plain fopen plays in browsers") {
  SKIP_WITHOUT_EMSCRIPTEN();
  const Sandbox box(
      {{"src/CMakeLists.txt", R"(
cmake_minimum_required(VERSION 3.25)
project(Orbit VERSION 1.0 LANGUAGES C)
find_package(Gameship REQUIRED)
add_executable(Orbit game.c)
gameship_add_game(Orbit ROOTS data=bin/data WORKING_FOLDER bin))"},
       {"src/game.c", read_file(source_dir() / "tests/web/page/game.c").value()},
       {"src/data/level.txt", "one"},
       {"page/look/style.css", "output { color: rgb(1, 2, 3) }"},
       {"page/index.html", R"(<!doctype html><link rel="stylesheet" href="look/style.css"><output></output>
<script>var Module = {print: (line) => (document.querySelector("output").value += line)};</script>{{{ SCRIPT }}})"},
       {"frame/index.html", R"(<!doctype html><body style="height: 5000px"><input>
<iframe sandbox="allow-scripts" src="../one/" width="640" height="400"></iframe>)"}});
  create_folders(box / "src/data/empty").value();
  configure_for_web(box, "src");
  build_for_web(box);
  must_run(box, {"unzip", "build/Orbit-1.0-web.zip", "-d", "one"});
  pack_as(box, "own", {{"web", {{"page", "page"}}}});

  box.write("src/data/level.txt", "two");
  CHECK(build_for_web(box).find("Linking") == std::string::npos);
  must_run(box, {"unzip", "build/Orbit-1.0-web.zip", "-d", "two"});
  for (const char* ending : {"abort", "exit"}) {
    box.write("src/data/level.txt", ending);
    pack_as(box, ending, {});
  }
  box.write("src/data/level.txt", "other");
  box.write("src/data/café #1.dat", std::string((40 << 20) - 1, 'a') + 'z');
  pack_as(box, "other",
          {{"name", "Zoë's {R&amp;D} game"},
           {"publisher", "</script>\"\\ <!-- & Sons"},
           {"icon", to_text(source_dir() / "tests/fixtures/icon.png")}});

  const Finished tested = run_browser_tests("tests/web/page/page.test.mjs", box);
  INFO(tested.output << tested.errors);
  CHECK(tested.ok());
}
