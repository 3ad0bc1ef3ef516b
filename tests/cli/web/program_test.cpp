#include "cli/web/web_game.hpp"
#include "tool/commands/planned_release.hpp"

using namespace gameship;
using namespace gameship::test;

namespace {

std::string shipped(const WebGame& game, std::string_view path) {
  Diagnostics diagnostics;
  const std::optional<PlannedRelease> release = open_release(game / game.zip, diagnostics);
  REQUIRE(release);
  const PlanFile* file = release->plan.find(path);
  REQUIRE(file != nullptr);
  return file->source.read();
}

}  // namespace

TEST_CASE("the executable of a web game may be named by its module, its script, its page or its stem") {
  const WebGame game;
  game.configure({{"executable", GENERATE("build/Orbit.wasm", "build/Orbit.html", "build/Orbit")}});
  game.pack();
  CHECK(shipped(game, "Orbit.js") == emscripten_script);
}

TEST_CASE("a module's symbols go into their own zip") {
  const WebGame game;
  const std::string module = wasm_module("data/level.json"), features = wasm_custom_section("target_features", "+simd");
  game.write("build/Orbit.wasm", module + wasm_custom_section(".debug_str", "/home/ann/orbit") + features +
                                     wasm_custom_section("name", "main"));
  game.pack();
  CHECK(shipped(game, "Orbit.wasm") == module + features);
  CHECK(game.has("dist/Orbit-1.0-web-symbols.zip"));
}

TEST_CASE("a Debug module is refused") {
  const WebGame game;
  game.write("build/Orbit.wasm", wasm_module(std::string("GAMESHIP_DEVELOPMENT_BUILD") + ":source-roots"));
  CHECK(game.problems() == Words{"development-build"});
}

TEST_CASE("a path into the source root is refused, in the module or in its script") {
  const WebGame game;
  const std::string path = to_text(game / "data/level.json");
  if (GENERATE(true, false)) {
    game.write("build/Orbit.wasm", wasm_module(path));
  } else {
    game.write("build/Orbit.js", std::string(emscripten_script) + "load('" + path + "');");
  }
  CHECK(std::ranges::count(game.problems(), "development-build") == 1);
}

TEST_CASE("a private key in the game's script is refused") {
  const WebGame game;
  game.write("build/Orbit.js", std::string(emscripten_script) + "var key='-----BEGIN PRIVATE" + " KEY-----\\n" +
                                   std::string(64, 'A') + "';");
  CHECK(game.problems() == Words{"secret-file"});
}

TEST_CASE("an installed path leads to a root that ships there, as the release is the top of the file system") {
  const WebGame game;
  game.write("build/Orbit.wasm", wasm_module("/usr/share/orbit/level.json"));
  game.configure({{"roots", {{{"from", "data"}, {"to", "game-files"}}}}});
  CHECK(game.problems() == Words{"root-unreachable"});
  game.configure({{"roots", {{{"from", "data"}, {"to", "usr/share/orbit"}}}}});
  game.pack();
}

TEST_CASE("a link that the page could not start is refused, with the flag at fault") {
  const auto [script, help] = GENERATE(table<std::string, std::string>({
      {"var Orbit=(()=>{return async function(moduleArg={}){var MEMFS={};var FS={}}})()", "-sMODULARIZE"},
      {std::string(emscripten_script) + "var PThread={}", "-pthread"},
      {"var Module={}", "-sFORCE_FILESYSTEM"},
      {"var MEMFS = {};\nvar FS = {};", "-lidbfs.js"},
      {std::string(emscripten_script) + "var REMOTE_PACKAGE_BASE='Orbit.data'", "--preload-file"},
  }));
  const WebGame game;
  game.write("build/Orbit.js", script);
  const Finished packed = game.gameship({"pack", "--strict"});
  CHECK(packed.status == 1);
  CHECK(packed.errors.find("[web-flags]") != std::string::npos);
  CHECK(packed.errors.find(help) != std::string::npos);
}

TEST_CASE("a module that is cut short, is not linked or has no script is refused") {
  const WebGame game;
  const std::string module = wasm_module("data/level.json");
  game.write("build/Orbit.wasm", module.substr(0, module.size() - 3));
  CHECK(game.problems() == Words{"binary-invalid"});

  game.write("build/Orbit.wasm", module + wasm_custom_section("linking", ""));
  CHECK(game.problems() == Words{"binary-invalid"});

  game.write("build/Orbit.wasm", module);
  REQUIRE(game.problems().empty());
  game.remove("build/Orbit.js");
  CHECK(game.problems() == Words{"binary-invalid"});
}

TEST_CASE("a .wasm file among the assets ships as it is") {
  const WebGame game;
  const std::string plugin = wasm_module(std::string(2000, 'p')) + wasm_custom_section("name", "plugin");
  game.write("data/plugin.wasm", plugin);
  game.pack();
  CHECK(shipped(game, "data/plugin.wasm") == plugin);
}

TEST_CASE("a project's page must start the game, and an Emscripten shell is given the loader") {
  const WebGame game;
  game.configure({{"web", {{"page", "shell.html"}}}});
  CHECK(game.problems() == Words{"file-missing"});
  game.write("shell.html", "<canvas></canvas>");
  CHECK(game.problems() == Words{"project-invalid"});
  game.write("shell.html", "<canvas></canvas>{{{ SCRIPT }}}");
  game.pack();
  CHECK(game.read("dist/Release/index.html") == R"(<canvas></canvas><script src="gameship.js"></script>)");
}

TEST_CASE("a preview holds what is ignored, and passes what a release would not") {
  const WebGame game;
  game.write("build/Orbit.wasm", wasm_module(std::string("GAMESHIP_DEVELOPMENT_BUILD") + ":source-roots"));
  game.write("data/level.json", R"({"map": "Maps/one.txt"})");
  game.write("data/debug/grid.txt", "grid");
  game.configure({{"ignore", {"debug/"}}});
  REQUIRE(game.gameship({"pack", "--preview"}).ok());
  CHECK_FALSE(game.has(game.zip));
  CHECK_FALSE(game.has("dist/Release"));
  Diagnostics diagnostics;
  CHECK(open_release(game / "dist/Preview", diagnostics)->plan.find("data/debug/grid.txt") != nullptr);
  CHECK(std::ranges::count(game.report({"verify", "dist/Preview"}).codes(), "development-build") == 1);
  CHECK(game.gameship({"pack", "--preview", "--publish"}).status == 2);
}
