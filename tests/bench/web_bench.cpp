// A browser game's bytes and its time to the first frame, beside Emscripten's own --preload-file and a zip of the data.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "bench/bench.hpp"
#include "common/assets/walk/litter.hpp"
#include "common/base/files.hpp"
#include "support/browser.hpp"
#include "tool/base/fail.hpp"
#include "tool/base/host/host.hpp"
#include "tool/base/wording.hpp"

namespace gameship::bench {
namespace {

/// Its first frame counts the bytes of every asset, which shows that all of them are there.
constexpr std::string_view web_game_source = R"(#define _XOPEN_SOURCE 500
#include <emscripten.h>
#include <ftw.h>
#include <string.h>
static double total;
static int add(const char* path, const struct stat* status, int kind, struct FTW* place) {
  if (kind == FTW_F && strcmp(path + place->base, "guids.db") != 0) total += status->st_size;
  return 0;
}
static void frame(void) {
  const double now = EM_ASM_DOUBLE(return performance.now());
  nftw("/ProjectAssets", add, 8, 0);
  EM_ASM(globalThis.firstFrame ||= ({milliseconds: $0, assets: $1}), now, total);
  emscripten_cancel_main_loop();
}
int main(void) { emscripten_set_main_loop(frame, 0, 0); }
)";

constexpr std::string_view web_game_project = R"(cmake_minimum_required(VERSION 3.25)
project(Game VERSION 1.0 LANGUAGES C CXX)
add_subdirectory("${GAMESHIP}" gameship)
add_executable(Game main.c)
gameship_add_game(Game ASSETS Assets PROJECT_FILE gameship.json)
)";

/// Gives the bytes of the assets. Metas and artists' sources stay out, so that each peer gets just what Gameship ships.
std::uint64_t copy_assets(const fs::path& from, const fs::path& to) {
  std::uint64_t total = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(from)) {
    if (!entry.is_regular_file() || entry.path().extension() == ".meta" || is_editor_source(to_text(entry.path())))
      continue;
    const fs::path copy = to / entry.path().lexically_relative(from);
    create_folders(copy.parent_path()).value();
    fs::copy_file(entry.path(), copy);
    total += entry.file_size();
  }
  return total;
}

/// Makes the folders "gameship", "preload" and "preload-cache", each with an index.html, and data.zip.
void build_web_games(const fs::path& folder, const Game& game) {
  write_file(folder / "main.c", web_game_source).value();
  write_file(folder / "CMakeLists.txt", web_game_project).value();
  fs::copy_file(game.folder / "gameship.json", folder / "gameship.json");
  run_or_throw(
      {{"emcmake", "cmake", "-B", "build", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release",
        "-DGAMESHIP=" + to_text(test::source_dir()), "-DGAMESHIP_EXECUTABLE=" + to_text(test::gameship_executable())},
       folder});
  run_or_throw({{"cmake", "--build", "build", "--target", "package"}, folder});
  run_or_throw({{"unzip", "-q", "build/Game-1.0-web.zip", "-d", "gameship"}, folder});
  for (const std::string peer : {"preload", "preload-cache"}) {
    create_folders(folder / peer).value();
    Command link{{"emcc", "-O3", "main.c", "--preload-file", "Assets@/ProjectAssets", "-o", peer + "/index.html"},
                 folder};
    if (peer == "preload-cache") link.words.emplace_back("--use-preload-cache");
    run_or_throw(link);
  }
  run_or_throw({{"zip", "-qrXD", "../data.zip", "."}, folder / "Assets"});
}

struct WebVisit {
  double seconds = 0;
  std::uint64_t bytes = 0;
};

/// The first visit and the second: each the median of several players.
std::pair<WebVisit, WebVisit> visit(const Bench& bench, const fs::path& site, std::uint64_t asset_bytes) {
  std::vector<WebVisit> first, second;
  const Command player{{"node", to_text(test::source_dir() / "tests/bench/web_visits.mjs"), to_text(site)}};
  bench.time_call([&] {
    const Finished finished = run_command(player).value();
    if (!finished.ok()) fail("the visit to '{}' failed:\n{}", shown_path(site), finished.errors);
    for (std::vector<WebVisit>* visits = &first; const nlohmann::json& seen : nlohmann::json::parse(finished.output)) {
      if (seen.at("assets") != asset_bytes) fail("the game in '{}' does not have all its assets", shown_path(site));
      std::exchange(visits, &second)->push_back({seen.at("milliseconds").get<double>() / 1000, seen.at("bytes")});
    }
  });
  for (auto* visits : {&first, &second}) std::ranges::sort(*visits, {}, &WebVisit::seconds);
  return {first[first.size() / 2], second[second.size() / 2]};
}

void measure_web_game(Bench& bench, const Game& game) {
  const fs::path folder = bench.fresh_folder("web");
  const std::uint64_t asset_bytes = copy_assets(game.folder / "Assets", folder / "Assets");
  build_web_games(folder, game);
  const auto compare = [&](const char* measure, WebVisit ours, const std::string& peer, WebVisit theirs,
                           std::optional<double> at_least = {}) {
    bench.add({.measure = measure,
               .data = game.package,
               .ours = {ours.seconds},
               .peer = fmt::format("{} ({})", peer, shown_size(theirs.bytes)),
               .peer_seconds = theirs.seconds,
               .ratio = theirs.seconds / ours.seconds,
               .at_least = at_least,
               .size = ours.bytes});
  };
  const auto [first, second] = visit(bench, folder / "gameship", asset_bytes);
  const std::uint64_t zip_bytes = fs::file_size(folder / "data.zip");
  bench.add({.measure = "web, bytes with code and page",
             .data = game.package,
             .peer = "zip of the data, " + shown_size(zip_bytes),
             .ratio = static_cast<double>(first.bytes) / static_cast<double>(zip_bytes),
             .at_most = 1.0,
             .size = first.bytes});
  const auto [preload_first, preload_second] = visit(bench, folder / "preload", asset_bytes);
  compare("web, first visit", first, "--preload-file", preload_first);
  compare("web, second visit", second, "the first", first, 2.0);
  compare("web, second visit", second, "--preload-file", preload_second);
  compare("web, second visit", second, "--use-preload-cache",
          visit(bench, folder / "preload-cache", asset_bytes).second);
  clear_away(folder);
}

const Section web_section("web", [](Bench& bench) {
  if (!find_program("emcmake") || !test::has_browsers()) {
    host::print(stderr,
                "not measured: web needs emcmake, Chromium, Firefox ESR, and npm ci in tests/support/browser\n");
    return;
  }
  measure_web_game(bench, bench.game("minetest-data", "usr/share/games/minetest"));
  measure_web_game(bench, bench.game("neverball-data"));
});

}  // namespace
}  // namespace gameship::bench
