#include "small_game.hpp"
#include "support/zip_builder.hpp"

namespace gameship::test {
namespace {

Json pruning(Json more = Json::object()) {
  more.emplace("entry", Words{"menu.scene"});
  return {{"prune", std::move(more)}};
}

Words pruned_from(const SmallGame& game) { return game.must({"verify"}).value("pruned", Words()); }

}  // namespace

TEST_CASE("nothing is pruned unless the project asks") {
  const SmallGame game;
  CHECK_FALSE(game.pack("game.zip").contains("pruned"));
  CHECK(game.has("dist/Release/ProjectAssets/Drafts/old.png"));

  game.set(pruning());
  game.write("full.json", R"({"extends": "gameship.json", "prune": false})");
  CHECK_FALSE(game.must({"verify", "full.json"}).contains("pruned"));
}

TEST_CASE("a pruned release loses the asset, its meta, its id and its folder, and is still sound") {
  const bool is_packed = GENERATE(false, true);
  const SmallGame game;
  create_folders(game / "Assets/Mods").value();
  game.pack("before.zip");
  Json settings = pruning();
  settings["packed"] = is_packed;
  game.set(settings);

  CHECK(game.pack("after.zip")["pruned"] == Words{"Drafts/old.png"});
  const Json difference = game.must({"diff", "before.zip", "after.zip"});
  CHECK(each(difference["removed"]) == Words{"ProjectAssets/Drafts/old.png", "ProjectAssets/Drafts/old.png.meta"});
  CHECK(each(difference["changed"]) == Words{"ProjectAssets/guids.db"});
  CHECK(game.report({"verify", "after.zip"}).codes().empty());
  CHECK_FALSE(game.has("dist/Release/ProjectAssets/Drafts"));
  CHECK(game.has("dist/Release/ProjectAssets/Mods") != is_packed);

  // A repack notices that a file has come to name it.
  game.write_asset("Prefabs/ship.prefab", R"({"texture": ["ship.png", "old.png"]})");
  CHECK_FALSE(game.pack("after.zip").contains("pruned"));
  CHECK(game.must({"diff", "before.zip", "after.zip"})["removed"].empty());
}

TEST_CASE("pruning keeps what a scene names by an id that Gameship cannot read") {
  // '@' stands for the id.
  const auto [sidecar, content, ids, value] = GENERATE(table<std::string, std::string, Words, std::string>({
      {".png.meta",
       "fileFormatVersion: 2\nguid: @\ntype: image\n",
       {"8f62011358024092b7dcab9a8340dc0f", "9f62011358024092b7dcab9a8340dc0f", "af62011358024092b7dcab9a8340dc0f"},
       "type: image\nskin: {fileID: 21300000, guid: 8F620113-5802-4092-B7DC-AB9A8340DC0F}"},
      {".png.meta", R"({"version": 2, "id": @, "type": "image"})", {"7", "8", "9"}, R"({"type": "image", "skin": 7})"},
      {".png.asset", "<asset><id>@</id></asset>", {"girl", "boy", "cat"}, "<skin>guid://girl</skin>"},
      {".meta",
       "id = @",
       {"18000000000000000001", "18000000000000000002", "18000000000000000003"},
       std::string("\0\1"
                   "18000000000000000001\0",
                   23)},
  }));
  CAPTURE(content);
  const SmallGame game(Json{{"meta", false}, {"prune", {{"entry", {"level.dat"}}}}});
  for (const char* folder : {"Scenes", "Prefabs", "Textures", "Drafts"}) fs::remove_all(game / "Assets" / folder);
  game.write("Assets/level.dat", value);
  for (std::size_t at = 0; at < ids.size(); ++at) {
    const std::string stem = "Assets/art" + std::to_string(at);
    game.write(stem + ".png", noise(50));
    game.write(stem + sidecar, std::string(content).replace(content.find('@'), 1, ids[at]));
  }
  Words expected = {"art1.png", "art1" + sidecar, "art2.png", "art2" + sidecar};
  std::ranges::sort(expected);
  CHECK(pruned_from(game) == expected);
}

TEST_CASE("an id of the engine's own guids.db names its asset") {
  const SmallGame game(Json{{"meta", false}, {"prune", {{"entry", {"menu.scene"}}}}});
  game.write("Assets/guids.db", R"({"old": "Drafts/old.png"})");
  game.write("Assets/Prefabs/ship.prefab", R"({"texture": ["ship.png", "guid://old"]})");
  CHECK(pruned_from(game).empty());
}

TEST_CASE("pruning keeps the registry that gives an id, and all that it lists") {
  const SmallGame game(pruning());
  game.write_asset("Prefabs/ship.prefab", R"({"texture": "ship.png", "handle": 18000000000000000001})");
  game.write("Assets/registry.hzr", "- Handle: 18000000000000000001\n  FilePath: Drafts/old.png\n");
  CHECK(pruned_from(game).empty());
}

TEST_CASE("pack, a dry run and verify say what was dropped, and --strict allows it") {
  const SmallGame game(pruning());
  for (int number = 10; number < 30; ++number) game.write_asset("Drafts/" + std::to_string(number) + ".png", "x");
  for (const Words& command : {Words{"verify", "--strict"}, Words{"pack", "--dry-run"}}) {
    CHECK(game.must(command)["pruned"].size() == 21);
    CHECK(says(game.gameship(command).output, "    - Drafts/29.png\n    - Drafts/old.png\n"));
  }
  const Finished packed = game.gameship({"pack"});
  CHECK(says(packed.output, "Pruned:  21 assets"));
  CHECK(says(packed.errors, "Assets/Drafts/10.png: note: dropped (1 B), as nothing that ships names it [pruned]"));
}

TEST_CASE("what a kept file names is kept, in any format") {
  const auto [name, content] = GENERATE(table<std::string, std::string>({
      {"a.lua", "draw(load('Drafts/old.png'))"},
      {"a.lua", "sprite = sprites.get(\"old\")"},
      {"a.lua", "return load(\"Assets/Drafts/\" .. name .. \".png\")"},
      {"a.yaml", "\xEF\xBB\xBFsprites:\r\n  - old\r\n"},
      {"a.yaml", "image: {guid: " + Json::parse(meta_for("Drafts/old.png"))["Guid"].get<std::string>() + "}"},
      {"a.xml", R"(<sprite file="..\\Drafts\\OLD.PNG"/>)"},
      {"a.ini", std::string("\xFF\xFEo\0l\0d\0.\0p\0n\0g\0", 16)},
      {"a.fbx", std::string("Kaydara\0\0\0Aold.pngS", 19)},
      {"a.json", R"({"frames": "Drafts"})"},
      {"a.json", R"({"sprite": "sprites.old"})"},
      {"a.json", R"({"weights": {"old": 3}})"},
      {"a.json", "{" + Json::parse(meta_for("Drafts/old.png"))["Guid"].dump() + ": true}"},
      {"a.tmx", R"(<map ><tileset source="a.tmx"/><object class="old"/></map>)"},
      {"a.json", R"({"frames": "Drafts/%s.png"})"},
      {"a.json", R"({"text": "Press <img src=old.png> to go on, and then press it once more to stop"})"},
      {"a.json", R"({"broken": "old.png" "json"})"},
  }));
  CAPTURE(name, content);
  const SmallGame game(pruning({{"keep", {"a.*"}}}));
  game.write_asset(name, content);
  game.write_asset("Textures/unused.png", "x");
  CHECK(pruned_from(game) == Words{"Textures/unused.png"});
}

TEST_CASE("a value keeps each asset that the game could mean by it") {
  const SmallGame game(pruning({{"keep", {"/units.json"}}}));
  game.write("Assets/units.json", R"({"prefab": "Default", "sprite": "heroes/ann", "badge": "ui/star.png"})");
  for (const char* asset : {"Prefabs/Default.prefab", "Textures/heroes/ann.png", "ui/star.png", "Textures/ui/star.png"})
    game.write_asset(asset, "{}");
  CHECK(pruned_from(game) == Words{"Drafts/old.png"});
}

TEST_CASE("what only a dropped file names, or only a sentence, is dropped") {
  const SmallGame game(pruning({{"keep", {"story.txt"}}}));
  game.write_asset("story.txt", "There once was an old man who lived by the sea, called bold.png or old.pngs.");
  game.write_asset("Drafts/a.prefab", R"({"texture": "old.png", "asset": "b.prefab", "gone": "missing.png"})");
  game.write_asset("Drafts/b.prefab", R"({"asset": "a.prefab"})");
  CHECK(pruned_from(game) == Words{"Drafts/a.prefab", "Drafts/b.prefab", "Drafts/old.png"});
}

TEST_CASE("the engine's root, the executable and listed files stay, with what they name") {
  Json settings = pruning();
  settings["files"] = {"config.ini"};
  const SmallGame game(settings);
  for (const char* asset : {"splash.png", "cursor.png", "icon.png"}) game.write_asset(asset, asset);
  game.write("Engine/boot.json", R"({"texture": "splash.png"})");
  game.write("config.ini", "icon=icon.png");
  game.write("bin/Game.exe", std::string(PeFile{.constants = "cursor.png"}));
  CHECK(game.pack("game.zip")["pruned"] == Words{"Drafts/old.png"});
  CHECK(game.has("dist/Release/EngineAssets/Default.png"));
}

TEST_CASE("variants, sidecars and licences of what is kept stay") {
  const SmallGame game(pruning());
  for (const char* asset : {"Textures/ship.de.png", "Textures.lowres/ship.png", "Textures/ship.png.import",
                            "Fonts/OFL.txt", "Drafts/old.de.png"}) {
    game.write("Assets/" + std::string(asset), "x");
  }
  CHECK(pruned_from(game) == Words{"Drafts/old.de.png", "Drafts/old.png"});
}

TEST_CASE("a name that hundreds of assets share keeps them all") {
  const SmallGame game(pruning({{"keep", {"units.json"}}}));
  game.write("Assets/units.json", R"({"pose": "idle"})");
  for (int unit = 0; unit < 150; ++unit) game.write("Assets/Units/" + std::to_string(unit) + "/idle.png", "x");
  CHECK(pruned_from(game) == Words{"Drafts/old.png"});
}

TEST_CASE("a package ships whole or not at all") {
  const SmallGame game(pruning({{"keep", {"boss.wav"}}}));
  game.write("Assets/used.zip", build_zip({{"boss.wav", "x"}, {"extra.json", R"({"a": "old.png"})"}}, stored_entry));
  game.write("Assets/unused.zip", build_zip({{"demo.wav", "x"}}, stored_entry));
  CHECK(game.pack("game.zip")["pruned"] == Words{"unused.zip"});
  CHECK(game.has("dist/Release/ProjectAssets/used.zip"));
}

TEST_CASE("a folder's meta follows its folder, and a meta may name other assets") {
  const Sandbox project({{"gameship.json", R"({"assets": "A", "meta": {"id": "uuid"}, "prune": {"entry": "u2"}})"},
                         {"A/ui.meta", R"({"uuid": "u1"})"},
                         {"A/ui/font.ttf", "x"},
                         {"A/ui/font.ttf.meta", R"({"uuid": "u2", "fallback": "u3"})"},
                         {"A/ui/other.ttf", "x"},
                         {"A/ui/other.ttf.meta", R"({"uuid": "u3"})"},
                         {"A/old.meta", R"({"uuid": "u4"})"},
                         {"A/old/a.png", "x"},
                         {"A/old/a.png.meta", R"({"uuid": "u5"})"}});
  const Report report = project.report({"verify"});
  CHECK(report.codes() == Words{"pruned"});
  CHECK(report.json["pruned"] == Words{"old/a.png"});
  CHECK(report.json["files"] == 5);
}

TEST_CASE("a trace keeps what the game loaded, but not for the metas that it read") {
  const SmallGame game(Json{{"prune", {{"traces", {"traces\\play.trace"}}}}});
  game.write(
      "traces/play.trace",
      "\xEF\xBB\xBFstart\r\nload\tProjectAssets/Drafts/old.png.meta\r\nload\tProjectAssets/prefabs/Ship.prefab\r\n"
      "load\tProjectAssets/deleted.png\r\nload\t:cube\r\nfail\tmenu.scene\tno such file\r\n");
  CHECK(pruned_from(game) == Words{"Drafts/old.png"});
  game.write("traces/play.trace", "start\nload\tProjectAssets/Prefabs/ship.prefab\n");
  CHECK(pruned_from(game) == Words{"Drafts/old.png", "Scenes/harbour.scene", "Scenes/menu.scene"});
}

TEST_CASE("a mistake in the settings is an error on its line, and nothing is dropped or packed") {
  const auto [prune, code, message, help] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {R"({"entry": ["menu.scen"]})", "prune-invalid", "the entry point 'menu.scen' names no asset",
       "did you mean 'Scenes/menu.scene'?"},
      {R"({"entry": ["Scenes/Menu.scene"]})", "prune-invalid", "names no asset", "did you mean"},
      {R"({"entry": ["Scenes"]})", "prune-invalid", "names no asset", "belongs in 'prune.keep'"},
      {R"({"entry": [""]})", "prune-invalid", "names no asset", ""},
      {R"({"keep": ["Scnes/"]})", "prune-unmatched", "the keep pattern 'Scnes/' matches no asset", "correct it"},
      {R"({"traces": ["gone.trace"]})", "prune-invalid", "the trace 'gone.trace' is not there", "GAMESHIP_TRACE"},
      {R"({"traces": ["gameship.json"]})", "prune-invalid", "is not a load trace", ""},
      {R"({"traces": ["idle.trace"]})", "prune-invalid", "records no load of an asset", ""},
      {R"({"traces": ["wide.trace"]})", "prune-invalid", "is saved as UTF-16", ""},
      {R"({"entry": ["Default"]})", "prune-invalid", "would drop every asset", ""},
      {R"({"keep": ["!*.psd"]})", "prune-invalid", "would drop every asset", ""},
      {R"({"entry": "menu.scene", "kep": []})", "project-invalid", "unknown key 'prune.kep'", "did you mean 'keep'?"},
      {"true", "project-invalid", "has nothing to start from", "entry"},
  }));
  CAPTURE(prune);
  const SmallGame game;
  game.write("idle.trace", "start\nload\tEngineAssets/Default.png\n");
  game.write("wide.trace", std::string("\xFF\xFEs\0t\0", 6));
  game.write("pruned.json", "{\"extends\": \"gameship.json\",\n\"prune\": " + prune + "}");
  const Report report = game.report({"pack", "pruned.json"});
  CHECK(report.status == 1);
  REQUIRE(report.codes() == Words{code});
  const Json& error = report.json["diagnostics"][0];
  CHECK(error["file"] == "pruned.json");
  CHECK(error["line"] == 2);
  CHECK(says(error["message"].get<std::string>(), message));
  CHECK(says(error["help"].get<std::string>(), help));
  CHECK_FALSE(game.has("dist/Release"));
}

}  // namespace gameship::test
