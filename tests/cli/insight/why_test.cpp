#include "small_game.hpp"

namespace gameship::test {

TEST_CASE("why gives the chain from an entry point, and who names the asset") {
  const SmallGame game(Json{{"prune", {{"entry", {"menu.scene"}}}}});
  game.write_asset("Drafts/test.lua", "\nshow('ship.png')");
  CHECK(game.gameship({"why", "ship.png"}).output ==
        "'ProjectAssets/Textures/ship.png' ships: it is reached from 'ProjectAssets/Scenes/menu.scene', which is an "
        "entry point\n"
        "  Chain:\n"
        "    'Assets/Scenes/menu.scene:2' names 'harbour.scene' [reference]\n"
        "    'Assets/Scenes/harbour.scene:3' names 'ship.prefab' [reference]\n"
        "    'Assets/Prefabs/ship.prefab:1' names 'ship.png' [reference]\n"
        "  Named by 2 files:\n"
        "    'Assets/Drafts/test.lua:2' names 'ship.png' [reference] (pruned itself)\n"
        "    'Assets/Prefabs/ship.prefab:1' names 'ship.png' [reference]\n");
  CHECK(game.gameship({"why", "old.png"}).output ==
        "'ProjectAssets/Drafts/old.png' does not ship: it is pruned, as nothing that ships names it\n"
        "  No file names it\n");
}

TEST_CASE("why gives no guess as a fact") {
  const SmallGame game(Json{{"prune", {{"entry", {"credits.lua"}}}}});
  game.write_asset("credits.lua", "\nauthor = 'phil.fr'");
  game.write_asset("po/fr.po", "#");
  CHECK(game.gameship({"why", "fr.po"}).output ==
        "'ProjectAssets/po/fr.po' ships: it is reached by a guess from 'ProjectAssets/credits.lua', which is an entry "
        "point\n"
        "  Possible chain:\n"
        "    'Assets/credits.lua:2' may mean it by 'phil.fr' [guess: word]\n"
        "  Perhaps named by 1 file:\n"
        "    'Assets/credits.lua:2' may mean it by 'phil.fr' [guess: word]\n");
  CHECK(game.must({"why", "fr.po"})["matches"][0]["named_by"][0]["sure"] == false);
  CHECK(game.must({"why", "ship.png"})["matches"][0]["named_by"][0]["sure"] == true);

  game.write_asset("po/fr.mo", "#");
  CHECK(says(game.gameship({"why", "fr.po"}).output, "may mean it by 'phil.fr', which fits 2 files [guess: word]"));
}

TEST_CASE("why says why a field counts as references") {
  const SmallGame game;
  game.write_asset("Prefabs/rock.prefab", R"({"name": "Rock", "texture": ["none", "gone.png"]})");
  CHECK(
      game.gameship({"why", "texture"}).output ==
      "The field 'texture' holds references: its values name assets\n"
      "    'Assets/Prefabs/rock.prefab:1' 'gone.png' is a broken reference: the other values of its field name assets\n"
      "    'Assets/Prefabs/ship.prefab:1' 'ship.png' names 'ProjectAssets/Textures/ship.png'\n"
      "    'Assets/Prefabs/rock.prefab:1' 'none' is no reference: it is a placeholder or a pattern\n");
  CHECK(game.must({"why", "name"})["fields"][0]["references"] == "no");
  CHECK(game.must({"why", "ship.png"})["matches"][0]["named_by"][0]["field"] == "texture");
  game.set({{"references", {{"ignore", {"texture"}}}}});
  CHECK(game.must({"why", "texture"})["fields"][0]["ground"] == "it is in 'references.ignore'");
}

TEST_CASE("why takes a path, a place on disk, a name, a stem or an id") {
  const SmallGame game;
  const std::string id = Json::parse(meta_for("Drafts/old.png"))["Guid"];
  for (const std::string& word :
       Words{"Drafts/old.png", "Drafts\\old.png", "ProjectAssets/Drafts/old.png", "./Assets/Drafts/old.png",
             to_text(game / "Assets/Drafts/old.png"), "old.png", "old", id, "guid://" + id}) {
    CAPTURE(word);
    CHECK(each(game.must({"why", word})["matches"]) == Words{"ProjectAssets/Drafts/old.png"});
  }
  CHECK(each(game.must({"why", "ship"})["matches"]) ==
        Words{"ProjectAssets/Prefabs/ship.prefab", "ProjectAssets/Textures/ship.png"});

  const Report unknown = game.report({"why", "odl.png"});
  CHECK(unknown.status == 1);
  REQUIRE(unknown.codes() == Words{"asset-unknown"});
  CHECK(unknown.json["diagnostics"][0]["help"] == "did you mean 'Drafts/old.png'?");
}

TEST_CASE("why gives one answer for a project, its folder and its archives") {
  const SmallGame game(Json{{"packed", GENERATE(false, true)}});
  game.pack("game.tar.gz");
  game.pack("game.zip");
  for (const char* what : {".", "dist/Release", "game.zip", "game.tar.gz"}) {
    CAPTURE(what);
    const Json asset = game.must({"why", "ship.png", what})["matches"].at(0);
    CHECK(asset["reason"] == "project-root");
    CHECK(each(asset["chain"], "text") == Words{"harbour.scene", "ship.prefab", "ship.png"});
    CHECK(each(asset["named_by"]) == Words{"ProjectAssets/Prefabs/ship.prefab"});
    const Json library = game.must({"why", "codec.dll", what})["matches"].at(0);
    CHECK(library["reason"] == "executable");
    CHECK(each(library["chain"]) == Words{"Game.exe", "sound.dll"});
  }
}

TEST_CASE("why names the setting that ships a file or leaves it out") {
  const SmallGame game(Json{{"ignore", {"*.psd", "Work/"}},
                            {"files", {"README.txt"}},
                            {"prune", {{"entry", "ship.prefab"}, {"keep", "Drafts/"}, {"traces", "play.trace"}}}});
  for (const char* file : {"Assets/art.psd", "Assets/Work/a.png", "Assets/Thumbs.db", "README.txt"})
    game.write(file, "x");
  game.write("play.trace", "load\tProjectAssets/Scenes/harbour.scene\n");
  const std::tuple<const char*, bool, const char*> cases[] = {
      {"ship.prefab", true, "entry"},   {"ship.png.meta", true, "entry"},        {"old.png", true, "keep"},
      {"harbour.scene", true, "trace"}, {"Default", true, "engine-root"},        {"README.txt", true, "listed"},
      {"Game.exe", true, "executable"}, {"kernel32.dll", false, "system"},       {"menu.scene", false, "pruned"},
      {"art.psd", false, "ignored"},    {"Assets/Work/a.png", false, "ignored"}, {"Thumbs.db", false, "litter"}};
  for (const auto& [word, ships, reason] : cases) {
    CAPTURE(word);
    const Json match = game.must({"why", word})["matches"].at(0);
    CHECK(match["ships"] == ships);
    CHECK(match["reason"] == reason);
  }
}

TEST_CASE("why answers in a project with errors, and where files name each other") {
  const SmallGame game;
  game.write_asset("a.prefab", R"({"asset": ["b.prefab", "gone.prefab"]})");
  game.write_asset("b.prefab", R"({"asset": "a.prefab"})");
  REQUIRE(game.report({"verify"}).status == 1);
  CHECK(each(game.must({"why", "a.prefab"})["matches"][0]["named_by"]) == Words{"ProjectAssets/b.prefab"});
  CHECK(each(game.must({"why", "b.prefab"})["matches"][0]["chain"]) == Words{"ProjectAssets/a.prefab"});
}

}  // namespace gameship::test
