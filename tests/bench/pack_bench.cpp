// Cold packs and repacks of real games, beside CPack and 7-Zip, by the command line and through CMake.
#include <fmt/format.h>

#include <cmath>
#include <fstream>
#include <sstream>

#include "bench/bench.hpp"
#include "common/base/files.hpp"
#include "support/sandbox.hpp"

namespace gameship::bench {
namespace {

std::vector<std::string> games_to_pack() {
  const std::string chosen = os::environment("GAMESHIP_BENCH_GAMES");
  std::istringstream words(
      chosen.empty() ? "supertux-data wesnoth-1.16-data megaglest-data hedgewars-data scorched3d-data neverball-data "
                       "flare-game torcs-data"
                     : chosen);
  return {std::istream_iterator<std::string>(words), {}};
}

Command pack_command(const Game& game, const fs::path& dist, const std::vector<std::string>& flags = {}) {
  Command command{{to_text(test::gameship_executable()), "pack", "--out", to_text(dist / "Release")}, game.folder};
  command.words.insert(command.words.end(), flags.begin(), flags.end());
  return command;
}

/// Changes one picture of the game before each run, and puts it back at the end.
class OneFileEdit {
 public:
  explicit OneFileEdit(const Game& game) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(game.folder / "Assets")) {
      if (entry.path().extension() == ".png" && (path_.empty() || entry.path() < path_)) path_ = entry.path();
    }
    size_ = fs::file_size(path_);
  }
  ~OneFileEdit() { fs::resize_file(path_, size_); }

  void operator()() const {
    std::ofstream(path_, std::ios::app) << 'x';
    clear_away({});
  }

 private:
  fs::path path_;
  std::uintmax_t size_;
};

class PackBench {
 public:
  explicit PackBench(Bench& bench) : bench_(bench), dist_(bench.fresh_folder("pack") / "dist") {}

  void measure(const Game& game) {
    std::uint64_t cpack_size = 0;
    const Timing cpack = bench_.cpack(game, &cpack_size), seven_zip = time_seven_zip(game);
    const Timing cold = bench_.time_process(pack_command(game, dist_), [&] { clear_away(dist_); });
    const std::uint64_t size = fs::file_size(dist_ / zip_name);
    add_speed("cold pack", game, cold, "CPack", cpack, 6, size);
    add_speed("cold pack", game, cold, "7-Zip", seven_zip, 2);
    bench_.add_share("cold pack beside copying", game.package, cold, "cp and tar", bench_.time_plain_copy(game), {});
    bench_.add({"zip size",
                game.package,
                {},
                "CPack",
                0,
                static_cast<double>(size) / static_cast<double>(cpack_size),
                {},
                1.01,
                size});
    measure_repacks("", game, pack_command(game, dist_), cpack);

    const fs::path build = configure_for_cmake(game);
    const Command package{{"cmake", "--build", to_text(build), "--target", "package"}};
    const Timing through_cmake = bench_.time_process(package, [&] {
      clear_away(build / "_gameship/games/Game/cache");
      clear_away(build / zip_name);
    });
    add_speed("cold --target package", game, through_cmake, "CPack", cpack, 6);
    add_speed("cold --target package", game, through_cmake, "7-Zip", seven_zip, 2);
    measure_repacks(" by --target package", game, package, cpack);

    for (const std::string level : {"fast", "best"}) {
      const Timing timing =
          bench_.with_runs(1).time_process(pack_command(game, dist_, {"--level", level}), [&] { clear_away(dist_); });
      const std::uint64_t level_size = fs::file_size(dist_ / zip_name);
      bench_.add({"zip size, --level " + level,
                  game.package,
                  timing,
                  "CPack",
                  0,
                  static_cast<double>(level_size) / static_cast<double>(cpack_size),
                  {},
                  level == "best" ? std::optional(1.0) : std::nullopt,
                  level_size});
    }
  }

  void add_means() {
    for (const auto& [kind, ratios] : cold_ratios_) {
      double sum = 0;
      for (const double ratio : ratios) sum += std::log(ratio);
      bench_.add({kind.first,
                  "geometric mean",
                  {},
                  kind.second,
                  0,
                  std::exp(sum / static_cast<double>(ratios.size())),
                  kind.second == "CPack" ? 12 : 4});
    }
  }

  void measure_ten_files() {
    const Game game = bench_.empty_game("ten files");
    for (std::uint32_t index = 0; index < 10; ++index) {
      const std::string name = fmt::format("asset{}.{}", index, index % 2 == 0 ? "txt" : "png");
      write_file(game.folder / "Assets" / name,
                 index % 2 == 0 ? test::prose(20'000, index) : test::noise(20'000, index))
          .value();
      write_file(game.folder / "Assets" / (name + ".meta"), test::meta_for(name)).value();
    }
    const Timing cpack = bench_.cpack(game),
                 cold = bench_.time_process(pack_command(game, dist_), [&] { clear_away(dist_); });
    bench_.add({"cold pack", game.package, cold, "CPack", cpack.seconds, cpack.seconds / cold.seconds});
  }

