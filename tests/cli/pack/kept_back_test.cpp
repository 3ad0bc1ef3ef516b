// What must not ship: `ignore`, litter and editor sources.
#include "cli/pack/game.hpp"
#include "support/zip_builder.hpp"

using namespace gameship;
using namespace gameship::test;

namespace {

/// Of these paths in the release, those that a pack ships.
Words shipped_of(const GameBox& box, Words paths) {
  box.pack_well();
  const Tree release = box.unpacked();
  std::erase_if(paths, [&](const std::string& path) { return !release.contains(path); });
  return paths;
}

}  // namespace

TEST_CASE("a pattern ignores case, may start with a root's folder, and holds for listed folders") {
  const GameBox box(nlohmann::json{
      {"files", {"Manual", "named.log"}},
      {"ignore",
       {"*.log", "Assets/Notes", "./Engine\\Debug/", "Manual/draft.txt", "\u00E9bauche*", "!Assets/ok.log"}}});
  for (const char* asset : {"RUN.LOG", "ok.log", "notes/plot.txt", "Debug/a.txt", "\u00C9bauche.txt"})
    box.write_asset(asset, "x");
  for (const char* file : {"Engine/Debug/a.txt", "Manual/a.Log", "Manual/draft.txt", "Manual/b.txt", "named.log"})
    box.write(file, "x");
  CHECK(
      shipped_of(box, {"ProjectAssets/RUN.LOG", "ProjectAssets/RUN.LOG.meta", "ProjectAssets/ok.log",
                       "ProjectAssets/notes/plot.txt", "ProjectAssets/Debug/a.txt", "ProjectAssets/\u00C9bauche.txt",
                       "EngineAssets/Debug/a.txt", "Manual/a.Log", "Manual/draft.txt", "Manual/b.txt", "named.log"}) ==
      Words{"ProjectAssets/ok.log", "ProjectAssets/Debug/a.txt", "Manual/b.txt", "named.log"});
}

TEST_CASE("a package that ships whole may hold nothing that is kept back") {
  const std::string place = GENERATE("Assets/mod.zip", "Mods/mod.zip");
  const auto [entry, code] = GENERATE(table<std::string, std::string>(
      {{"Secret/end.txt", "package-private"}, {"x/.git/config", "package-private"}, {".env", "secret-file"}}));
  const GameBox box(
      nlohmann::json{{"ignore", {"secret/"}}, {"files", {"Mods"}}, {"severity", {{"meta-missing", "off"}}}});
  box.write("Mods/fine.zip", build_zip(Tree{{"a.txt", "a"}, {".DS_Store", "x"}}, stored_entry));
  box.write(place, build_zip(Tree{{entry, "PASSWORD=dummy"}}, stored_entry));
  CHECK(box.pack().codes() == Words{code});
}

TEST_CASE("a zip in a zip hides nothing") {
  const std::string place = GENERATE("Assets/mod.zip", "Mods/mod.gpak");
  const auto [entry, code] = GENERATE(table<std::string, std::string>(
      {{"Secret/end.txt", "package-private"}, {"x/.git/config", "package-private"}, {".env", "secret-file"}}));
  const GameBox box(nlohmann::json{{"ignore", {"secret/"}},
                                   {"files", {"Mods"}},
                                   {"packed", GENERATE(false, true)},
                                   {"severity", {{"meta-missing", "off"}}}});
  box.write("Mods/README.txt", "x");
  std::string zip = build_zip(Tree{{entry, "PASSWORD=dummy"}}, stored_entry);
  for (const char* name : {"innermost.zip", "old/inner.zip"}) zip = build_zip(Tree{{name, zip}}, deflated_entry);
  box.write(place, zip);
  CAPTURE(place, entry);
  CHECK(box.pack().codes() == Words{code});
}

TEST_CASE("a zip under another extension is searched for secrets") {
  const GameBox box(nlohmann::json{{"severity", {{"meta-missing", "off"}}}});
  box.write("Assets/base.pk3", build_zip(Tree{{"tools/.netrc", "machine a"}}, stored_entry));
  CHECK(box.pack().codes() == Words{"secret-file"});
}

TEST_CASE("a packed root takes from a package only what may ship") {
  const GameBox box(nlohmann::json{{"ignore", {"secret/"}}, {"packed", true}, {"severity", {{"meta-missing", "off"}}}});
  box.write("Assets/mod.zip",
            build_zip(Tree{{"Secret/end.txt", "x"}, {"cover.psd", "x"}, {"fine.txt", "x"}}, stored_entry));
  box.pack_well();
  const std::string package = box.read("dist/Release/ProjectAssets.gpak");
  CHECK(package.find("fine.txt") != std::string::npos);
  CHECK(package.find("end.txt") == std::string::npos);
  CHECK(package.find("cover.psd") == std::string::npos);
}

