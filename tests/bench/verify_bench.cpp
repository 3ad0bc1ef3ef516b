// The checks: their time beside CPack's, how it grows, their verdict on real games, and `gameship meta`.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "bench/bench.hpp"
#include "common/base/files.hpp"
#include "support/sandbox.hpp"

namespace gameship::bench {
namespace {

Command gameship_in(const Game& game, test::Words words) {
  words.insert(words.begin(), to_text(test::gameship_executable()));
  return {.words = std::move(words), .working_folder = game.folder};
}

enum class Spelling { sound, broken };

/// Half of the assets are textures, and half are prefabs that name three of them. Each has a meta.
Game game_of_prefabs(const Bench& bench, std::size_t assets, Spelling spelling) {
  Game game = bench.empty_game("prefabs");
  const auto add = [&](const std::string& asset, const std::string& content) {
    write_file(game.folder / "Assets" / asset, content).value();
    write_file(game.folder / "Assets" / (asset + ".meta"), test::meta_for(asset)).value();
  };
  const std::size_t count = assets / 2;
  const auto texture = [&](std::size_t at) {
    return fmt::format("{}_{}.png", spelling == Spelling::sound ? "texture" : "texure", at % count);
  };
  for (std::size_t at = 0; at < count; ++at) {
    add(fmt::format("Textures/{}/texture_{}.png", at / 200, at), "png");
    add(fmt::format("Prefabs/{}/thing_{}.prefab", at / 200, at),
        fmt::format(R"({{"name": "Thing {}", "sprite": {{"asset": "{}", "size": [1, 2]}}, "hits": ["{}", "{}"]}})", at,
                    texture(at), texture(at * 7 + 1), texture(at * 13 + 2)));
  }
  return game;
}

void time_growth(Bench& bench, Spelling spelling) {
  const auto time_verify = [&](std::size_t assets) {
    const Game game = game_of_prefabs(bench, assets, spelling);
    clear_away({});
    const Timing timing = bench.time_process(gameship_in(game, {"verify"}), {}, spelling == Spelling::sound ? 0 : 1);
    clear_away(game.folder);
    return timing;
  };
  const Timing small = time_verify(16'000), large = time_verify(160'000);
  bench.add_share("verify, ten times the assets",
                  spelling == Spelling::sound ? "160,000 assets" : "160,000 assets, every reference broken", large,
                  "16,000 assets", small, 12);
}

/// These games run, so every error would be a false one, but for a portrait that Debian keeps in another package.
void count_errors(Bench& bench, const Game& game) {
  for (const bool with_metas : {true, false}) {
    const fs::path project = bench.fresh_folder("verdict") / "gameship.json";
    const nlohmann::json settings = {{"assets", to_text(game.folder / "Assets")},
                                     {"ignore", with_metas ? test::Words{} : test::Words{"*.meta"}},
                                     {"references", {{"ignore", test::Words{"chantal-shyde.png"}}}}};
    write_file(project, settings.dump()).value();
    const Command command = gameship_in(game, {"verify", "--json", "--project", to_text(project)});
    const Finished finished = run_command(command).value();
    const nlohmann::json report = nlohmann::json::parse(finished.output);
    double errors = 0;
    for (const nlohmann::json& diagnostic : report.at("diagnostics"))
      errors += diagnostic.at("severity") == "error" ? 1 : 0;
    bench.add({.measure = with_metas ? "verify: errors, with metas" : "verify: errors, without metas",
               .data = game.package,
               .ours = bench.time_process(command, {}, finished.status),
               .ratio = errors,
               .at_most = 0});
  }
}

void time_meta(Bench& bench, std::size_t assets) {
  const Game game = game_of_prefabs(bench, assets, Spelling::sound);
  const auto remove_metas = [&] {
    const std::vector<fs::path> files(fs::recursive_directory_iterator(game.folder / "Assets"), {});
    for (const fs::path& file : files) {
      if (file.extension() == ".meta") fs::remove(file);
    }
  };
  const std::string data = fmt::format("{} assets", assets);
  bench.add({.measure = "meta, all new",
             .data = data,
             .ours = bench.time_process(gameship_in(game, {"meta"}), remove_metas)});
  bench.add({.measure = "meta, nothing to do",
             .data = data,
             .ours = bench.time_process(gameship_in(game, {"meta", "--check"}))});
  clear_away(game.folder);
}

const Section verify_section("verify", [](Bench& bench) {
  const Game wesnoth = bench.game("wesnoth-1.16-data");
  const Timing ours = bench.time_process(gameship_in(wesnoth, {"verify"})), cpack = bench.cpack(wesnoth);
  bench.add({.measure = "verify",
             .data = wesnoth.package,
             .ours = ours,
             .peer = "CPack",
             .peer_seconds = cpack.seconds,
             .ratio = cpack.seconds / ours.seconds,
             .at_least = 30});
  // Not MegaGlest: a game here has no links, and 1,215 of its files are links.
  for (const char* package : {"supertux-data", "wesnoth-1.16-data", "hedgewars-data"})
    count_errors(bench, bench.game(package));
  // Tiled maps and OBJ models. Whether a path leaves the root counts, so these are rooted where the games are.
  count_errors(bench, bench.game("btanks-data", "usr/share/games/btanks"));
  count_errors(bench, bench.game("minetest-data", "usr/share/games/minetest"));
  time_growth(bench, Spelling::sound);
  time_growth(bench, Spelling::broken);
});

const Section meta_section("meta", [](Bench& bench) {
  time_meta(bench, 100);
  time_meta(bench, 16'000);
});

}  // namespace
}  // namespace gameship::bench
