// The benchmark: each section measures Gameship beside a peer, in the same run, and adds rows to one table.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/base/text.hpp"
#include "tool/base/host/process.hpp"

namespace gameship::bench {

using namespace tool;

/// Some of Debian's games name files that are gone. They are checked all the same, and must pack.
inline constexpr const char* lenient_project =
    R"({"severity": {"reference-missing": "warning", "case-mismatch": "warning"}})";

struct Timing {
  double seconds = 0;
  /// The most memory that a process had, or 0 when no process was timed.
  std::uint64_t peak_bytes = 0;
};

struct Row {
  std::string measure, data;
  Timing ours;
  std::string peer;
  double peer_seconds = 0;
  /// The figure that is judged, such as a speed-up, and its bounds.
  std::optional<double> ratio, at_least, at_most;
  /// Of the output, or 0.
  std::uint64_t size = 0;
};

/// Real game data from a Debian package, with links removed and a meta for each file.
struct Game {
  std::string package;
  /// Holds gameship.json, Assets/ and a small executable.
  fs::path folder;
};

class Bench {
 public:
  Bench(fs::path data_folder, int runs) : data_folder_(std::move(data_folder)), runs_(runs) {}

  /// Downloads and prepares the game on first use. `data` is the folder of the package that becomes the root.
  [[nodiscard]] Game game(const std::string& package, const std::string& data = "") const;
  /// What is downloaded stays here between runs.
  [[nodiscard]] const fs::path& data_folder() const { return data_folder_; }
  /// An empty folder, on the same disk as the games.
  [[nodiscard]] fs::path fresh_folder(const std::string& name) const;

  /// A project of its own, in fresh_folder(name), for a section to fill with assets.
  [[nodiscard]] Game empty_game(const std::string& name) const;

  /// The median of several whole-process runs. `prepare` runs before each, untimed. Throws on another exit status.
  Timing time_process(const Command& command, const std::function<void()>& prepare = {}, int status = 0) const;
  /// The median of several calls.
  Timing time_call(const std::function<void()>& work, const std::function<void()>& prepare = {}) const;
  /// `cp -r` and `tar` side by side: a folder and an archive with no checks or compression, and so what the disk
  /// allows.
  [[nodiscard]] Timing time_plain_copy(const Game& game) const;
  /// CPack's ZIP generator on a game, measured once in a run. `size` gets the size of its zip.
  Timing cpack(const Game& game, std::uint64_t* size = nullptr, const std::string& generator = "ZIP");
  /// The same Bench with another number of runs, for work that takes long.
  [[nodiscard]] Bench with_runs(int runs) const { return {data_folder_, runs}; }

  /// The same for a peer that takes long: three runs, or one if fewer than five were asked for.
  [[nodiscard]] Bench for_slow_peer() const { return with_runs(runs_ >= 5 ? 3 : 1); }

  void add(Row row);
  /// A row for our time as a multiple of the peer's.
  void add_share(const std::string& measure, const std::string& data, const Timing& ours, const std::string& peer,
                 const Timing& theirs, std::optional<double> at_most);
  /// A row for the peak memory, against the bound for every command.
  void add_memory(const std::string& measure, const std::string& data, const Timing& ours);
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }

 private:
  fs::path data_folder_;
  int runs_;
  std::vector<Row> rows_;
  std::map<std::string, std::pair<Timing, std::uint64_t>> cpack_runs_;
};

/// Runs a step of the set-up. Throws when it fails.
void run_or_throw(const Command& command);
/// Removes a tree, and waits until the disk has caught up, so that the next run does not pay for it.
void clear_away(const fs::path& path);
/// Writes `block` over and over, to `size` bytes.
void write_repeated(const fs::path& path, std::string_view block, std::uint64_t size);
/// The newest CMake at hand: the one that GAMESHIP_TEST_CMAKE names, else the one on PATH.
[[nodiscard]] fs::path newest_cmake();

/// A static one registers a section, which `./dev bench NAME` runs alone.
struct Section {
  Section(std::string name, void (*run)(Bench&));
};

}  // namespace gameship::bench