TEST_CASE("trash, IDE folders and what a killed run left never ship") {
  const GameBox box;
  Words paths;
  for (const std::string file : {".Trash-1000/files/a.txt", ".idea/misc.xml", ".gameship-mod.gpak.partial/package"}) {
    box.write("Assets/" + file, "x");
    paths.push_back("ProjectAssets/" + file);
  }
  CHECK(shipped_of(box, paths).empty());
}

TEST_CASE("an editor's source ships only when the game names it") {
  const GameBox box;
  for (const char* asset : {"hero.psd", "SKY.PSD", "ship.blend", "map.xcf"}) box.write_asset(asset, "layers");
  const auto shipped = [&] {
    return shipped_of(box, {"ProjectAssets/hero.psd", "ProjectAssets/SKY.PSD", "ProjectAssets/SKY.PSD.meta",
                            "ProjectAssets/ship.blend", "ProjectAssets/map.xcf"});
  };
  SECTION("by nothing") {
    box.write_asset("notes.txt", "material.blend = true; superhero.psd is gone; \"ship\"");
    CHECK(shipped().empty());
    CHECK(box.gameship({"pack"}).output.find("Left out 4 editor sources") != std::string::npos);
    CHECK(box.gameship({"why", "map.xcf"}).output.find("editor's source") != std::string::npos);
  }
  SECTION("by its name") {
    box.write_asset("level.txt", "sky = Art/SKY.PSD");
    CHECK(shipped() == Words{"ProjectAssets/SKY.PSD", "ProjectAssets/SKY.PSD.meta"});
  }
  SECTION("by its id") {
    box.write_asset("level.json",
                    nlohmann::json{{"model", nlohmann::json::parse(meta_for("ship.blend"))["Guid"]}}.dump());
    CHECK(shipped() == Words{"ProjectAssets/ship.blend"});
  }
  SECTION("by its id, among a level's tiles") {
    const std::string id = nlohmann::json::parse(meta_for("ship.blend"))["Guid"];
    std::string tiles;
    for (std::size_t size = 1; size < id.size(); ++size) tiles += id.substr(0, size) + ',' + id.substr(size) + ',';
    box.write_asset("level.map", tiles);
    CHECK(shipped().empty());
    box.write_asset("level.map", tiles + id);
    CHECK(shipped() == Words{"ProjectAssets/ship.blend"});
  }
  SECTION("by its extension, in a script") {
    box.write_asset("main.lua", "load(name .. '.xcf')");
    CHECK(shipped() == Words{"ProjectAssets/map.xcf"});
  }
  SECTION("by its extension, in the executable's UTF-16") {
    const std::string game = "build/" + GameBox::executable();
    box.write(game, box.read(game) + std::string("%\0s\0.\0x\0c\0f\0\0\0", 14));
    CHECK(shipped() == Words{"ProjectAssets/map.xcf"});
  }
  SECTION("by `ignore`") {
    box.set({{"ignore", {"!*.psd"}}});
    CHECK(shipped() == Words{"ProjectAssets/hero.psd", "ProjectAssets/SKY.PSD", "ProjectAssets/SKY.PSD.meta"});
  }
}

TEST_CASE("a repack sees a new name for an editor's source, and a new source for a name") {
  const GameBox box;
  const auto shipped = [&] { return shipped_of(box, {"ProjectAssets/hero.psd", "ProjectAssets/sky.psd"}); };
  box.write_asset("hero.psd", "layers");
  box.write_asset("level.txt", "draw sky.psd and nada.psd");
  for (int round = 0; round < 2; ++round) CHECK(shipped().empty());
  box.write_asset("sky.psd", "layers");
  for (int round = 0; round < 2; ++round) CHECK(shipped() == Words{"ProjectAssets/sky.psd"});
  box.write_asset("level.txt", "draw sea.psd and nada.psd");
  CHECK(shipped().empty());
  box.write_asset("level.txt", "draw sea.psd and hero.psd");
  CHECK(shipped() == Words{"ProjectAssets/hero.psd"});
}

TEST_CASE("the summary names what a mount point brings from outside") {
  const GameBox box(nlohmann::json{{"severity", {{"meta-missing", "off"}}}});
  box.write("Shared/a.txt", "a");
  box.write("Assets/Out.umount", R"({"data_path": "../Shared"})");
  CHECK(box.gameship({"pack"}).output.find("brings 'Shared', from outside the roots, as 'ProjectAssets/Out'") !=
        std::string::npos);
}

TEST_CASE("no folder of the author's machine goes into the manifest, and its patterns still hold") {
  const GameBox box(
      nlohmann::json{{"references", {{"ignore", {"/home/ana/art/*.png", "C:\\Users\\ana\\", "/Top/a"}}}}});
  box.write_asset("ship.mtl", "newmtl a\nmap_Kd /home/ana/art/hull.png\nmap_Ks C:/Users/ana/shine.png\n");
  CHECK(box.pack().codes().empty());
  const std::string manifest = box.unpacked().at("gameship.manifest.json");
  CHECK(manifest.find("ana") == std::string::npos);
  CHECK(manifest.find("/Top/a") != std::string::npos);
  CHECK(box.report({"verify", GameBox::zip}).codes().empty());
}
