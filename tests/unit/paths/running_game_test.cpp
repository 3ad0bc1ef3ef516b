// Real executables, each copied to a folder of its own and started from another.
#include <sstream>

#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace gameship::test {
namespace {

const std::string game_folder = "Игра 测试 é";

Words lines_in(const std::string& text) {
  Words lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

class ProbeGame : public Sandbox {
 public:
  explicit ProbeGame(const std::string& kind, const std::string& folder = game_folder)
      : executable_(join_path(folder, "probe" + to_text(gameship_executable().extension()))) {
    const fs::path built = gameship_executable().replace_filename("probe_" + kind) += gameship_executable().extension();
    write_file(*this / executable_, read_file(built).value(), Durability::cached, os::Mode::program).value();
    const fs::path engine = to_path(PROBE_SHARED_ENGINE);
    if (kind.starts_with("shared") && engine.extension() == ".dll") {
      write(join_path(folder, to_text(engine.filename())), read_file(engine).value());
    }
  }

  [[nodiscard]] std::string place(const std::string& relative) const {
    return to_text(os::real_path(path()).value() / to_path(relative));
  }
  [[nodiscard]] const std::string& executable() const { return executable_; }

  [[nodiscard]] Words ask(Words questions, std::map<std::string, std::optional<std::string>> environment = {}) const {
    questions.insert(questions.begin(), place(executable_));
    environment.insert({{"HOME", place("home")},
                        {"APPDATA", place("home/Roaming")},
                        {"XDG_DATA_HOME", std::nullopt},
                        {"XDG_CONFIG_HOME", std::nullopt},
                        {"GAMESHIP_TRACE", place("trace")}});
    const Finished finished = run(questions, environment);
    INFO(finished.errors);
    REQUIRE(finished.ok());
    Words answers = lines_in(finished.output);
    for (std::string& answer : answers) answer = nlohmann::json::parse(answer).get<std::string>();
    return answers;
  }

 private:
  std::string executable_;
};

}  // namespace

TEST_CASE("a release finds both roots beside its executable, from a static or a shared engine") {
  const ProbeGame game(GENERATE("static_release", "shared_release"));
  game.write("ProjectAssets/decoy.txt", "in the working directory");
  CHECK(game.ask({"build", "executable", "project", "engine"}) == Words{"release", game.place(game_folder),
                                                                        game.place(game_folder + "/ProjectAssets"),
                                                                        game.place(game_folder + "/EngineAssets")});
}

TEST_CASE("a development build reads the source folders, through the same engine") {
  const ProbeGame game(GENERATE("static_development", "shared_development"));
  CHECK(game.ask({"build", "project", "engine"}) ==
        Words{"development", game.place("Source/Assets"), game.place("Source/Engine")});
  CHECK(game.read("trace") == "start\n");
}

TEST_CASE("only a development executable holds the marker") {
  const std::string marker = std::string("GAMESHIP_DEVELOPMENT_BUILD") + ":source-roots";
  const auto holds_marker = [&](const std::string& kind) {
    const ProbeGame game(kind);
    return game.read(game.executable()).find(marker) != std::string::npos;
  };
  CHECK(holds_marker("static_development"));
  CHECK_FALSE(holds_marker("static_release"));
}

TEST_CASE("a game started from inside its zip tells the player to extract it") {
  const ProbeGame game("static_release");
  CHECK(game.ask({"check"})[0] ==
        "Probe cannot find its game data: 'ProjectAssets' is missing from '" + game.place(game_folder) +
            "'.\nIf you started the game from inside a zip file, extract the whole zip first, then start it from the "
            "extracted folder. Keep the game's files together.");
  CHECK_THAT(game.read("trace"), Catch::Matchers::StartsWith("start\nfail\tProjectAssets\tProbe cannot find"));
  CHECK(lines_in(game.read("trace")).size() == 2);

  game.write(game_folder + "/ProjectAssets/a.txt", "a");
  CHECK(game.ask({"check"})[0].find("'EngineAssets' is missing") != std::string::npos);
  game.write(game_folder + "/EngineAssets.gpak", "a package stands for its folder");
  CHECK(game.ask({"check"}) == Words{"ok"});
}

TEST_CASE("saves and settings are the user's, unless the game is portable") {
  const ProbeGame game("static_release");
  const Words places = game.ask({"saves", "settings"});
#if defined(_WIN32)
  CHECK(places == Words{game.place("home/Roaming/Probe"), game.place("home/Roaming/Probe/settings.json")});
#elif defined(__APPLE__)
  const std::string folder = game.place("home/Library/Application Support/Probe");
  CHECK(places == Words{folder, folder + "/settings.json"});
#else
  CHECK(places == Words{game.place("home/.local/share/Probe"), game.place("home/.config/Probe/settings.json")});
  CHECK(game.ask({"saves", "settings"}, {{"XDG_DATA_HOME", game.place("data")}, {"XDG_CONFIG_HOME", "relative"}}) ==
        Words{game.place("data/Probe"), places[1]});
  CHECK(fs::status(to_path(places[0])).permissions() == fs::perms::owner_all);
#endif
  CHECK(is_folder(to_path(places[0])));
  CHECK(is_folder(to_path(places[1]).parent_path()));
  CHECK_FALSE(game.has(game_folder + "/Saves"));

  game.write(game_folder + "/portable.txt", "");
  CHECK(game.ask({"saves", "settings"}) ==
        Words{game.place(game_folder + "/Saves"), game.place(game_folder + "/Saves/settings.json")});
}

TEST_CASE("the trace names assets as a release does, and a first run has no failure") {
  const bool development = GENERATE(true, false);
  const ProbeGame game(development ? "static_development" : "static_release");
  const std::string project = development ? "Source/Assets" : game_folder + "/ProjectAssets";
  const std::string engine = development ? "Source/Engine" : game_folder + "/EngineAssets";
  game.write(project + "/font.meta", meta_for("Fonts/é.ttf", "Engine"));
  game.write(engine + "/Fonts/é.ttf", "font");
  game.write(project + "/gone.meta", meta_for("gone.png"));
  game.write(project + "/Config/good.json", "{}");
  game.write(project + "/bad.json", "");

  const Words answers = game.ask({"meta=font.meta", "meta=gone.meta", "json=Config/good.json", "json=bad.json",
                                  "optional=none.json", "first-run"});
  CHECK(answers[0] == game.place(engine + "/Fonts/é.ttf"));
  CHECK(answers[4] == "ok");
  CHECK(answers[5] != "ok");
  CHECK(lines_in(game.read("trace")) ==
        Words{"start", "load\tEngineAssets/Fonts/é.ttf", "fail\tProjectAssets/gone.png\tthere is no such file",
              "load\tProjectAssets/Config/good.json",
              "fail\tProjectAssets/bad.json\t" + game.place(project + "/bad.json") + ":1: it is empty"});
}

TEST_CASE("a root's metas are listed in order, without litter") {
  const ProbeGame game("static_release");
  const std::string root = game_folder + "/ProjectAssets/";
  for (const char* asset : {"b.png", "Deep/er/c.png", "a.png"}) game.write(root + asset + ".meta", meta_for(asset));
  game.write(root + "._a.png.meta", noise(100));
  std::error_code not_allowed_on_windows;
  fs::create_directory_symlink("..", game / (root + "Deep/loop"), not_allowed_on_windows);
  CHECK(game.ask({"metas"}) == Words{"Deep/er/c.png;a.png;b.png;"});

  game.write(root + "b.png.meta", "");
  CHECK(game.ask({"metas"}) == Words{game.place(root + "b.png.meta") + ":1: it is empty"});
  game.remove(root);
  game.write(game_folder + "/ProjectAssets.gpak", "");
  CHECK_THAT(game.ask({"metas"})[0], Catch::Matchers::EndsWith("read them with gameship::vfs"));
}

TEST_CASE("a game in an .app has its roots in Resources") {
  const ProbeGame game("static_release", "Probe.app/Contents/MacOS");
  game.write("portable.txt", "");
  CHECK(game.ask({"project", "saves"}) ==
        Words{game.place("Probe.app/Contents/Resources/ProjectAssets"), game.place("Saves")});
}

TEST_CASE("a game that shares its build folder with another has its roots apart") {
  const ProbeGame game("static_release");
  game.write(game.executable() + ".roots/ProjectAssets/a.txt", "a");
  CHECK(game.ask({"project"}) == Words{game.place(game.executable() + ".roots/ProjectAssets")});
}

#ifndef _WIN32
TEST_CASE("a game started through a link finds its real folder") {
  const ProbeGame game("static_release");
  fs::create_symlink(game / game.executable(), game / "shortcut");
  CHECK(nlohmann::json::parse(game.run({game.place("shortcut"), "executable"}).output) == game.place(game_folder));
}
#endif

}  // namespace gameship::test
