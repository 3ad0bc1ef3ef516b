#include "cli/try/puppet_game.hpp"
#include "tool/base/host/host_os.hpp"

namespace gameship::test {

TEST_CASE("a game passes when it exits with 0, and the verdict says only what was seen") {
  const PuppetGame game(nlohmann::json{{"try", {{"watch", false}}}});
  const Report silent = game.attempt({"--", "say", "hello"});
  CHECK(silent.status == 0);
  CHECK(mentions(summary_of(silent), "Launch test passed: Puppet 1.0 exited with status 0"));
  CHECK(mentions(summary_of(silent), "Its loads were not observed"));
  CHECK(silent.json["output"] == "hello\n");

  CHECK_FALSE(mentions(summary_of(game.attempt({"--", "save", "slot"})), "no failed load"));

  const Report traced = game.attempt({"--", "asset", "level.json", "asset", "level.json"});
  CHECK(traced.status == 0);
  CHECK(mentions(summary_of(traced), "The runtime recorded 1 load and no failed load"));
}

TEST_CASE("a game passes when it is still running at the time limit, unless a load failed") {
  const PuppetGame game;
  const Report running = game.attempt({"--timeout", "0.2", "--", "stay", "-"});
  CHECK(running.status == 0);
  CHECK(mentions(summary_of(running), "was still running after 0.2 s"));
  CHECK(error_codes(game.attempt({"--timeout", "2", "--", "asset", "gone.json", "stay", "-"})) == Words{"load-failed"});
}

TEST_CASE("a game that exits with another status fails, with its output") {
  const Report report = PuppetGame().attempt({"--", "say", "no level", "exit", "3"});
  CHECK(report.status == 1);
  REQUIRE(error_codes(report) == Words{"launch-failed"});
  CHECK(mentions(report.json["diagnostics"][0]["message"], "exited with status 3"));
  CHECK(report.json["diagnostics"][0]["note"] == "it printed:\nno level");
  CHECK(mentions(summary_of(report), "Launch test failed"));
}

TEST_CASE("a failed load fails a game that carries on, and the packed severities can allow it") {
  const PuppetGame game(nlohmann::json{{"severity", {{"load-failed", {{"Mods/", "off"}}}}}});
  game.remove("gameship.json");
  const Report report = game.attempt({"--", "asset", "Mods/a.json", "asset", "gone.json", "asset", "gone.json"});
  REQUIRE(error_codes(report) == Words{"load-failed"});
  CHECK(mentions(report.json["diagnostics"][0]["message"], "could not load 'ProjectAssets/gone.json'"));
}

TEST_CASE("a game that opens an asset by the working directory fails") {
  const PuppetGame game;
  for (const char* path : {"Assets/level.json", "ProjectAssets/level.json", "../ProjectAssets/level.json"}) {
    CHECK(error_codes(game.attempt({"--", "open", path})) == Words{"launch-failed"});
  }
  CHECK(error_codes(game.attempt({"--", "json", "ProjectAssets/level.json"})) == Words{"load-failed"});
}

TEST_CASE("where nothing can be hidden, a load by a source path still fails") {
  const PuppetGame game;
  const Report report = game.attempt({"--", "json", to_text(game / "Assets/level.json")}, {{"PATH", ""}});
  CHECK(error_codes(report) == Words{"load-outside"});
  CHECK(mentions(summary_of(report), "The source and build trees were not hidden"));
}

TEST_CASE("the game lies in a folder with a space and foreign letters, and has a new home") {
  const PuppetGame game;
  const Report report =
      game.attempt({"--", "where", "-", "variable", "LD_LIBRARY_PATH", "variable", "OWN_SETTING", "save", "slot1"},
                   {{"LD_LIBRARY_PATH", "/build"},
                    {"OWN_SETTING", "kept"},
                    {"HOME", to_text(game / "home")},
                    {"XDG_DATA_HOME", to_text(game / "home")},
                    {"APPDATA", to_text(game / "home")}});
  CHECK(error_codes(report).empty());
  CHECK(mentions(report.json["output"], "/Игра 测试/Puppet/puppet"));
  CHECK(mentions(report.json["output"], "\nLD_LIBRARY_PATH=\nOWN_SETTING=kept\n"));
  CHECK_FALSE(game.has("home"));
}

TEST_CASE("the game has a new account's folders, and sound drivers that need no card") {
  const char* const folder = host_os() == HostOs::gnu_linux ? ".local/share" : "Documents";
  const Report report = PuppetGame().attempt({"--", "home-has", folder, "variable", "SDL_AUDIODRIVER"},
                                             {{"SDL_AUDIODRIVER", std::nullopt}});
  CHECK(error_codes(report).empty());
  CHECK(report.json["output"] == "SDL_AUDIODRIVER=dummy\n");
}

TEST_CASE("endless output is cut in the middle") {
  const Report report = PuppetGame().attempt({"--", "say", "first", "flood", "20000", "say", "last", "exit", "1"});
  const std::string output = report.json["output"];
  CHECK(output.size() < 70'000);
  CHECK(output.starts_with("first\n"));
  CHECK(mentions(output, "bytes left out]"));
  CHECK(output.ends_with("last\n"));
  CHECK(report.json["diagnostics"][0]["note"].get<std::string>().starts_with("the last 40 lines"));
}

TEST_CASE("the project's try settings hold, and flags win over them") {
  const PuppetGame game(nlohmann::json{{"try", {{"arguments", {"say", "from the file"}}}}});
  CHECK(game.attempt({}).json["output"] == "from the file\n");
  CHECK(game.attempt({"--", "say", "from the flags"}).json["output"] == "from the flags\n");
  game.write("gameship.json", R"({"try": {"arguments": ["say", "no roots needed"]}})");
  CHECK(game.attempt({}).json["output"] == "no roots needed\n");
  game.write("gameship.json", R"({"assets": "Assets", "try": {"timeout": 0}})");
  CHECK(error_codes(game.attempt({})) == Words{"project-invalid"});
  game.remove("gameship.json");
  CHECK(game.attempt({"--timeout", "1e30"}).status == 2);
}

TEST_CASE("the trace is added to the user's own") {
  const PuppetGame game;
  game.write("trace", "earlier\n");
  CHECK(game.attempt({"--", "asset", "level.json"}, {{"GAMESHIP_TRACE", "trace"}}).status == 0);
  CHECK(game.read("trace") == "earlier\nstart\nload\tProjectAssets/level.json\n");
}

TEST_CASE("pack --try makes the release only after a pass") {
  const PuppetGame game;
  const std::string previous = game.read("dist/game.zip");
  game.write("Assets/new.json", "{}");
  const auto pack = [&](const char* asset) {
    return game.run(
        {to_text(gameship_executable()), "pack", "--archive", "dist/game.zip", "--try", "--", "asset", asset},
        game.with_defaults({}));
  };
  CHECK(pack("gone.json").status == 1);
  CHECK(game.read("dist/game.zip") == previous);
  CHECK_FALSE(game.has("dist/Release"));
  CHECK(mentions(pack("new.json").output, "Launch test passed"));
  CHECK(game.read("dist/game.zip") != previous);
}

}  // namespace gameship::test
