// Starts other programs, never through a shell.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <gameship/result.hpp>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/base/text.hpp"

namespace gameship::tool {

struct Command {
  /// The program, found on PATH unless it is a path, and its arguments.
  std::vector<std::string> words;
  /// Ours when empty.
  fs::path working_folder;
  /// Changes to our own environment. A variable with no value is removed.
  std::map<std::string, std::optional<std::string>> environment;
  std::string input;
  std::optional<std::chrono::milliseconds> time_limit;
  /// The most bytes kept of each stream. Of more, the start and the end are kept, with a line that says so.
  std::size_t output_limit = std::size_t{256} << 20;
  /// Also ends daemons, which have left the program's process group. Windows always does, and macOS cannot.
  /// No other thread may start a program meanwhile.
  bool ends_daemons = false;
  /// Ends of Pipes that the program gets, as descriptors from 3 on. On Windows each handle keeps its value.
  std::vector<std::intptr_t> inherited;
};

struct Finished {
  /// The exit status, or 128 plus the signal that ended it.
  int status = 0;
  /// It was still running at the time limit, and was ended.
  bool timed_out = false;
  std::string output, errors;

  [[nodiscard]] bool ok() const { return status == 0 && !timed_out; }
};

/// A running program. When this goes, so does the program and whatever it started.
class Process {
 public:
  /// The command's time limit is left to the caller.
  static Result<Process> start(const Command& command);
  Process(Process&& other) noexcept;
  ~Process();

  /// Collects output until the program exits, which gives true, or until `limit` has passed. Throws Interrupted.
  bool wait(std::chrono::milliseconds limit);
  [[nodiscard]] std::string output_so_far() const;
  /// Call it once, last. A program that is still running is ended, and counts as timed out.
  [[nodiscard]] Finished finish();

 private:
  struct State;
  explicit Process(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

/// Waits for the program, then ends whatever it left running. An error means that it could not be started.
/// On Ctrl-C it ends the program and throws Interrupted.
Result<Finished> run_command(const Command& command);

/// Where PATH has this program. A path to a program gives itself.
[[nodiscard]] std::optional<fs::path> find_program(std::string_view name);

}  // namespace gameship::tool
