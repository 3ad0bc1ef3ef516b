// Many files and huge files: time, memory, and whether other unzippers accept the result.
#include <fmt/format.h>

#include "bench/bench.hpp"
#include "common/base/files.hpp"
#include "support/sandbox.hpp"

namespace gameship::bench {
namespace {

void fill_with_files(const Game& game, std::uint32_t files) {
  for (std::uint32_t index = 0; index < files / 2; ++index) {
    const std::string asset = fmt::format("Area {}/Things {}/thing_{}.png", index / 5000, index / 100 % 50, index);
    create_folders(game.folder / "Assets" / folder_of(asset)).value();
    os::File::create(game.folder / "Assets" / asset)
        ->write(0, index % 2 == 0 ? test::noise(700, index) : test::prose(2000, index))
        .value();
    os::File::create(game.folder / "Assets" / (asset + ".meta"))->write(0, test::meta_for(asset)).value();
  }
}

/// One part in eight compresses, so the small file after a 5 GiB one starts beyond the 4 GiB mark.
void fill_with_bytes(const Game& game, std::uint64_t size) {
  write_repeated(game.folder / "Assets/huge.bin", test::noise(14 << 20) + test::prose(2 << 20), size);
  write_file(game.folder / "Assets/small.txt", "after the huge one").value();
}

Timing measure_at_scale(Bench& bench, const Game& game, bool is_largest) {
  const auto pack = [&](const std::vector<std::string>& flags) {
    Command command{{to_text(test::gameship_executable()), "pack", "--archive", "dist/Game.zip"}, game.folder};
    command.words.insert(command.words.end(), flags.begin(), flags.end());
    return command;
  };
  const auto add_memory = [&](const std::string& measure, const Timing& timing) {
    bench.add_memory(measure, game.package, timing);
  };
  const auto clear = [&] { clear_away(game.folder / "dist"); };
  const Timing timing = bench.with_runs(3).time_process(pack({}), clear);
  add_memory("cold pack", timing);
  if (is_largest) {
    for (const auto& reader : std::vector<std::vector<std::string>>{
             {"unzip", "-tqq"}, {"7zz", "t"}, {"sh", "-c", "bsdtar -xOf \"$0\" >/dev/null"}}) {
      Command command{reader, game.folder};
      command.words.emplace_back("dist/Game.zip");
      run_or_throw(command);
    }
    const Command verify{{to_text(test::gameship_executable()), "verify", "dist/Game.zip"}, game.folder};
    add_memory("verify of the zip", bench.with_runs(1).time_process(verify));
    add_memory("repack", bench.with_runs(1).time_process(
                             pack({}), [&] { write_file(game.folder / "Assets/new.txt", "new").value(); }));
    fs::rename(game.folder / "dist/Game.zip", game.folder / "repacked.zip");
    add_memory("cold pack, --jobs 64", bench.with_runs(1).time_process(pack({"--jobs", "64"}), clear));
    run_or_throw({{"cmp", "repacked.zip", "dist/Game.zip"}, game.folder});
  }
  clear_away(game.folder);
  return timing;
}

template <typename Size>
void measure_growth(Bench& bench, const char* what, void (*fill)(const Game&, Size), std::pair<Size, const char*> small,
                    std::pair<Size, const char*> large) {
  const Game small_game = bench.empty_game(small.second), large_game = bench.empty_game(large.second);
  fill(small_game, small.first);
  const Timing copy_before = bench.with_runs(3).time_plain_copy(small_game);
  const Timing before = measure_at_scale(bench, small_game, false);
  fill(large_game, large.first);
  const Timing copy_after = bench.with_runs(3).time_plain_copy(large_game);
  const Timing after = measure_at_scale(bench, large_game, true);
  const std::string measure = fmt::format("ten times the {}", what);
  bench.add_share(measure, large.second, after, small.second, before, 12);
  bench.add_share(measure + ", for cp and tar", large.second, copy_after, small.second, copy_before, {});
}

const Section files_section("files", [](Bench& bench) {
  measure_growth<std::uint32_t>(bench, "files", fill_with_files, {20'000, "20,000 files"}, {200'000, "200,000 files"});
});

const Section bytes_section("bytes", [](Bench& bench) {
  measure_growth<std::uint64_t>(bench, "bytes", fill_with_bytes, {std::uint64_t{512} << 20, "512 MiB file"},
                                {std::uint64_t{5} << 30, "5 GiB file"});
});

}  // namespace
}  // namespace gameship::bench
