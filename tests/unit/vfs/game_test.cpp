// mount_game() and the trace, in a real game.
#include "unit/vfs/support.hpp"

namespace gameship::test {
namespace {

std::string copy_game(const Sandbox& box, const char* built, const std::string& name) {
  const fs::path copy = box / (name + to_text(to_path(built).extension()));
  write_file(copy, read_file(to_path(built)).value(), Durability::cached, os::Mode::program).value();
  return to_text(copy);
}

Tree two_roots() {
  return {{"Assets/ship.png", "ship"},
          {"Assets/ship.png.meta", meta_with("ship.png", "1")},
          {"Assets/Art/Sky.png", "project-sky"},
          {"Assets/ext.umount", R"({"data_path": "../Shared"})"},
          {"Assets/Levels/more.zip", zip_of({{"two.txt", "level"}})},
          {"Shared/rock.png", "rock"},
          {"Engine/Sky.png", "engine-sky"},
          {"Engine/Sky.png.meta", meta_for("Sky.png", "Engine")},
          {"Engine/Font.ttf", "font"},
          {"Engine/Font.ttf.meta", meta_for("Font.ttf", "Engine")}};
}

/// Whether the development build, a loose release and a packed one all print `expected`, and warn of nothing.
void check_every_build(const Sandbox& box, nlohmann::json project, const Words& references,
                       const std::string& expected) {
  const auto check_run = [&](const std::string& game) {
    Words words = references;
    words.insert(words.begin(), game);
    const Finished run = box.run(words);
    CAPTURE(game);
    CHECK(run.output == expected);
    CHECK(run.errors.empty());
  };
  const fs::path release_game = to_path(copy_game(box, VFS_RELEASE_GAME, "Game"));
  project.update({{"executable", to_text(release_game)}, {"assets", "Assets"}, {"engine_assets", "Engine"}});
  // Which libraries a test build needs is not what these tests are about.
  project["libraries"]["system"] = {"*"};
  for (const std::string kind : {"loose", "packed"}) {
    project["packed"] = kind == "packed";
    box.write("gameship.json", project.dump());
    const Finished packed = box.gameship({"pack", "--no-archive", "--out", kind});
    INFO(packed.output << packed.errors);
    REQUIRE(packed.ok());
    CHECK(box.has(kind + "/ProjectAssets.gpak") == (kind == "packed"));
    CHECK(box.has(kind + "/ProjectAssets/guids.db") == (kind == "loose"));
    check_run(to_text(box / kind / release_game.filename()));
  }
  check_run(copy_game(box, VFS_DEBUG_GAME, "Debug"));
}

}  // namespace

TEST_CASE("the same game code reads the source folders, a loose release and a packed one") {
  check_every_build(Sandbox(two_roots()), nlohmann::json::object(),
                    {"guid://1", "Sky", "Sky.png", "/engine/Sky.png", "Font", "/assets/ext/rock.png", "Levels/two.txt"},
                    "ship project-sky project-sky engine-sky font rock level ");
}

TEST_CASE("a project with another form of meta works by id and name in every build") {
  const Sandbox box({{"Assets/a.png", "girl"},
                     {"Assets/a.png.asset", R"({"info": {"GUID": "g", "Name": "Heroine"}})"},
                     {"Engine/b.png", ""},
                     {"base.json", R"({"meta": {"suffix": ".asset", "id": "info.GUID", "name": "info.Name"},})"}});
  check_every_build(box, {{"extends", "base.json"}}, {"guid://g", "Heroine"}, "girl girl ");
}

TEST_CASE("a file that does not ship takes no name or id from one that does") {
  const Sandbox box(Tree{{"Assets/Art/ship.png", "ship"},
                         {"Assets/Art/ship.png.meta", R"({"id": "1"})"},
                         {"Assets/Art/ship.aseprite", "layers"},
                         {"Assets/Aside/ship.png", "draft"},
                         {"Assets/Aside/ship.png.meta", R"({"id": "1"})"},
                         {"Assets/Aside/grid.png", "grid"},
                         {"Engine/b.png", ""},
                         {"base.json", R"({"ignore": ["*.aseprite"], "meta": {"id": "id"}})"}});
  check_every_build(box, {{"extends", "base.json"}, {"ignore", {"Aside/"}}}, {"ship", "ship.png", "guid://1"},
                    "ship ship ship ");
  CHECK(box.run({copy_game(box, VFS_DEBUG_GAME, "Overlay"), "grid"}).output == "grid ");
}

TEST_CASE("an id that a filter keeps out of guids.db is found, and the database is not called stale") {
  const Sandbox box(Tree{{"Assets/root_mount.umount", R"({"guidsdb_ignore_filters": ["rare/"]})"},
                         {"Assets/guids.db", "{}"},
                         {"Assets/rare/a.png", "rare"},
                         {"Assets/rare/a.png.meta", meta_with("rare/a.png", "1")},
                         {"Engine/b.png", ""}});
  check_every_build(box, nlohmann::json::object(), {"guid://1"}, "rare ");
}

#ifndef _WIN32
TEST_CASE("a link out of the roots that is allowed to ship is followed in a development build") {
  const Sandbox box(Tree{{"Assets/a.png", ""}, {"Engine/b.png", ""}, {"Elsewhere/c.png", "far"}});
  fs::create_symlink(box / "Elsewhere/c.png", box / "Assets/c.png");
  check_every_build(box, {{"severity", {{"link-outside", "off"}}}}, {"/assets/c.png"}, "far ");
}
#endif

TEST_CASE("an .app, or a release build in its build tree, finds its settings without a manifest") {
  const auto [game, roots, settings] = GENERATE(table<std::string, std::string, std::string>(
      {{"G.app/Contents/MacOS/Game", "G.app/Contents/Resources",
        R"({"settings": [{"meta": false}, {"meta": {"suffix": ".asset", "id": "GUID"}}]})"},
       {"build/Game", "build", R"({"extends": "../project.json"})"}}));
  const Sandbox box(Tree{{roots + "/ProjectAssets/a.png", "girl"},
                         {roots + "/ProjectAssets/a.png.asset", R"({"GUID": "g"})"},
                         {roots + "/gameship.settings.json", settings},
                         {"project.json", R"({"meta": {"suffix": ".asset", "id": "GUID"}})"}});
  const Finished run = box.run({copy_game(box, VFS_RELEASE_GAME, game), "guid://g"});
  CHECK(run.output + run.errors == "girl ");
}

TEST_CASE("a save takes no name or id from an asset") {
  const Sandbox box(Tree{{"ProjectAssets/harbour.scene", "level"},
                         {"ProjectAssets/harbour.scene.meta", meta_with("harbour.scene", "1")},
                         {"Saves/harbour.sav", "save"},
                         {"Saves/harbour.scene", "copy"},
                         {"Saves/slot.meta", "the game's own format"},
                         {"portable.txt", ""}});
  const Finished run =
      box.run({copy_game(box, VFS_RELEASE_GAME, "Game"), "harbour", "harbour.scene", "guid://1", "/saves/harbour.sav"});
  CHECK(run.output + run.errors == "level level level save ");
}

TEST_CASE("loads and failed loads are traced, but not probes, metas or a save that is not there") {
  const Sandbox box(two_roots());
  box.write("portable.txt", "");
  const Finished run = box.run({copy_game(box, VFS_DEBUG_GAME, "Game"), "guid://1", "Font", "?/assets/optional",
                                "/saves/first", "/assets/gone.png", "guid://9"},
                               {{"GAMESHIP_TRACE", to_text(box / "trace")}});
  CHECK(run.output == "ship font no missing missing missing ");
  CHECK(box.read("trace") ==
        "start\nload\tProjectAssets/ship.png\nload\tEngineAssets/Font.ttf\n"
        "fail\tProjectAssets/gone.png\t'/assets/gone.png' not found\n"
        "fail\tguid://9\t'guid://9' not found: no file has this id\n");
}

TEST_CASE("a save, and a backup of one, are there at the next start") {
  const Sandbox box({{"ProjectAssets/a", ""}, {"portable.txt", ""}});
  const std::string game = copy_game(box, VFS_RELEASE_GAME, "Game");
  REQUIRE(box.run({game, "=/saves/slot.zip", "=/saves/slot.bak"}).ok());
  const Finished run = box.run({game, "/saves/slot.zip", "/saves/slot.bak"});
  CHECK(run.output + run.errors == "saved saved ");
  CHECK(tree_of(box / "Saves") == Tree{{"slot.bak", "saved"}, {"slot.zip", "saved"}});
}

TEST_CASE("a game without its data says so, and a data path starts at the executable") {
  const Sandbox box(Tree{{"bin/Other/a", "other"}, {"Other/a", "from the working folder"}});
  const std::string game = copy_game(box, VFS_RELEASE_GAME, "bin/Game");
  CHECK(box.run({game}).errors.starts_with("Game cannot find its game data"));
  CHECK(box.run({game, "@Other", "/assets/a", "?/engine"}).output == "other no ");
}

}  // namespace gameship::test
