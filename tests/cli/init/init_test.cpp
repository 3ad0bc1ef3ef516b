#include <fmt/format.h>

#include "init_run.hpp"

namespace gameship::test {

TEST_CASE("a new folder gets the starter game, byte for byte, and its workflow") {
  const Sandbox sandbox;
  REQUIRE(sandbox.gameship({"init", "new/game é"}).ok());
  Tree expected = tree_of(source_dir() / "templates/starter-game");
  expected.merge(tree_of(source_dir() / "templates/project"));
  CHECK(tree_of(sandbox / "new/game é") == expected);
  CHECK(expected.count(".github/workflows/release.yml") == 1);
  CHECK(sandbox.report({"verify", "new/game é", "--strict"}).status == 0);
}

TEST_CASE("a new repository gets the starter game, and keeps its own files") {
  const Sandbox sandbox({{".git/HEAD", "ref"}, {"README.md", "mine"}, {".gitignore", "mine"}});
  REQUIRE(sandbox.gameship({"init", "."}).ok());
  CHECK(sandbox.has("CMakeLists.txt"));
  CHECK(sandbox.read("README.md") == "mine");
  CHECK(sandbox.read(".gitignore") == "mine");

  const Tree before = tree_of(sandbox.path());
  CHECK(sandbox.report({"init", "."}).json.at("written").empty());
  CHECK(tree_of(sandbox.path()) == before);
}

TEST_CASE("an existing project gets its roots, its reference fields and the lines to add") {
  const Sandbox sandbox(
      {{"CMakeLists.txt", "# add_executable(Old)\nadd_executable(Tool t.cpp)\nadd_subdirectory(Game)\n"},
       {"Game/CMakeLists.txt", "ADD_EXECUTABLE (\r\n  Rocks WIN32 main.cpp)\r\n"},
       {"Game/Stuff/Art/ship.png", "pixels"},
       {"Game/Stuff/Art/ship.png.meta", meta_for("Art/ship.png")},
       {"Game/Stuff/ship.prefab", R"({"sprite": {"texture": "ship.png"}})"},
       {"Game/Stuff/ship.prefab.meta", meta_for("ship.prefab")},
       {"Core/Assets/font.ttf", "glyphs"},
       {"Core/Assets/font.ttf.meta", meta_for("font.ttf", "Engine")},
       {"Core/src/resources/loader.cpp", ""},
       {"Core/src/resources/loader.hpp", ""},
       {"Core/src/resources/CMakeLists.txt", ""},
       {"build/CMakeCache.txt", ""},
       {"build/Assets/copy.png", "pixels"},
       {"external/sdl/data/x.bmp", "pixels"}});
  const Finished finished = sandbox.gameship({"init", "."});
  CHECK(finished.errors.empty());
  CHECK(prints(finished, "gameship::project_assets_dir()"));
  CHECK(prints(finished, "gameship::engine_assets_dir()"));
  CHECK(prints(finished, "gameship_add_game(Rocks PROJECT_FILE gameship.json)"));
  CHECK(
      nlohmann::json::parse(sandbox.read("gameship.json")) ==
      R"({"assets": "Game/Stuff", "engine_assets": "Core/Assets", "references": {"fields": ["sprite.texture"]}})"_json);
  CHECK(sandbox.has(".github/workflows/release.yml"));
  CHECK(sandbox.report({"verify", "--strict"}).status == 0);
}

TEST_CASE("the executable with the project's name is the game") {
  const Sandbox sandbox({{"CMakeLists.txt", "set(project_version 2)\nproject (Volley)\nadd_subdirectory(src)\n"},
                         {"src/CMakeLists.txt", "add_executable(volley.elf a.cpp)\nadd_executable(volley a.cpp)\n"},
                         {"share/ball.png", "pixels"}});
  CHECK(prints(sandbox.gameship({"init", "."}), "gameship_add_game(volley PROJECT_FILE"));
  CHECK(nlohmann::json::parse(sandbox.read("gameship.json")) == R"({"roots": ["share"], "working_folder": "."})"_json);
}

TEST_CASE("another meta form is written down") {
  const Sandbox sandbox;
  for (const char* name : {"girl", "tree", "rock"}) {
    sandbox.write(fmt::format("data/{}.png", name), "pixels");
    sandbox.write(fmt::format("data/{}.png.asset", name),
                  fmt::format(R"({{"GUID": "{}", "AssetType": "Texture"}})", name));
  }
  CHECK(settings_written(sandbox).at("meta") == R"({"suffix": ".asset", "id": "GUID", "type": "AssetType"})"_json);
  CHECK(sandbox.report({"verify", "--strict"}).status == 0);
  CHECK_FALSE(sandbox.has(".github"));
}

TEST_CASE("the sidecars of one root are found beside a large root without any") {
  const Sandbox sandbox;
  for (int at = 0; at < 60; ++at) sandbox.write(fmt::format("Resources/{}.png", at), "pixels");
  for (const char* name : {"a", "b"}) {
    sandbox.write(fmt::format("Content/{}.png", name), "pixels");
    sandbox.write(fmt::format("Content/{}.png.asset", name),
                  fmt::format("fileId: \"{{C52D8ADB-C4E9-4D13-84DD-B1DCBC1CEAC{}}}\"\nclamping: Repeat\n", name));
  }
  CHECK(settings_written(sandbox).at("meta") == R"({"suffix": ".asset", "format": "yaml", "id": "fileId"})"_json);
}

TEST_CASE("sidecars that lie beside no file ship unread") {
  const Sandbox sandbox;
  for (const char* name : {"a", "b", "c"}) {
    sandbox.write(fmt::format("Assets/{}.png", name), "pixels");
    sandbox.write(fmt::format("Assets/.{}.png.meta", name), fmt::format("Texture:\n  GUID: 1234{}\n", name));
  }
  sandbox.write("Assets/d.png", "pixels");
  sandbox.write("Assets/d.png.meta", "Texture:\n  GUID: 1234d\n");
  CHECK(settings_written(sandbox).at("meta") == false);
  CHECK(sandbox.report({"verify", "--strict"}).status == 0);
}

TEST_CASE("an engine beside the project is found, and an unrelated one is not") {
  const Sandbox sandbox({{"Game/Game.vcxproj", ""},
                         {"Game/main.cpp", "#include <gameship/paths.hpp>\n"},
                         {"Game/Assets/a.png", "pixels"},
                         {"AnEngine/assets/b.png", "pixels"},
                         {"AnEngine/assets/b.png.meta", "guid: 1234"}});
  CHECK_FALSE(settings_written(sandbox, "Game").contains("engine_assets"));

  sandbox.remove("Game/gameship.json");
  sandbox.write("GameEngine/Assets/font.ttf", "glyphs");
  sandbox.write("GameEngine/Assets/font.ttf.meta", meta_for("font.ttf", "Engine"));
  CHECK(settings_written(sandbox, "Game").at("engine_assets") == "../GameEngine/Assets");
  CHECK(
      prints(sandbox.gameship({"init", "Game"}), R"x(--project "$(ProjectDir)gameship.json" --exe "$(TargetPath)")x"));
}

TEST_CASE("a second possible root is named") {
  const Sandbox sandbox({{"assets/a.png", ""}, {"assets/b.png", ""}, {"tools/data/c.txt", ""}});
  CHECK(sandbox.report({"init", "."}).codes() == Words{"other-root"});
  CHECK(nlohmann::json::parse(sandbox.read("gameship.json")) == R"({"roots": ["assets"], "working_folder": "."})"_json);
}

TEST_CASE("a root in an output folder counts only when the project has no other") {
  const Sandbox sandbox({{"kept/bin/data/a.png", ""},
                         {"copied/build/assets/a.png", ""},
                         {"copied/build/assets/removed.png", ""},
                         {"copied/game/assets/a.png", ""}});
  CHECK(settings_written(sandbox, "kept").at("roots") == Words{"bin/data"});
  CHECK(settings_written(sandbox, "copied").at("roots") == Words{"game/assets"});
}

TEST_CASE("a folder with something else in it is left alone") {
  const Sandbox sandbox(Tree{{"notes.txt", "mine"}});
  CHECK(sandbox.report({"init", "."}).codes() == Words{"root-not-found"});
  CHECK(sandbox.gameship({"init", "notes.txt"}).status == 2);
  CHECK(tree_of(sandbox.path()) == Tree{{"notes.txt", "mine"}});
}

}  // namespace gameship::test