  void measure_other_formats(const Game& game) {
    for (const auto& [extension, generator] : {std::pair("tar.gz", "TGZ"), {"tar.zst", "TZST"}}) {
      std::uint64_t cpack_size = 0;
      const Timing cpack = bench_.cpack(game, &cpack_size, generator);
      const fs::path archive = dist_ / fmt::format("Game.{}", extension);
      const Timing cold =
          bench_.time_process(pack_command(game, dist_, {"--archive", to_text(archive)}), [&] { clear_away(dist_); });
      bench_.add({fmt::format("cold pack, {}", extension),
                  game.package,
                  cold,
                  fmt::format("CPack {}", generator),
                  cpack.seconds,
                  cpack.seconds / cold.seconds,
                  {},
                  {},
                  fs::file_size(archive)});
      bench_.add({fmt::format("{} size", extension),
                  game.package,
                  {},
                  fmt::format("CPack {}", generator),
                  0,
                  static_cast<double>(fs::file_size(archive)) / static_cast<double>(cpack_size)});
    }
    const Command package{{to_text(test::gameship_executable()), "archive", "Assets", to_text(dist_ / "Assets.gpak")},
                          game.folder};
    const Timing timing = bench_.time_process(package, [&] { clear_away(dist_); });
    bench_.add(
        {.measure = "archive", .data = game.package, .ours = timing, .size = fs::file_size(dist_ / "Assets.gpak")});
  }

 private:
  static constexpr const char* zip_name = "Game-1.0-linux-x64.zip";

  Timing time_seven_zip(const Game& game) const {
    const Command command{
        {"sh", "-c", R"(cp -r "$1/Game" "$1/Assets" Release && 7zz a -tzip -mx1 -mmt Game.zip Release)", "sh",
         to_text(game.folder)},
        dist_};
    return bench_.for_slow_peer().time_process(command, [&] {
      clear_away(dist_);
      create_folders(dist_ / "Release").value();
    });
  }

  void add_speed(const std::string& measure, const Game& game, const Timing& ours, const std::string& peer,
                 const Timing& theirs, double at_least, std::uint64_t size = 0) {
    bench_.add({measure, game.package, ours, peer, theirs.seconds, theirs.seconds / ours.seconds, at_least, {}, size});
    if (measure.starts_with("cold")) cold_ratios_[{measure, peer}].push_back(theirs.seconds / ours.seconds);
  }

  void measure_repacks(const std::string& how, const Game& game, const Command& command, const Timing& cpack) {
    const OneFileEdit edit(game);
    const Timing changed = bench_.time_process(command, std::cref(edit));
    add_speed("repack" + how + ", one file changed", game, changed, "CPack", cpack, 50);
    clear_away({});
    const Timing unchanged = bench_.time_process(command), stats = time_stats(game);
    if (cpack.seconds / unchanged.seconds >= 100 || unchanged.seconds > 2 * stats.seconds) {
      add_speed("repack" + how + ", nothing changed", game, unchanged, "CPack", cpack, 100);
    } else {
      bench_.add_share("repack" + how + ", nothing changed", game.package, unchanged, "one stat of each file", stats,
                       2);
    }
    if (!how.empty()) return;
    // The least that any repack must do when it keeps the old zip whole until the new one is.
    const Timing floor =
        bench_.time_process({{"sh", "-c", R"(cp "$0" new && mv new "$0")", zip_name}, dist_}, [] { clear_away({}); });
    bench_.add_share("repack beside replacing the zip", game.package, changed, "cp and mv", floor, {});
  }

  [[nodiscard]] Timing time_stats(const Game& game) const {
    return bench_.time_process(
        {{"find", to_text(game.folder / "Assets"), to_text(dist_ / "Release"), "-size", "+100G"}});
  }

  fs::path configure_for_cmake(const Game& game) const {
    const fs::path project = bench_.fresh_folder("pack by cmake");
    write_file(project / "CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
project(Game VERSION 1.0 LANGUAGES CXX)
find_package(Gameship REQUIRED)
add_executable(Game "${GAME}/main.cpp")
gameship_add_game(Game ASSETS "${GAME}/Assets" PROJECT_FILE "${GAME}/gameship.json")
)")
        .value();
    run_or_throw({{"cmake", "--install", to_text(test::binary_dir()), "--prefix", "installed"}, project});
    run_or_throw({{"cmake", "-B", "build", "-GNinja", "-DCMAKE_BUILD_TYPE=Release", "-DGAME=" + to_text(game.folder),
                   "-DCMAKE_PREFIX_PATH=" + to_text(project / "installed")},
                  project});
    run_or_throw({{"cmake", "--build", "build"}, project});
    return project / "build";
  }

  Bench& bench_;
  fs::path dist_;
  std::map<std::pair<std::string, std::string>, std::vector<double>> cold_ratios_;
};

const Section pack_section("pack", [](Bench& bench) {
  PackBench packs(bench);
  for (const std::string& package : games_to_pack()) packs.measure(bench.game(package));
  packs.add_means();
  packs.measure_ten_files();
});

const Section formats_section("formats", [](Bench& bench) {
  PackBench(bench).measure_other_formats(bench.game(games_to_pack().at(0)));
});

}  // namespace
}  // namespace gameship::bench
