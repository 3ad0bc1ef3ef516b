#pragma once

#include <string>
#include <vector>

#include "common/assets/roots.hpp"
#include "common/formats/setting.hpp"

namespace gameship::tool {

struct LaunchSettings {
  double timeout_seconds = 10;
  std::vector<std::string> arguments;
  /// Folders that the game must not see, such as the source and build trees.
  std::vector<fs::path> hide;
  /// Off for a game that refuses to run under a debugger.
  bool watches = true;
  /// A browser game is served with the headers that allow it threads.
  bool is_isolated = false;
  /// The root folder of another Linux system to start the game in, or empty.
  fs::path system;
  /// Where to save a PNG of the game's window, or empty.
  fs::path screenshot;
  /// The project's, with their sources. None when no project is at hand.
  Roots roots;
  /// Where its author starts the game: the folders of the executable and of the project file.
  std::vector<fs::path> start_folders;
  /// With no project at hand, the `severity` setting that was packed holds.
  bool takes_severities_from_archive = false;
};

/// More than nothing, and at most a day.
[[nodiscard]] bool is_valid_timeout(double seconds);

/// Reads the key `try` from the top of a project file.
void read_launch_settings(const Setting& top, LaunchSettings& settings);

}  // namespace gameship::tool
