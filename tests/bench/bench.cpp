#include "bench/bench.hpp"

#include <fmt/ranges.h>

#include <unistd.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/base/files.hpp"
#include "support/sandbox.hpp"
#include "tool/base/fail.hpp"
#include "tool/base/host/host.hpp"
#include "tool/base/stopwatch.hpp"

namespace gameship::bench {
namespace {

Timing median_of(std::vector<Timing> timings) {
  std::sort(timings.begin(), timings.end(), [](const Timing& a, const Timing& b) { return a.seconds < b.seconds; });
  Timing median = timings[timings.size() / 2];
  for (const Timing& timing : timings) median.peak_bytes = std::max(median.peak_bytes, timing.peak_bytes);
  return median;
}

void write_project(const Game& game, const nlohmann::json& severity = nlohmann::json::object()) {
  write_file(game.folder / "main.cpp", "int main() {}\n").value();
  run_or_throw({{"c++", "-s", "main.cpp", "-o", "Game"}, game.folder});
  create_folders(game.folder / "Assets").value();
  // CPack carries no glibc, so neither does this. The section "libraries" measures what that costs.
  const nlohmann::json project = {{"name", "Game"},
                                  {"version", "1.0"},
                                  {"executable", "Game"},
                                  {"assets", "Assets"},
                                  {"libraries", {{"carry", false}}},
                                  {"severity", severity}};
  write_file(game.folder / "gameship.json", project.dump()).value();
}

}  // namespace

void run_or_throw(const Command& command) {
  const Finished finished = run_command(command).value();
  if (!finished.ok()) fail("'{}' failed:\n{}{}", fmt::join(command.words, " "), finished.output, finished.errors);
}

void clear_away(const fs::path& path) {
  remove_tree(path).value();
  ::sync();
}

void write_repeated(const fs::path& path, std::string_view block, std::uint64_t size) {
  const os::File file = os::File::create(path).value();
  for (std::uint64_t offset = 0; offset < size; offset += block.size())
    file.write(offset, block.substr(0, size - offset)).value();
}

fs::path newest_cmake() {
  const std::string chosen = os::environment("GAMESHIP_TEST_CMAKE");
  return find_program(chosen.empty() ? "cmake" : chosen).value();
}

Game Bench::game(const std::string& package, const std::string& data) const {
  Game game{package, data_folder_ / package};
  if (is_file(game.folder / "gameship.json")) return game;
  host::print(stderr, "downloading " + package + "\n");
  const fs::path download = fresh_folder("download");
  run_or_throw({{"apt-get", "download", package}, download});
  remove_tree(game.folder).value();
  create_folders(game.folder).value();
  const fs::path root = game.folder / "Assets";
  run_or_throw({{"dpkg-deb", "-x", list_folder(download)->at(0).name, "unpacked"}, download});
  fs::rename(download / "unpacked" / data, root);
  const std::vector<fs::directory_entry> entries(fs::recursive_directory_iterator(root), {});
  for (const fs::directory_entry& entry : entries) {
    if (entry.is_symlink()) {
      fs::remove(entry.path());
    } else if (entry.is_regular_file()) {
      write_file(fs::path(entry.path()) += ".meta", test::meta_for(to_text(entry.path().lexically_relative(root))))
          .value();
    }
  }
  write_project(game, nlohmann::json::parse(lenient_project).at("severity"));
  clear_away(download);
  return game;
}

fs::path Bench::fresh_folder(const std::string& name) const {
  fs::path folder = data_folder_ / "scratch" / name;
  remove_tree(folder).value();
  create_folders(folder).value();
  return folder;
}

Game Bench::empty_game(const std::string& name) const {
  Game game{name, fresh_folder(name)};
  write_project(game);
  return game;
}

Timing Bench::time_process(const Command& command, const std::function<void()>& prepare, int status) const {
  // GNU time measures the memory, as a child of ours would start out with our own peak.
  const ScratchFolder scratch;
  const fs::path peak_file = scratch.path() / "peak";
  Command measured = command;
  measured.words.insert(measured.words.begin(), {"time", "--quiet", "--format=%M", "--output=" + to_text(peak_file)});
  std::vector<Timing> timings;
  for (int run = 0; run < runs_; ++run) {
    if (prepare) prepare();
    const Stopwatch stopwatch;
    const Finished finished = run_command(measured).value();
    const double seconds = stopwatch.seconds();
    if (finished.status != status) {
      fail("'{}' exited with {}:\n{}{}", fmt::join(command.words, " "), finished.status,
           finished.output.substr(0, 2000), finished.errors.substr(0, 2000));
    }
    timings.push_back({seconds, std::stoull(read_file(peak_file).value()) * 1024});
  }
  return median_of(timings);
}

Timing Bench::time_call(const std::function<void()>& work, const std::function<void()>& prepare) const {
  std::vector<Timing> timings;
  for (int run = 0; run < runs_; ++run) {
    if (prepare) prepare();
    const Stopwatch stopwatch;
    work();
    timings.push_back({stopwatch.seconds()});
  }
  return median_of(timings);
}

Timing Bench::time_plain_copy(const Game& game) const {
  const fs::path folder = fresh_folder("plain copy");
  const Command copy{{"sh", "-ec", R"(cp -r "$0" Release & tar -b 512 -cf Game.tar -C "$0" . && wait $!)",
                      to_text(game.folder / "Assets")},
                     folder};
  const Timing timing = time_process(copy, [&] {
    clear_away(folder);
    create_folders(folder).value();
  });
  clear_away(folder);
  return timing;
}

void Bench::add_share(const std::string& measure, const std::string& data, const Timing& ours, const std::string& peer,
                      const Timing& theirs, std::optional<double> at_most) {
  add({measure, data, ours, peer, theirs.seconds, ours.seconds / theirs.seconds, {}, at_most});
}

void Bench::add_memory(const std::string& measure, const std::string& data, const Timing& ours) {
  add({measure + ": megabytes", data, ours, "", 0, static_cast<double>(ours.peak_bytes) / 1e6, {}, 256});
}

Timing Bench::cpack(const Game& game, std::uint64_t* size, const std::string& generator) {
  const auto [known, is_new] = cpack_runs_.try_emplace(game.package + generator);
  if (is_new) {
    const fs::path project = fresh_folder("cpack"), packages = project / "packages";
    write_file(project / "CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
project(Game VERSION 1.0 LANGUAGES NONE)
install(PROGRAMS "${GAME}/Game" DESTINATION .)
install(DIRECTORY "${GAME}/Assets/" DESTINATION ProjectAssets)
set(CPACK_PACKAGE_FILE_NAME Game)
include(CPack)
)")
        .value();
    run_or_throw({{to_text(newest_cmake()), "-DGAME=" + to_text(game.folder), "."}, project});
    const Command command{{to_text(newest_cmake().replace_filename("cpack")), "-G", generator, "-B", to_text(packages)},
                          project};
    known->second.first = for_slow_peer().time_process(command, [&] { clear_away(packages); });
    for (const fs::directory_entry& entry : fs::directory_iterator(packages)) {
      if (entry.is_regular_file()) known->second.second = entry.file_size();
    }
    clear_away(project);
  }
  if (size != nullptr) *size = known->second.second;
  return known->second.first;
}

}  // namespace gameship::bench
