// How many deleted assets `verify` reports, in games whose data is not JSON.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>
#include <set>
#include <sstream>

#include "bench/bench.hpp"
#include "common/base/files.hpp"
#include "support/sandbox.hpp"

namespace gameship::bench {
namespace {

/// The images and sounds whose whole path, or path from the holder, stands in quotes in a file with this extension.
/// It uses none of Gameship's readers. A line that starts with a comment does not count.
std::set<fs::path> quoted_assets(const fs::path& root, std::string_view extension) {
  std::set<fs::path> assets;
  for (const fs::directory_entry& holder : fs::recursive_directory_iterator(root)) {
    if (!holder.is_regular_file() || holder.path().extension() != extension) continue;
    std::istringstream lines(read_file(holder.path()).value());
    for (std::string line; std::getline(lines >> std::ws, line);) {
      std::istringstream parts(line.starts_with(';') || line.starts_with("<!--") ? "" : line);
      for (std::string part; std::getline(parts, part, '"');) {
        if (!part.ends_with(".png") && !part.ends_with(".wav") && !part.ends_with(".ogg")) continue;
        for (const fs::path& start : {root, holder.path().parent_path()}) {
          if (const fs::path asset = (start / part).lexically_normal(); is_file(asset)) assets.insert(asset);
        }
      }
    }
  }
  return assets;
}

struct Tally {
  double deleted = 0, reported = 0, errors = 0;
  Timing timing;
};

/// `ignore` takes the assets out of the release, as deleting them would.
void delete_some(Bench& bench, const std::string& package, const std::string& folder, std::string_view extension,
                 Tally& tally) {
  const fs::path root = bench.game(package).folder / "Assets/usr/share/games" / folder;
  const fs::path project = bench.fresh_folder("deleted") / "gameship.json";
  const std::set<fs::path> quoted = quoted_assets(root, extension);
  std::vector<fs::path> gone;
  std::sample(quoted.begin(), quoted.end(), std::back_inserter(gone), 20, std::mt19937(1));
  const Command verify{
      .words = {to_text(test::gameship_executable()), "verify", "--json", "--project", to_text(project)}};
  const auto diagnostics_without = [&](const test::Words& ignore) {
    write_file(project, nlohmann::json{{"assets", to_text(root)}, {"ignore", ignore}}.dump()).value();
    const nlohmann::json report = nlohmann::json::parse(run_command(verify).value().output);
    return report.at("diagnostics").get<std::set<nlohmann::json>>();
  };
  const std::set<nlohmann::json> before = diagnostics_without({"*.meta"});
  for (const fs::path& asset : gone) {
    std::set<std::string> severities;
    for (const nlohmann::json& one : diagnostics_without({"*.meta", '/' + to_text(asset.lexically_relative(root))})) {
      const bool names_it = one.at("message").get<std::string>().find(to_text(asset.filename())) != std::string::npos;
      if (names_it && !before.contains(one)) severities.insert(one.at("severity").get<std::string>());
    }
    ++tally.deleted;
    tally.reported += severities.empty() ? 0 : 1;
    tally.errors += severities.contains("error") ? 1 : 0;
  }
  tally.timing = bench.time_process(verify, {}, run_command(verify).value().status);
}

const Section references_section("references", [](Bench& bench) {
  Tally tally;
  delete_some(bench, "supertux-data", "supertux2", ".sprite", tally);
  delete_some(bench, "pingus-data", "pingus/data", ".sprite", tally);
  delete_some(bench, "megaglest-data", "megaglest", ".xml", tally);
  const std::string data = fmt::format("{} assets of SuperTux, Pingus and MegaGlest", tally.deleted);
  bench.add({.measure = "deleted assets that are reported",
             .data = data,
             .ours = tally.timing,
             .ratio = tally.reported / tally.deleted,
             .at_least = 0.95});
  bench.add({.measure = "deleted assets that are errors",
             .data = data,
             .ours = tally.timing,
             .ratio = tally.errors / tally.deleted,
             .at_least = 0.75});
});

}  // namespace
}  // namespace gameship::bench
