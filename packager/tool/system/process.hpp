// Starts other programs, never through a shell.
#pragma once

#include <chrono>
#include <gameship/result.hpp>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/text.hpp"

namespace gameship {

struct Command {
  /// The program, found on PATH unless it is a path, and its arguments.
  std::vector<std::string> words;
  /// Ours when empty.
  fs::path working_folder;
  /// Changes to our own environment. A variable with no value is removed.
  std::map<std::string, std::optional<std::string>> environment;
  std::string input;
  std::optional<std::chrono::milliseconds> time_limit;
};

struct Finished {
  /// The exit status, or 128 plus the signal that ended it.
  int status = 0;
  /// It was still running at the time limit, and was ended.
  bool timed_out = false;
  std::string output, errors;

  [[nodiscard]] bool ok() const { return status == 0 && !timed_out; }
};

/// Waits for the program, then ends whatever it left running. An error means that it could not be started.
/// On Ctrl-C it ends the program and throws Interrupted.
Result<Finished> run_command(const Command& command);

/// Where PATH has this program. A path to a program gives itself.
[[nodiscard]] std::optional<fs::path> find_program(std::string_view name);

}  // namespace gameship
