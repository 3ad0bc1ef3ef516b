// verify, why, report, diff and meta, each beside a cold pack of the same project.
#include <fmt/format.h>

#include <map>

#include "bench/bench.hpp"
#include "common/base/files.hpp"
#include "support/sandbox.hpp"

namespace gameship::bench {
namespace {

using Timings = std::map<std::string, Timing>;

/// `asset` is the one that `why` explains, and that `diff` finds removed.
Timings time_commands(Bench& bench, const Game& game, const std::string& asset, int runs) {
  const fs::path folder = bench.fresh_folder("insight");
  const std::string project = to_text(game.folder / "gameship.json");
  const auto gameship = [&](test::Words words) {
    words.insert(words.begin(), to_text(test::gameship_executable()));
    return Command{.words = std::move(words), .working_folder = folder};
  };
  const nlohmann::json next = {{"extends", project}, {"ignore", {asset}}, {"severity", {{"reference-missing", "off"}}}};
  write_file(folder / "next.json", next.dump()).value();
  const Bench timer = bench.with_runs(runs);
  const Timing pack =
      timer.time_process(gameship({"pack", project, "--out", "out/Release", "--archive", "out/old.zip"}),
                         [&] { clear_away(folder / "out"); });
  run_or_throw(gameship({"pack", "next.json", "--no-stage", "--archive", "out/new.zip"}));
  clear_away({});

  const std::vector<std::pair<std::string, test::Words>> commands = {
      {"verify", {"verify", project}},
      {"verify of the zip", {"verify", "out/old.zip"}},
      {"why", {"why", asset, project}},
      {"report", {"report", project, "--html", "report.html"}},
      {"report of the zip", {"report", "out/old.zip", "--html", "report.html"}},
      {"diff", {"diff", "out/old.zip", "out/new.zip"}},
      {"meta", {"meta", "--project", project}}};
  Timings timings{{"cold pack", pack}};
  Timing largest = pack;
  for (const auto& [name, words] : commands) {
    const Timing timing = timings[name] = timer.time_process(gameship(words));
    bench.add_share(name, game.package, timing, "cold pack", pack, 1);
    if (timing.peak_bytes > largest.peak_bytes) largest = timing;
  }
  bench.add_share("why", game.package, timings["why"], "verify", timings["verify"], 2);
  bench.add_memory("the largest of these", game.package, largest);
  clear_away(folder);
  return timings;
}

void time_growth(Bench& bench, const char* what, const Game& small, const Game& large, int runs_of_large) {
  const Timings before = time_commands(bench, small, "hero.png", 3);
  for (const auto& [name, after] : time_commands(bench, large, "hero.png", runs_of_large)) {
    bench.add_share(fmt::format("{}, ten times the {}", name, what), large.package, after, small.package,
                    before.at(name), 12);
  }
  const Bench timer = bench.with_runs(3);
  bench.add_share(fmt::format("cp and tar, ten times the {}", what), large.package, timer.time_plain_copy(large),
                  small.package, timer.time_plain_copy(small), {});
  clear_away(small.folder);
  clear_away(large.folder);
}

Game game_with_hero(const Bench& bench, const std::string& name) {
  Game game = bench.empty_game(name);
  write_file(game.folder / "Assets/hero.png", test::noise(1000)).value();
  return game;
}

Game game_of_one_file(const Bench& bench, const std::string& name, const std::string& block, std::uint64_t size) {
  Game game = game_with_hero(bench, name);
  write_repeated(game.folder / "Assets/world.dat", block, size);
  return game;
}

/// Chains of 200 folders, with a file in each folder.
Game game_of_deep_folders(const Bench& bench, const std::string& name, int chains) {
  Game game = game_with_hero(bench, name);
  for (int chain = 0; chain < chains; ++chain) {
    fs::path folder = game.folder / "Assets" / std::to_string(chain);
    for (int depth = 0; depth < 200; ++depth)
      write_file((folder /= "d") / fmt::format("note_{}_{}.txt", chain, depth), test::prose(300, depth)).value();
  }
  return game;
}

const Section insight_section("insight", [](Bench& bench) {
  time_commands(bench, bench.game("neverball-data"), "museum.png", 3);
  time_commands(bench, bench.game("wesnoth-1.16-data"), "spearman.png", 3);
});

const Section extremes_section("extremes", [](Bench& bench) {
  const auto one_file = [&](const std::string& kind, const std::string& block, int runs) {
    time_growth(bench, "bytes", game_of_one_file(bench, "100 MB of " + kind, block, 100'000'000),
                game_of_one_file(bench, "1 GB of " + kind, block, 1'000'000'000), runs);
  };
  one_file("noise", '\0' + test::noise(10'000'000), 3);
  one_file("text", test::prose(10'000'000), 1);
  time_growth(bench, "folders", game_of_deep_folders(bench, "400 deep folders", 2),
              game_of_deep_folders(bench, "4,000 deep folders", 20), 3);
});

}  // namespace
}  // namespace gameship::bench
