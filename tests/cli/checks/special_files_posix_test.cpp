#include <sys/stat.h>

#include <algorithm>

#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace gameship::test {

TEST_CASE("links ship as their content, unless they dangle, loop or leave the roots") {
  const Sandbox game({{"Assets/real.png", "x"}, {"secret.txt", "x"}, {"Assets/a.scene", R"({"skin": "link.png"})"}});
  const auto [target, codes] = GENERATE(table<std::string, Words>({{"real.png", {}},
                                                                   {"gone.png", {"link-broken"}},
                                                                   {"link.png", {"link-broken"}},
                                                                   {".", {"link-broken"}},
                                                                   {"../secret.txt", {"link-outside"}}}));
  fs::create_symlink(target, game / "Assets/link.png");
  CHECK(game.report({"verify", "--assets", "Assets"}).codes() == codes);
}

TEST_CASE("meta looks at each folder a few times, however deep it lies") {
  SKIP_UNLESS(tool::find_program("strace"), "strace is not installed");
  constexpr int depth = 100;
  const Sandbox game;
  std::string folder = "Assets";
  for (int level = 0; level < depth; ++level) game.write((folder += "/d") + "/" + std::to_string(level) + ".png", "x");
  // LeakSanitizer cannot run under strace.
  REQUIRE(game.run({"strace", "-o", "log", "-e", "trace=%file", to_text(gameship_executable()), "meta", "--assets",
                    "Assets", "--jobs", "1"},
                   {{"ASAN_OPTIONS", "detect_leaks=0"}})
              .ok());
  CHECK(game.has(folder + "/99.png.meta"));
  CHECK(std::ranges::count(game.read("log"), '\n') < 30 * depth);
}

TEST_CASE("a reference to a broken link is missing once the link itself is let pass") {
  const Sandbox game({{"gameship.json", R"({"assets": "Assets", "severity": {"link-broken": "off"}})"},
                      {"Assets/a.scene", R"({"skin": "link.png"})"}});
  fs::create_symlink("gone.png", game / "Assets/link.png");
  CHECK(game.report({"verify"}).codes() == Words{"reference-missing"});
}

TEST_CASE("a FIFO gets an error and no hang") {
  const Sandbox game(Tree{{"Assets/a.png", "x"}});
  const std::string name = GENERATE("Assets/pipe", "Assets/a.png.meta");
  REQUIRE(mkfifo((game / name).c_str(), 0600) == 0);
  CHECK(game.report({"verify", "--assets", "Assets"}).codes() == Words{"special-file"});
  CHECK(game.report({"meta", "--assets", "Assets"}).codes() == Words{"special-file"});
  CHECK(fs::is_fifo(game / name));
}

TEST_CASE("meta does not take a linked folder for a copy") {
  const Sandbox game;
  game.write_asset("real/a.png", "x");
  fs::create_directory_symlink("real", game / "Assets/alias");
  CHECK(game.report({"meta", "--assets", "Assets", "--remove-orphans"}).status == 0);
  CHECK(game.read("Assets/real/a.png.meta") == meta_for("real/a.png"));
}

TEST_CASE("meta loses no GUID when it is killed part-way") {
  constexpr int count = 120;
  const Sandbox game;
  std::map<std::string, std::string> guids;
  for (int at = 0; at < count; ++at) {
    // In turn: a pair that moved, an asset that moved alone, a copy of a sound pair.
    const std::string name = std::to_string(at) + ".png", old_meta = meta_for("old/" + name);
    game.write("Assets/new/" + name, "x");
    game.write((at % 3 == 1 ? "Assets/old/" : "Assets/new/") + name + ".meta", old_meta);
    if (at % 3 == 2) game.write_asset("old/" + name, "x");
    guids[(at % 3 == 2 ? "old/" : "new/") + name] = nlohmann::json::parse(old_meta)["Guid"];
  }
  const auto work_left = [&] { return game.report({"meta", "--check", "--assets", "Assets"}).codes().size(); };
  // The shell kills the run as soon as one more meta has been mended.
  const std::string script = R"sh(mended() { grep -rl '"new/' Assets --include='*.meta' | wc -l; }
    before=$(mended); "$0" meta --jobs 1 --assets Assets &
    while kill -0 $! && [ "$(mended)" -eq "$before" ]; do :; done; kill -9 $!; wait)sh";
  std::size_t left = work_left(), cut_short = 0;
  for (int round = 0; round < 6 && left > 0; ++round) {
    (void)game.run({"sh", "-c", script, to_text(gameship_executable())});
    left = work_left();
    cut_short += left > 0 ? 1 : 0;
  }
  CHECK(game.report({"meta", "--assets", "Assets"}).status == 0);
  CHECK(game.report({"verify", "--assets", "Assets"}).codes().empty());
  for (const auto& [asset, guid] : guids)
    CHECK(nlohmann::json::parse(game.read("Assets/" + asset + ".meta"))["Guid"] == guid);
  CHECK(tree_of(game.path()).size() == 2 * (count + count / 3));
  SKIP_UNLESS(cut_short > 0, "every run ended before it could be killed");
}

}  // namespace gameship::test
