// The launch test: the game in an archive, started as on a player's machine.
#pragma once

#include <string>
#include <vector>

#include "tool/diagnostics/diagnostics.hpp"
#include "tool/settings/launch_settings.hpp"
#include "tool/settings/project.hpp"

namespace gameship::tool {

struct Verdict {
  /// For the summary. They say only what was seen.
  std::vector<std::string> lines;
  /// What the game printed, its middle left out when that was much.
  std::string output;
  /// All that it was seen to look for in vain, the last first.
  std::vector<std::string> missed;
};

/// Starts the game in an archive as a player would. A failure is an error in `diagnostics`.
/// The archive's format is told from its content, not its name.
[[nodiscard]] Verdict launch_archive(const fs::path& archive, const LaunchSettings& settings, Diagnostics& diagnostics);

/// The project's `try` settings, with every folder that it is made from among those to hide.
[[nodiscard]] LaunchSettings launch_settings_of(const Project& project);

}  // namespace gameship::tool
