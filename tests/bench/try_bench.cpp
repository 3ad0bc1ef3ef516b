// The launch test, beside what it replaces: unzipping the archive and starting the game by hand.
#include "bench/bench.hpp"
#include "common/base/files.hpp"
#include "support/sandbox.hpp"
#include "tool/base/fail.hpp"

namespace gameship::bench {
namespace {

void time_launch_test(Bench& bench, const std::string& data, const fs::path& assets, std::optional<double> at_least) {
  const fs::path folder = bench.fresh_folder("try");
  const std::string packager = to_text(test::gameship_executable()), archive = to_text(folder / "game.zip");
  write_file(folder / "gameship.json", lenient_project).value();
  const Finished packed =
      run_command({.words = {packager, "pack", "--exe", to_text(find_program("true").value()), "--name", "Game",
                             "--assets", to_text(assets), "--no-carry", "--no-stage", "--archive", archive},
                   .working_folder = folder})
          .value();
  if (!packed.ok()) fail("cannot pack '{}': {}", data, packed.errors);

  // A desktop has a display. Without one, the start of Xvfb is part of the job.
  const auto time_try = [&](const std::optional<std::string>& display) {
    return bench.time_process(
        {.words = {packager, "try", archive},
         .working_folder = folder,
         .environment = {{"TMPDIR", to_text(folder)}, {"DISPLAY", std::nullopt}, {"WAYLAND_DISPLAY", display}}});
  };
  const Timing by_hand = bench.time_process(
      {.words = {"sh", "-c", "unzip -q game.zip && Game/true && rm -r Game"}, .working_folder = folder});
  const Timing ours = time_try("/dev/null");
  bench.add({.measure = "try",
             .data = data,
             .ours = ours,
             .peer = "unzip, run, rm",
             .peer_seconds = by_hand.seconds,
             .ratio = by_hand.seconds / ours.seconds,
             .at_least = at_least});
  if (find_program("Xvfb")) bench.add({.measure = "try, on Xvfb", .data = data, .ours = time_try(std::nullopt)});
}

const Section try_section("try", [](Bench& bench) {
  time_launch_test(bench, "minimal-game", test::source_dir() / "templates/minimal-game/Game/Assets", std::nullopt);
  time_launch_test(bench, "wesnoth-1.16-data", bench.game("wesnoth-1.16-data").folder / "Assets", 1.0);
});

}  // namespace
}  // namespace gameship::bench
