#include <regex>

#include "cli/pack/game.hpp"

using namespace gameship;
using namespace gameship::tool;
using namespace gameship::test;

TEST_CASE("the folder and the archive hold the executable, both roots, the listed files and the manifest") {
  const GameBox box(nlohmann::json{{"files", {"README.txt", {{"from", "Docs"}, {"to", "Manual"}}}}});
  box.write("README.txt", "read me");
  box.write("Docs/a/index.html", "<p>");
  box.pack_well();
  const Tree release = tree_of(box / "dist/Release");
  CHECK(names_in(release) == Words{"EngineAssets/Default.png", "EngineAssets/Default.png.meta", "EngineAssets/guids.db",
                                   GameBox::executable(), "Manual/a/index.html", "ProjectAssets/Levels/one.txt",
                                   "ProjectAssets/Levels/one.txt.meta", "ProjectAssets/Textures/ship.png",
                                   "ProjectAssets/Textures/ship.png.meta", "ProjectAssets/guids.db", "README.txt",
                                   "gameship.manifest.json"});
  CHECK((release.at("ProjectAssets/Levels/one.txt") == prose(30'000)));
  CHECK((box.unpacked() == release));
  CHECK_FALSE(box.has("Assets/guids.db"));
}

TEST_CASE("flags alone are enough, and name the archive") {
  const GameBox box;
  box.remove("gameship.json");
  const Finished run = box.gameship({"pack", "--exe", "build/Game", "--assets", "Assets", "--game-version", "2.1"});
  REQUIRE(run.status == 0);
  CHECK(run.output.starts_with("Packed Game 2.1 for "));
  const std::size_t start = run.output.find("dist/Game-2.1-", run.output.find("Archive: "));
  CHECK(box.has(run.output.substr(start, run.output.find(".zip", start) + 4 - start)));
  CHECK(run.output.find('\x1b') == std::string::npos);
}

TEST_CASE("litter and ignored files stay out, with their metas") {
  const GameBox box(nlohmann::json{{"ignore", {"*.psd", "Debug/"}}});
  box.pack_well();
  const std::string clean = box.read(GameBox::zip);
  for (const char* asset : {"art.psd", "Debug/overlay.png", "Levels/Debug/x.png", "Thumbs.db"})
    box.write_asset(asset, "x");
  for (const char* litter :
       {".git/HEAD", ".DS_Store", "Textures/._ship.png.meta", "__MACOSX/x", "desktop.ini", "Levels/one.txt~"}) {
    box.write(std::string("Assets/") + litter, "x");
  }
  CHECK(box.pack().codes().empty());
  CHECK((box.read(GameBox::zip) == clean));
}

TEST_CASE("one run reports every error, makes no release, and says that the archive is the previous one") {
  const GameBox box;
  box.pack_well();
  const Tree before = tree_of(box / "dist");
  box.remove("Assets/Textures/ship.png");
  box.write("Assets/Levels/one.txt.meta", "{");
  box.write_asset("new.txt", "new");
  const Report report = box.pack();
  CHECK(report.status == 1);
  CHECK(report.json["ok"] == false);
  CHECK(report.codes() == Words{"meta-invalid", "asset-missing"});
  CHECK((tree_of(box / "dist") == before));
  CHECK(box.gameship({"pack", "--archive", GameBox::zip}).output ==
        "No release was made: 2 errors\n  dist/Game.zip is the previous archive, from an earlier run\n");
}

TEST_CASE("a first pack that fails leaves nothing behind") {
  const GameBox box;
  box.remove("Assets/Textures/ship.png");
  CHECK(box.pack().status == 1);
  CHECK_FALSE(box.has("dist"));
}

TEST_CASE("--strict makes a warning stop the pack") {
  const GameBox box;
  box.write("Assets/bare.png", noise(10));
  CHECK(box.pack({"--strict"}).status == 1);
  CHECK_FALSE(box.has(GameBox::zip));
  CHECK(box.pack().status == 0);
  CHECK(box.pack({"--strict"}).codes() == Words{"meta-missing"});
  CHECK(box.pack({"--strict"}).status == 1);
}

TEST_CASE("a dry run lists the plan and writes nothing") {
  const GameBox box;
  const Tree before = tree_of(box.path());
  const Report report = box.pack({"--dry-run"});
  CHECK(report.status == 0);
  CHECK(report.json["plan"].back() == nlohmann::json{{"path", "ProjectAssets/Textures/ship.png.meta"},
                                                     {"reason", "asset"},
                                                     {"size", meta_for("Textures/ship.png").size()},
                                                     {"source", "Assets/Textures/ship.png.meta"}});
  CHECK_FALSE(box.has("dist"));
  CHECK((tree_of(box.path()) == before));
}

TEST_CASE("--no-stage and --no-archive each write one output") {
  const GameBox box;
  box.pack_well({"--no-stage"});
  CHECK_FALSE(box.has("dist/Release"));
  CHECK(box.gameship({"pack", "--no-archive", "--out", "other/Release"}).ok());
  CHECK(list_folder(box / "other")->size() == 2);  // the release and the cache
  CHECK((tree_of(box / "other/Release") == box.unpacked()));
}

TEST_CASE("an archive over the size budget is not kept") {
  const GameBox box(nlohmann::json{{"size_budget", "2 kB"}});
  CHECK(box.pack().codes() == Words{"size-budget"});
  CHECK_FALSE(box.has("dist"));
  box.set({{"size_budget", "1.5 GiB"}});
  CHECK(box.pack().status == 0);
}

TEST_CASE("wrong usage exits with 2, in JSON too") {
  const GameBox box;
  CHECK(box.gameship({"pakc"}).errors == "gameship: error: unknown command 'pakc'; did you mean 'pack'?\n");
  CHECK(box.gameship({"pack", "--level", "max"}).errors ==
        "gameship: error: --level takes fast|default|best, not 'max'\n");
  for (const Words& flags : {Words{"--level", "max"},
                             {"--jobs", "0"},
                             {"--what"},
                             {"--archive", "a.rar"},
                             {"--assets", "Nowhere"},
                             {"--exe", "nothing"},
                             {"--no-stage", "--no-archive"}}) {
    const Report report = box.pack(flags);
    INFO(flags[0]);
    CHECK(report.status == 2);
    CHECK(report.codes() == Words{"failure"});
  }
  CHECK_FALSE(box.has("dist"));
}

TEST_CASE("a note that names hundreds of files is cut short, except in JSON") {
  const GameBox box;
  std::string script;
  for (int index = 100; index < 400; ++index) script += "keep = 'sound" + std::to_string(index) + ".ogg'\n";
  box.write_asset("sounds.lua", script);
  const std::string said = box.gameship({"verify"}).errors;
  CHECK(said.find(" ...; --json has the rest\n") != std::string::npos);
  CHECK(said.find("sound399.ogg") == std::string::npos);
  CHECK(box.report({"verify"}).json.dump().find("sound399.ogg") != std::string::npos);
}

TEST_CASE("hundreds of one problem are shown as a few and a count") {
  const GameBox box;
  for (int index = 0; index < 200; ++index) box.write("Assets/bare" + std::to_string(index) + ".png", "x");
  const Finished run = box.gameship({"verify"});
  CHECK(run.errors.ends_with("... and 190 more warnings [meta-missing]; --json lists them all\n"));
  CHECK(box.report({"verify"}).codes().size() == 200);
}

TEST_CASE("the manual shows every command and flag that --help does") {
  const Sandbox box;
  const std::string manual = read_file(source_dir() / "docs/cli.md").value();
  const std::string overview = ascii_lower(box.gameship({"--help"}).output);
  const std::string list = overview.substr(overview.find("subcommands:"));
  const std::regex listed("\n  ([a-z]+) ");
  REQUIRE(std::regex_search(list, listed));
  for (std::sregex_iterator match(list.begin(), list.end(), listed), end; match != end; ++match) {
    const std::string command = (*match)[1];
    CHECK(manual.find("gameship " + command) != std::string::npos);
    const std::string help = box.gameship({command, "--help"}).output;
    for (std::size_t at = 0; (at = help.find("\n  --", at + 1)) != std::string::npos;) {
      const std::string flag = help.substr(at + 3, help.find(' ', at + 3) - at - 3);
      INFO(flag);
      CHECK(manual.find(flag) != std::string::npos);
    }
  }
}

TEST_CASE("a root inside the other one ships once") {
  const GameBox box(nlohmann::json{{"engine_assets", "Assets/Engine"}});
  os::rename(box / "Engine", box / "Assets/Engine").value();
  CHECK(box.pack().codes().empty());
  CHECK(box.has("dist/Release/EngineAssets/Default.png"));
  CHECK_FALSE(box.has("dist/Release/ProjectAssets/Engine"));
}

TEST_CASE("an empty folder that `files` lists ships") {
  const GameBox box(nlohmann::json{{"files", {"Mods"}}});
  box.write("Mods/.DS_Store", "litter");
  box.pack_well();
  CHECK(list_folder(box / "dist/Release/Mods")->empty());
  CHECK(box.read(GameBox::zip).find("Game/Mods/") != std::string::npos);
}
